effect_sources += files(
  'bends.c',
  'bevels.c',
  'creases.c',
  'detect.c',
  'follow.c',
  'hysteresis.c',
  'linking.c',
  'sharp-steps.c',
  'slivers.c',
  'smooth.c',
  'soft-steps.c',
  'trace.c',
)
