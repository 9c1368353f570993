effect_tests += {
  'decode': files('test-decode.c'),
  'ground': files('test-ground.c'),
  'intersect': files('test-intersect.c'),
  'water': files('test-water.c'),
}
