effect_sources += files(
  'ao.c',
  'horizon.c',
  'normals.c',
  'paint.c',
  'patch.c',
  'relight.c',
  'shadows.c',
  'shine.c',
  'slabs.c',
  'slices.c',
  'soften.c',
)
