effect_sources += files(
  'defocus.c',
)
