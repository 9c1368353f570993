effect_sources += files(
  'ground.c',
  'intersect.c',
  'mirror.c',
  'object.c',
  'sampling.c',
  'shapes.c',
  'water-place.c',
  'water-shade.c',
  'water.c',
  'waves.c',
)
