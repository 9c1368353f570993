effect_sources += files(
  'borders.c',
  'contrast.c',
  'edges.c',
  'filters.c',
  'materials.c',
  'textures.c',
)
