effect_tests += {
  'defocus-bokeh': files('test-bokeh.c', 'chart.c'),
  'defocus-lens': files('test-lens.c', 'chart.c'),
  'defocus-occlusion': files('test-occlusion.c', 'chart.c'),
}
