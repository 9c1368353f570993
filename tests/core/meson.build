foreach name : [
  'depth',
  'guess',
  'job',
  'normal',
  'param',
  'readings',
  'role-find',
  'settings',
  'tag',
  'vector',
]
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support),
    suite: 'core',
    kwargs: test_options,
  )
endforeach
