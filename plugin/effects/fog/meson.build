effect_sources += files(
  'banks.c',
  'distances.c',
  'fog.c',
  'render.c',
)
