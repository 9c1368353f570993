foreach name : ['blank', 'order', 'stack', 'viewing']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support),
    suite: 'stack',
    kwargs: test_options,
  )
endforeach
