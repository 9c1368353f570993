effect_sources += files(
  'inker.c',
)
