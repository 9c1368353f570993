foreach name, helpers : {
  'edges': [],
  'every-effect': ['variants.c'],
  'tables': ['variants.c'],
}
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), helpers,
      dependencies: support,
    ),
    suite: 'effects',
    kwargs: test_options,
  )
endforeach
