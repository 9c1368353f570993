effect_sources += files(
  'ground.c',
  'intersect.c',
  'water.c',
)
