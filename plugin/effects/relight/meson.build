effect_sources += files(
  'grid.c',
  'paint.c',
  'photo.c',
  'relight.c',
  'render.c',
  'shading.c',
  'soften.c',
)
