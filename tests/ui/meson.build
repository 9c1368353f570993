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

xvfb_run = find_program('xvfb-run')
display = ['--auto-servernum', '--server-args=-screen 0 1366x768x24']

# Two runs of xvfb-run that start together can pick the same display.
ui_options = test_options + {
  'depends': [comma_locale, command],
  'env': ui_env,
  'is_parallel': false,
  'suite': 'ui',
}

foreach name : [
  'controls',
  'fidelity',
  'host',
  'pointing',
  'presets',
  'preview',
  'recipe',
  'tag-dialog',
]
  test(name, xvfb_run,
    args: [
      display,
      executable('test-' + name, 'test-' + name + '.c', dependencies: driver),
    ],
    kwargs: ui_options,
  )
endforeach

# Only the slow unwinder sees through GLib, to the frame that this test's
# suppression names.
test('add-pass', xvfb_run,
  args: [
    display,
    'env', 'ASAN_OPTIONS=abort_on_error=1:fast_unwind_on_malloc=0:malloc_context_size=8',
    executable('test-add-pass', 'test-add-pass.c', dependencies: driver),
  ],
  kwargs: ui_options,
)
