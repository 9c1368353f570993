gtk = dependency('gtk+-3.0', version: '>= 3.24', include_type: 'system')

ui_resources = import('gnome').compile_resources('resources', 'ui.gresource.xml',
  c_name: 'dw_ui',
  extra_args: '--manual-register',
)

ui = declare_dependency(
  link_with: static_library('ui',
    'dialog.c',
    'effect-dialog.c',
    'form.c',
    'geometry.c',
    'host.c',
    'pair-row.c',
    'model.c',
    'number-range.c',
    'number-row.c',
    'preview.c',
    'row.c',
    'scene-cache.c',
    'simple-rows.c',
    'tag-dialog.c',
    'worker.c',
    ui_resources,
    dependencies: [presets, gtk],
  ),
  dependencies: presets,
)
