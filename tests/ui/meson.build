driver = declare_dependency(
  link_with: static_library('driver', 'driver.c', 'sample.c',
    dependencies: [support, ui, gtk],
  ),
  dependencies: [support, ui, gtk],
)

ui_env = test_env
ui_env.set('GDK_BACKEND', 'x11')
ui_env.set('GSETTINGS_BACKEND', 'memory')
ui_env.set('NO_AT_BRIDGE', '1')

foreach name : ['controls', 'preview', 'tag-dialog']
  test(name, find_program('xvfb-run'),
    args: [
      '--auto-servernum',
      '--server-args=-screen 0 1366x768x24',
      executable('test-' + name, 'test-' + name + '.c', dependencies: driver),
    ],
    suite: 'ui',
    # Two runs of xvfb-run that start together can pick the same display.
    is_parallel: false,
    kwargs: test_options + {'env': ui_env},
  )
endforeach
