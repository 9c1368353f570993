# Each program's name, and its files.
effect_tests = {
  'camera': files('test-camera.c'),
  'edges': files('test-edges.c'),
  'every-effect': files('test-every-effect.c', 'draw.c', 'variants.c'),
  'random': files('test-random.c', 'draw.c', 'variants.c'),
  'reference': files('test-reference.c'),
  'tables': files('test-tables.c', 'variants.c'),
}

subdir('atmosphere')
subdir('defocus')
subdir('layering')
subdir('lighting')
subdir('outline')
subdir('surfaces')

foreach name, sources : effect_tests
  test(name,
    executable('test-' + name, sources, dependencies: support),
    suite: 'effects',
    kwargs: test_options,
  )
endforeach
