clipboard = executable('clipboard', 'clipboard.c', dependencies: [support, gtk])

window_env = test_env
window_env.set('DW_CLIPBOARD', clipboard.full_path())
window_env.set('GDK_BACKEND', 'x11')

test('dialog', with_display,
  args: [
    files('test-dialog.sh'),
    tested_plugin,
    libgimp.get_variable('gimplibdir') / 'plug-ins',
    'gimp',
  ],
  kwargs: test_options + slow + {
    'depends': [comma_locale, clipboard],
    'env': window_env,
    'suite': 'window',
  },
)
