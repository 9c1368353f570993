add_languages('cpp', native: false)

io_dependencies = [
  core,
  dependency('lcms2', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libtiff-4', version: '>= 4.5', include_type: 'system'),
  dependency('OpenEXR', version: '>= 3.1.3', include_type: 'system'),
]

io = declare_dependency(
  link_with: static_library('io',
    'channel-name.c',
    'contents-read.c',
    'contents.c',
    'exif.c',
    'exr-camera.c',
    'exr-choose.c',
    'exr-header.c',
    'exr-passes.c',
    'exr-read.c',
    'jpeg-read.c',
    'openexr-deep.cc',
    'openexr.cc',
    'plain-file.c',
    'png-read.c',
    'png-write.c',
    'pnm-read.c',
    'position.c',
    'profile.c',
    'raster-pass.c',
    'raster.c',
    'tiff-read.c',
    'write.c',
    dependencies: io_dependencies,
  ),
  dependencies: io_dependencies,
)
