effect_sources += files(
  'mask.c',
  'matte.c',
  'picks.c',
  'slices.c',
)
