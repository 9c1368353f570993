effect_sources += files(
  'wires.c',
)
