# Each NAME is the program test-NAME.c, with the helpers that it needs.
foreach name, helpers : {
  'hatch': [],
  'layers': [],
  'letters': [],
  'light': [],
  'page': [],
  'screen': ['swatch.c'],
  'shapes': [],
}
  test('tone-' + name,
    executable('test-tone-' + name, 'test-' + name + '.c', helpers, dependencies: support),
    suite: 'effects',
    kwargs: test_options,
  )
endforeach
