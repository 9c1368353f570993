core_dependencies = [glib, gegl, pango, libm]

core = declare_dependency(
  link_with: static_library('core',
    'color.c',
    'error.c',
    'job.c',
    'param.c',
    'pass.c',
    'role-find.c',
    'role.c',
    'scene.c',
    'settings.c',
    'tag.c',
    dependencies: core_dependencies,
    include_directories: includes,
  ),
  dependencies: core_dependencies,
  include_directories: includes,
)
