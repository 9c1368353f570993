effects = declare_dependency(
  link_with: static_library('effects',
    'edges.c',
    'effect.c',
    'list.c',
    'render.c',
    dependencies: core,
  ),
  dependencies: core,
)
