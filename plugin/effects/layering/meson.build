effect_sources += files(
  'mask.c',
  'merge.c',
  'slices.c',
)
