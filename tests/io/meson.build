test_files = declare_dependency(
  link_with: static_library('test-files',
    'files-exr.cc',
    'files.c',
    'reading.c',
    dependencies: [io, support],
  ),
  dependencies: [io, support],
)

foreach name : [
  'bad-files',
  'channel-name',
  'exr-camera',
  'exr-passes',
  'exr',
  'png-jpeg',
  'pnm',
  'tiff',
]
  test(name, executable(name, name + '.c', dependencies: test_files),
    suite: 'io',
    kwargs: test_options,
  )
endforeach
