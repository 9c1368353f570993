effect_sources += files(
  'border.c',
  'denoise.c',
  'edge-repair.c',
  'edge-split.c',
  'edge-steps.c',
  'glow.c',
  'ground.c',
  'interleave.c',
  'names.c',
  'normals.c',
  'shadows.c',
  'shapes.c',
  'supersample.c',
  'surface-grid.c',
  'thickness.c',
)

subdir('lettering')
subdir('subject')
