effect_sources += files(
  'aperture.c',
  'autofocus.c',
  'binning.c',
  'blur.c',
  'coc-map.c',
  'composite.c',
  'defocus.c',
  'highlights.c',
  'inpaint.c',
  'leaks.c',
  'ramps.c',
  'scatter.c',
  'splats.c',
  'sprites.c',
)

subdir('grain')
subdir('settings')
