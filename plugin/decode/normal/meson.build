decode_sources += files(
  'calibrate.c',
  'decode.c',
  'fit.c',
  'guess.c',
  'load.c',
  'report.c',
)
