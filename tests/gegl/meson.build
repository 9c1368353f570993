test('operations',
  executable('test-operations', 'test-operations.c',
    c_args: [
      '-DDW_TEST_MODULE_DIR="@0@"'.format(meson.project_build_root() / 'plugin/gegl'),
      '-DDW_TEST_GEGL_DIR="@0@"'.format(gegl.get_variable('pluginsdir')),
    ],
    dependencies: support,
  ),
  suite: 'gegl',
  kwargs: test_options + {'depends': gegl_module},
)
