project('depthwright', 'c', 'cpp',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: [
    'buildtype=release',
    'c_std=c11',
    'cpp_std=c++17',
    'warning_level=2',
  ],
)

cc = meson.get_compiler('c')
fs = import('fs')

# Never -ffast-math: decoding depends on NaN tests. The two maths flags keep
# every value, and let the compiler vectorise square roots and selections.
add_project_arguments(
  cc.get_supported_arguments(
    '-fno-math-errno',
    '-fno-trapping-math',
    '-ffp-contract=off',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
  ),
  '-D_DEFAULT_SOURCE',
  language: 'c',
)

glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gegl = dependency('gegl-0.4', include_type: 'system')
pango = dependency('pango', include_type: 'system')
ocio = dependency('OpenColorIO',
  version: '>= 2.1',
  required: get_option('ocio'),
  include_type: 'system',
)
webp = dependency('libwebpdemux', required: get_option('webp'), include_type: 'system')
heif = dependency('libheif', version: '>= 1.15', required: get_option('heif'), include_type: 'system')
gexiv2 = dependency('gexiv2', version: '>= 0.14', required: get_option('gexiv2'), include_type: 'system')
archive = dependency('libarchive', required: get_option('archive'), include_type: 'system')
curl = dependency('libcurl', version: '>= 7.87', required: get_option('curl'), include_type: 'system')
libm = cc.find_library('m', required: false)

config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('DW_VERSION', meson.project_version())
config.set10('DW_HAS_OCIO', ocio.found())
config.set10('DW_HAS_WEBP', webp.found())
config.set10('DW_HAS_HEIF', heif.found())
config.set10('DW_HAS_GEXIV2', gexiv2.found())
config.set10('DW_HAS_ARCHIVE', archive.found())
configure_file(output: 'config.h', configuration: config)

includes = include_directories('.', 'plugin')

subdir('plugin/core')
subdir('plugin/decode')
subdir('plugin/estimate')
subdir('plugin/effects')
subdir('plugin/stack')
subdir('plugin/presets')
subdir('ui')
subdir('plugin/io')
subdir('plugin/cli')
subdir('plugin/gegl')
subdir('plugin/gimp')
subdir('po')

install_man('docs/depthwright.1')
install_data('docs/org.gimp.GIMP.Plugin.Depthwright.metainfo.xml',
  install_dir: get_option('datadir') / 'metainfo',
)
install_subdir('examples', install_dir: get_option('datadir') / 'depthwright')

if get_option('tests')
  subdir('tests')
endif
