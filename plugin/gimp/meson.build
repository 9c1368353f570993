# Never gimpui: that of 2.10 links GTK 2, which cannot share a process with
# GTK 3.
libgimp = dependency('gimp-2.0', 'gimp-3.0',
  version: '>= 2.10',
  include_type: 'system',
)
gimp_major = libgimp.version().split('.')[0]

versioned_adapter = {
  '2': ['adapter/gimp-2.c', 'adapter/gimp-2-path.c'],
  '3': ['adapter/gimp-3.c', 'adapter/gimp-3-arguments.c', 'adapter/gimp-3-layer.c',
    'adapter/gimp-3-path.c'],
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
  'call.c',
  'adapter/color.c',
  'adapter/image.c',
  'adapter/layer.c',
  'adapter/replace.c',
  'adapter/session.c',
  'frame/canvas.c',
  'frame/frame.c',
  'frame/ruler.c',
  'import/dialog.c',
  'import/folder.c',
  'import/import.c',
  'import/layers.c',
  'import/original.c',
  'import/placing.c',
  'import/reloading.c',
  'import/tagged-file.c',
  'import/view-dialog.c',
  'layers/backdrop.c',
  'layers/fingerprint.c',
  'layers/likeness.c',
  'layers/maps.c',
  'layers/parasites.c',
  'layers/passes.c',
  'layers/pixels.c',
  'layers/recall.c',
  'layers/record.c',
  'layers/resample.c',
  'layers/tree-frame.c',
  'layers/tree-roles.c',
  'layers/tree-ruler.c',
  'layers/tree.c',
  'layers/used.c',
  'layers/view.c',
  'procedures/animate.c',
  'procedures/dialog-host.c',
  'procedures/effect.c',
  'procedures/import.c',
  'procedures/last-values.c',
  'procedures/look.c',
  'procedures/menu.c',
  'procedures/procedures.c',
  'procedures/reload.c',
  'procedures/save-look.c',
  'procedures/tag.c',
  'procedures/update-all.c',
  'procedures/update.c',
  'procedures/view.c',
  'results/bring.c',
  'results/build.c',
  'results/changes.c',
  'results/commit.c',
  'results/draft.c',
  'results/hand-work.c',
  'results/look-group.c',
  'results/numbers.c',
  'results/parts.c',
  'results/pictures.c',
  'results/scene-below.c',
  'results/sketch.c',
  'results/stage.c',
  dependencies: [effects, io, ui, gtk, libgimp],
  install: true,
  install_dir: plugin_dir,
)
