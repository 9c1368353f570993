effect_sources += files(
  'borders.c',
  'clean.c',
  'daylight.c',
  'direction.c',
  'faces.c',
  'pass.c',
  'picture.c',
  'shade.c',
  'sun.c',
)
