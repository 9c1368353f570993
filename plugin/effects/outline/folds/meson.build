effect_sources += files(
  'folds.c',
  'relief.c',
  'scraps.c',
  'sheet.c',
  'track.c',
)
