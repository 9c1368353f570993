# Each NAME is the program test-NAME.c.
foreach name : ['hatch', 'layers', 'letters', 'light', 'screen', 'shapes']
  if fs.exists('test-' + name + '.c')
    test('tone-' + name,
      executable('test-tone-' + name, 'test-' + name + '.c', dependencies: support),
      suite: 'effects',
      kwargs: test_options,
    )
  endif
endforeach
