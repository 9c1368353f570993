effect_sources += files(
  'buckets.c',
  'chains.c',
  'cubic.c',
  'ink.c',
  'ribbon.c',
  'ribs.c',
  'runs.c',
  'spline.c',
  'stencil.c',
  'tour.c',
  'track.c',
  'vector.c',
)
