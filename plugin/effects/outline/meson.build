effect_sources += files(
  'capsules.c',
  'creases.c',
  'detect.c',
  'hysteresis.c',
  'linking.c',
  'outline.c',
  'sharp-steps.c',
  'smooth.c',
  'soft-steps.c',
  'strokes.c',
  'stylise.c',
  'wires.c',
)
