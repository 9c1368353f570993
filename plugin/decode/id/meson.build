decode_sources += files(
  'cryptomatte.c',
  'decode.c',
  'mixing.c',
  'unmix.c',
)
