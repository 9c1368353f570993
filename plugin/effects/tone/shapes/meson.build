effect_sources += files(
  'borders.c',
  'brighten.c',
  'enlarge.c',
  'levels.c',
  'local.c',
  'margins.c',
  'palette.c',
  'patches.c',
  'regions.c',
  'shapes.c',
  'smoothing.c',
  'specks.c',
)
