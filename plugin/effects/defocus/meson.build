effect_sources += files(
  'blur.c',
  'defocus.c',
  'field.c',
  'guess.c',
  'iris.c',
  'lamps.c',
  'layers.c',
  'highlights.c',
  'points.c',
  'scatter.c',
  'subject.c',
)
