effect_sources += files(
  'folds.c',
)
