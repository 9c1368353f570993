effect_sources += files(
  'capsules.c',
  'segments.c',
  'strokes.c',
)
