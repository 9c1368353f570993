effect_sources += files(
  'paint.c',
  'relight.c',
  'render.c',
  'shading.c',
  'shadows.c',
  'soften.c',
)
