effect_sources += files(
  'borders.c',
  'materials.c',
  'textures.c',
)
