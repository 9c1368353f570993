effect_sources += files(
  'borders.c',
  'centerlines.c',
  'chains.c',
  'edges.c',
  'filters.c',
  'lettering.c',
  'materials.c',
  'shapes.c',
  'skeleton.c',
  'survey.c',
  'textures.c',
  'top-hat.c',
)
