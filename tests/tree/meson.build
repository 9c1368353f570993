test('includes',
  executable('test-includes', 'test-includes.c', dependencies: support),
  suite: 'tree',
  kwargs: test_options,
)
