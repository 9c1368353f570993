effect_sources += files(
  'chains.c',
  'cubic.c',
  'grid.c',
  'ink.c',
  'ribbon.c',
  'ribs.c',
  'spline.c',
  'stencil.c',
  'tour.c',
  'track.c',
  'vector.c',
)
