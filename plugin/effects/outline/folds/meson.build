effect_sources += files(
  'folds.c',
  'relief.c',
  'ridge.c',
  'scraps.c',
  'sheet.c',
  'track.c',
)
