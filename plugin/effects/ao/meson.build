effect_sources += files(
  'ao.c',
  'batches.c',
  'upsample.c', 'visibility.c',
)
