effect_sources += files(
  'course.c',
  'erase.c',
  'footprint.c',
  'joints.c',
  'rods.c',
  'sections.c',
  'seeds.c',
  'track.c',
  'wires.c',
)
