effect_sources = files(
  'decode.c',
  'edge-overlay.c',
  'edge-repair.c',
  'edge-steps.c',
  'edges.c',
  'effect.c',
  'list.c',
  'render.c',
  'typed.c',
)

subdir('atmosphere')
subdir('defocus')
subdir('layering')
subdir('lighting')
subdir('outline')
subdir('surfaces')

effects = declare_dependency(
  link_with: static_library('effects', effect_sources, dependencies: core),
  dependencies: core,
)
