effect_tests += {
  'ao': files('test-ao.c'),
  'relight': files('test-relight.c'),
  'relight-passes': files('test-relight-passes.c'),
}
