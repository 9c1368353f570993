# The tests are a plug-in themselves, so that GIMP starts once for a suite.
gimp_tester = executable('tester',
  'card.c',
  'harness.c',
  'stage.c',
  'import/test-import.c',
  'import/test-photo.c',
  'layers/test-mattes.c',
  'layers/test-pixels.c',
  'layers/test-placing.c',
  'layers/test-tags.c',
  'procedures/test-errors.c',
  'procedures/test-renders.c',
  'procedures/test-window.c',
  'results/test-chains.c',
  'results/test-old-xcf.c',
  'results/test-products.c',
  'results/test-stacking.c',
  'results/test-update.c',
  { '2': 'tester-2.c', '3': ['tester-3.c', 'adapter/test-gimp-3.c'] }[gimp_major],
  dependencies: [test_files, libgimp],
)

# Its dialogs would otherwise be blamed for a leak of GLib's.
tested_plugin = gimp_plugin
if get_option('b_sanitize').contains('address')
  tested_plugin = executable('depthwright',
    objects: gimp_plugin.extract_all_objects(recursive: false),
    dependencies: [effects, io, ui, gtk, libgimp, early_leaks],
  )
endif

gimp_runner = find_program('run.sh')
gimp_files = [
  gimp_major,
  tested_plugin,
  gimp_tester,
  libgimp.get_variable('gimplibdir') / 'plug-ins',
]

test('batch', gimp_runner,
  args: ['batch', gimp_files, 'env', '-u', 'DISPLAY', 'gimp-console'],
  suite: 'gimp',
  kwargs: test_options + slow,
)

test('window', gimp_runner,
  args: ['window', gimp_files, with_display.full_path(),
    'gimp', '--new-instance', '--no-splash'],
  suite: 'gimp',
  kwargs: test_options + slow,
)
