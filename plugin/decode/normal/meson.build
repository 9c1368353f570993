decode_sources += files(
  'calibrate.c',
  'decode.c',
  'fit.c',
  'guess.c',
  'leaning.c',
  'load.c',
  'relief.c',
  'report.c',
  'sample.c',
  'select.c',
  'shift.c',
  'witness.c',
)
