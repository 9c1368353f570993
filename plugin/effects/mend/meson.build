effect_sources += files(
  'footprint.c',
  'mend.c',
)
