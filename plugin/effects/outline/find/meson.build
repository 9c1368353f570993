effect_sources += files(
  'bevels.c',
  'creases.c',
  'detect.c',
  'hysteresis.c',
  'linking.c',
  'sharp-steps.c',
  'smooth.c',
  'soft-steps.c',
  'trace.c',
)
