clipboard = executable('clipboard', 'clipboard.c', dependencies: [support, gtk])

# A file chooser fills GLib's table of quarks; see gimp_window_env.
window_env = gimp_window_env
window_env.set('DW_CLIPBOARD', clipboard.full_path())
window_env.set('GDK_BACKEND', 'x11')

test('dialog', with_display,
  args: [
    files('test-dialog.sh'),
    gimp_plugin,
    libgimp.get_variable('gimplibdir') / 'plug-ins',
    'gimp',
  ],
  kwargs: test_options + {
    'depends': [comma_locale, clipboard],
    'env': window_env,
    'suite': 'window',
  },
)
