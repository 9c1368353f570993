# Never gimpui-2.0: it links GTK 2, which cannot share a process with GTK 3.
libgimp = dependency('gimp-2.0', version: '>= 2.10', include_type: 'system')

plugin_parent_dir = get_option('plugindir')
if plugin_parent_dir == ''
  plugin_parent_dir = 'lib/gimp/2.0/plug-ins'
endif

# GIMP runs a folder's executable only if the two have the same name.
plugin_dir = plugin_parent_dir / meson.project_name()

gimp_plugin = executable(meson.project_name(),
  'adapter-2.c',
  'adapter-2-color.c',
  'adapter-2-image.c',
  'adapter-2-layer.c',
  'arrival.c',
  'backdrop.c',
  'call.c',
  'dialog-host.c',
  'draft.c',
  'draft-numbers.c',
  'draft-pictures.c',
  'import.c',
  'import-dialog.c',
  'last-values.c',
  'laying.c',
  'parasites.c',
  'passes.c',
  'pixels.c',
  'procedures.c',
  'record.c',
  'result.c',
  'run-animate.c',
  'run-effect.c',
  'run-import.c',
  'run-tag.c',
  'run-update.c',
  'stack.c',
  'stacking.c',
  'stretch.c',
  dependencies: [effects, io, ui, gtk, libgimp],
  install: true,
  install_dir: plugin_dir,
)
