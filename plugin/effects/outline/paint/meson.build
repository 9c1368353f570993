effect_sources += files(
  'bilevel.c',
  'canvas.c',
  'capsules.c',
  'occluders.c',
  'segments.c',
  'strokes.c',
  'weld.c',
  'zoom.c',
)
