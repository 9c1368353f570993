test_files = declare_dependency(
  link_with: static_library('test-files',
    'files-exr.cc',
    'files.c',
    'photo/opened.c',
    'photo/photos.c',
    'reading.c',
    dependencies: [io, support],
  ),
  dependencies: [io, support],
)

foreach name, sources : {
  'bad-files': ['test-bad-files.c'],
  'exr-camera': ['exr/test-camera.c'],
  'exr-channel-name': ['exr/test-channel-name.c'],
  'exr-passes': ['exr/test-passes.c'],
  'exr-producers': ['exr/test-producers.c'],
  'exr-read': ['exr/test-read.c'],
  'maps': ['maps/test-maps.c', 'maps/numpy.c'],
  'other-formats': ['raster/test-other-formats.c'],
  'photo-heic': ['photo/test-heic.c'],
  'photo-jpeg': ['photo/test-jpeg.c'],
  'pixel-aspect': ['test-pixel-aspect.c'],
  'png-jpeg': ['raster/test-png-jpeg.c'],
  'pnm': ['raster/test-pnm.c'],
  'tiff': ['raster/test-tiff.c'],
}
  test(name,
    executable('test-' + name, sources,
      c_args: '-DDW_TEST_PHOTOS="@0@/photo"'.format(meson.current_source_dir()),
      dependencies: test_files,
    ),
    suite: 'io',
    kwargs: test_options,
  )
endforeach
