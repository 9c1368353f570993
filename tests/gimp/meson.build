# The tests are a plug-in themselves, so that GIMP starts once for a suite.
gimp_tester = executable('tester',
  'card.c',
  'harness.c',
  'test-errors.c',
  'test-pixels.c',
  'test-placing.c',
  'test-renders.c',
  'test-tags.c',
  'test-window.c',
  dependencies: [support, libgimp],
)

gimp_runner = find_program('run.sh')
gimp_files = [
  gimp_plugin,
  gimp_tester,
  libgimp.get_variable('gimplibdir') / 'plug-ins',
]

test('batch', gimp_runner,
  args: ['batch', gimp_files, 'env', '-u', 'DISPLAY', 'gimp-console'],
  suite: 'gimp',
  kwargs: test_options,
)

test('window', gimp_runner,
  args: ['window', gimp_files, 'xvfb-run', '--auto-servernum',
    '--server-args=-screen 0 1366x768x24 -noreset',
    'gimp', '--new-instance', '--no-splash'],
  suite: 'gimp',
  kwargs: test_options,
)
