effect_sources += files(
  'cracks.c',
  'creases.c',
  'dress.c',
  'gaps.c',
  'outline.c',
  'paint.c',
  'sharp-steps.c',
  'smooth.c',
  'soft-steps.c',
  'strokes.c',
  'trace.c',
)
