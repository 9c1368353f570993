effect_tests += {
  'ground': files('test-ground.c'),
}
