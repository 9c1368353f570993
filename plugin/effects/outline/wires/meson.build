effect_sources += files(
  'erase.c',
  'forks.c',
  'sections.c',
  'seeds.c',
  'track.c',
  'wires.c',
)
