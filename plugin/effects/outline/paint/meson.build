effect_sources += files(
  'bilevel.c',
  'capsules.c',
  'occluders.c',
  'segments.c',
  'strokes.c',
  'weld.c',
  'zoom.c',
)
