effect_sources += files(
  'vector.c',
)
