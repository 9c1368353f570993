effect_sources += files(
  'materials.c',
  'textures.c',
)
