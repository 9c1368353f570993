effect_sources += files(
  'paint.c',
  'relight.c',
  'render.c',
  'shading.c',
  'soften.c',
)
