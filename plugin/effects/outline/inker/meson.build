effect_sources += files(
  'along.c',
  'crowding.c',
  'declutter.c',
  'ends.c',
  'gaps.c',
  'grid.c',
  'inker.c',
  'inking.c',
  'objects.c',
  'smoothing.c',
  'weights.c',
  'wobble.c',
)
