driver = declare_dependency(
  link_with: static_library('driver', 'driver.c', 'image.c', 'sample.c', 'shot.c',
    dependencies: [support, ui, gtk],
  ),
  dependencies: [support, ui, gtk],
)

ui_env = test_env
ui_env.set('GDK_BACKEND', 'x11')
ui_env.set('GSETTINGS_BACKEND', 'memory')
ui_env.set('DW_COMMAND_DIR', import('fs').parent(command.full_path()))
ui_env.set('DW_EXAMPLE_DIR', meson.project_source_root() / 'examples/courtyard')
ui_env.set('NO_AT_BRIDGE', '1')

foreach name : [
  'controls',
  'fidelity',
  'host',
  'pointing',
  'presets',
  'preview',
  'tag-dialog',
]
  test(name, find_program('xvfb-run'),
    args: [
      '--auto-servernum',
      '--server-args=-screen 0 1366x768x24',
      executable('test-' + name, 'test-' + name + '.c', dependencies: driver),
    ],
    suite: 'ui',
    # Two runs of xvfb-run that start together can pick the same display.
    is_parallel: false,
    kwargs: test_options + {'env': ui_env, 'depends': [comma_locale, command]},
  )
endforeach
