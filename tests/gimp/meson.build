# The tests are a plug-in themselves, so that GIMP starts once for a suite.
gimp_tester = executable('tester',
  'card.c',
  'harness.c',
  'stage.c',
  'test-errors.c',
  'test-import.c',
  'test-old-xcf.c',
  'test-pixels.c',
  'test-placing.c',
  'test-products.c',
  'test-renders.c',
  'test-stacking.c',
  'test-tags.c',
  'test-update.c',
  'test-window.c',
  { '2': 'tester-2.c', '3': ['tester-3.c', 'test-gimp-3.c'] }[gimp_major],
  dependencies: [test_files, libgimp],
)

gimp_runner = find_program('run.sh')
gimp_files = [
  gimp_major,
  gimp_plugin,
  gimp_tester,
  libgimp.get_variable('gimplibdir') / 'plug-ins',
]

test('batch', gimp_runner,
  args: ['batch', gimp_files, 'env', '-u', 'DISPLAY', 'gimp-console'],
  suite: 'gimp',
  kwargs: test_options,
)

# Only the slow unwinder sees far enough into GLib for .ci/leaks.supp.
gimp_window_env = test_env
gimp_window_env.append('ASAN_OPTIONS', 'fast_unwind_on_malloc=0:malloc_context_size=8')

test('window', gimp_runner,
  args: ['window', gimp_files, 'xvfb-run', '--auto-servernum',
    '--server-args=-screen 0 1366x768x24 -noreset',
    'gimp', '--new-instance', '--no-splash'],
  suite: 'gimp',
  kwargs: test_options + {'env': gimp_window_env},
)
