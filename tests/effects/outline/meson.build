ink = static_library('ink', 'ink.c', dependencies: support)

# Each NAME is the program test-NAME.c.
foreach name : [
  'bevels',
  'finding',
  'folds',
  'inker',
  'materials',
  'objects',
  'print',
  'strokes',
  'textures',
  'vectors',
  'wires',
]
  test('outline-' + name,
    executable('test-outline-' + name, 'test-' + name + '.c',
      link_with: ink,
      dependencies: support,
    ),
    suite: 'effects',
    kwargs: test_options,
  )
endforeach
