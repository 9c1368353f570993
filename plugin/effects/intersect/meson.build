effect_sources += files(
  'cells.c',
  'intersect.c',
  'noise.c',
  'object.c',
  'pattern.c',
  'refraction.c',
  'render.c',
)
