effect_tests += {
  'mask': files('test-mask.c'),
  'merge': files('test-merge.c'),
}
