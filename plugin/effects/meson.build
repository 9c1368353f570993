# Every effect, in the order of the command's help. NAME.c, or the folder
# NAME, defines dw_NAME_effect.
effect_names = [
  'outline',
  'edges',
  'tone',
  'scan',
  'intersect',
  'water',
  'fog',
  'defocus',
  'decode',
  'ao',
  'relight',
  'mask',
  'merge',
  'mend',
  'place',
  'view',
]

effect_sources = files('effect.c', 'light.c', 'list.c', 'render-blurred.c', 'render-paper.c', 'render.c')
effect_list = []

subdir('common')
foreach name : effect_names
  if fs.is_dir(name)
    subdir(name)
  else
    effect_sources += files(name + '.c')
  endif
  effect_list += 'X (dw_@0@_effect)'.format(name.underscorify())
endforeach

configure_file(
  output: 'names.h',
  configuration: {'DW_EACH_EFFECT(X)': ' '.join(effect_list)},
)

effects = declare_dependency(
  link_with: static_library('effects', effect_sources, dependencies: core),
  dependencies: core,
)
