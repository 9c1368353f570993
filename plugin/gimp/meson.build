# Never gimpui: that of 2.10 links GTK 2, which cannot share a process with
# GTK 3.
libgimp = dependency('gimp-2.0', 'gimp-3.0',
  version: '>= 2.10',
  include_type: 'system',
)
gimp_major = libgimp.version().split('.')[0]

versioned_adapter = {
  '2': ['adapter-2.c'],
  '3': ['adapter-3.c', 'adapter-3-arguments.c', 'adapter-3-layer.c'],
}[gimp_major]

plugin_parent_dir = get_option('plugindir')
if plugin_parent_dir == ''
  plugin_parent_dir = {
    '2': 'lib/gimp/2.0/plug-ins',
    '3': get_option('libdir') / 'gimp/3.0/plug-ins',
  }[gimp_major]
endif

# GIMP runs a folder's executable only if the two have the same name.
plugin_dir = plugin_parent_dir / meson.project_name()

gimp_plugin = executable(meson.project_name(),
  versioned_adapter,
  'adapter-color.c',
  'adapter-image.c',
  'adapter-layer.c',
  'adapter-session.c',
  'arrival.c',
  'backdrop.c',
  'call.c',
  'dialog-host.c',
  'draft.c',
  'draft-numbers.c',
  'draft-pictures.c',
  'import.c',
  'import-dialog.c',
  'import-layers.c',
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
  'stack-roles.c',
  'stacking.c',
  'stretch.c',
  dependencies: [effects, io, ui, gtk, libgimp],
  install: true,
  install_dir: plugin_dir,
)
