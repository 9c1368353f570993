effect_sources += files(
  'blur.c',
  'defocus.c',
  'field.c',
  'guess.c',
  'iris.c',
  'layers.c',
  'points.c',
  'scatter.c',
  'subject.c',
)
