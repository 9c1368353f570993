test('preset',
  executable('test-preset', 'test-preset.c', dependencies: [support, presets]),
  suite: 'presets',
  kwargs: test_options,
)
