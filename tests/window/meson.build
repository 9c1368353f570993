clipboard = executable('clipboard', 'clipboard.c', dependencies: [support, gtk])

window_env = test_env
window_env.set('DW_CLIPBOARD', clipboard.full_path())
window_env.set('GDK_BACKEND', 'x11')

test('dialog', xvfb_run,
  args: [
    '--auto-servernum', '--server-args=-screen 0 1366x768x24 -noreset',
    files('test-dialog.sh'),
    gimp_plugin,
    libgimp.get_variable('gimplibdir') / 'plug-ins',
    'gimp',
  ],
  kwargs: test_options + {
    'depends': [comma_locale, clipboard],
    'env': window_env,
    'is_parallel': false,
    'suite': 'window',
  },
)
