gio = dependency('gio-2.0', include_type: 'system')

look_resources = import('gnome').compile_resources('look-resources',
  'looks.gresource.xml',
  c_name: 'dw_looks',
)

presets = declare_dependency(
  link_with: static_library('presets',
    'look-text.c',
    'look.c',
    'named-file.c',
    'picked.c',
    'preset.c',
    'relative.c',
    look_resources,
    dependencies: [gio, stack],
  ),
  dependencies: stack,
)
