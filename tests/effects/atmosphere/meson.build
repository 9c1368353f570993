effect_tests += {
  'depth-smooth': files('test-depth-smooth.c', 'cards.c'),
  'edge-repair': files('test-edge-repair.c', 'cards.c'),
  'fog': files('test-fog.c', 'cards.c'),
  'scan': files('test-scan.c', 'cards.c'),
}
