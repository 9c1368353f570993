stack = declare_dependency(
  link_with: static_library('stack',
    'auto-values.c',
    'blank.c',
    'blend.c',
    'chain-run.c',
    'chain.c',
    'depth-pass.c',
    'stack.c',
    'viewing.c',
    dependencies: [decode, effects],
  ),
  dependencies: [decode, effects],
)
