foreach name : ['look', 'preset', 'relative']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support, presets]),
    suite: 'presets',
    kwargs: test_options,
  )
endforeach
