effect_sources += files(
  'fog-banks.c',
  'fog-render.c',
  'fog.c',
  'scan-render.c',
  'scan.c',
)
