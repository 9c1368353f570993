effect_sources += files(
  'fog.c',
  'scan.c',
)
