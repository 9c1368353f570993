decode_sources = files(
  'auto-keys.c',
  'camera.c',
  'color.c',
  'enlarge.c',
  'input.c',
  'load.c',
  'packed.c',
  'shares.c',
  'transfer.c',
)
subdir('border')
subdir('depth')
subdir('id')
subdir('normal')

decode = declare_dependency(
  link_with: static_library('decode', decode_sources, dependencies: core),
  dependencies: core,
)
