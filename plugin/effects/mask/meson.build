effect_sources += files(
  'mask.c',
  'picks.c',
  'slices.c',
)
