effect_tests += {
  'outline-finding': files('test-finding.c', 'ink.c'),
  'outline-strokes': files('test-strokes.c', 'ink.c'),
}
