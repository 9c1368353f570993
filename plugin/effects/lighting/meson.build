effect_sources += files(
  'ao.c',
  'relight.c',
)
