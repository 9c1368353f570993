foreach name, sources : {
  'border': ['border/test-border.c'],
  'calibration': ['normal/test-calibration.c'],
  'depth': ['test-depth.c'],
  'dequantise': ['test-dequantise.c', '../effects/common/cards.c'],
  'far-end': ['test-far-end.c'],
  'guess': ['test-guess.c'],
  'ids': ['id/test-ids.c'],
  'noise': ['test-noise.c'],
  'normal': ['test-normal.c'],
  'panes': ['test-panes.c'],
  'readings': ['test-readings.c'],
  'sizes': ['test-sizes.c'],
  'vector': ['test-vector.c'],
}
  test(name,
    executable('test-' + name, sources, dependencies: support),
    suite: 'decode',
    kwargs: test_options,
  )
endforeach
