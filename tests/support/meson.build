support_arguments = [
  '-DDW_TEST_COMMA_LOCALE="@0@"'.format(comma_locale_name),
  '-DDW_TEST_EXAMPLES="@0@"'.format(meson.project_source_root() / 'examples'),
]

support = declare_dependency(
  link_with: static_library('support',
    'courtyard.c',
    'passes.c',
    'program.c',
    'raycast.c',
    'render.c',
    c_args: support_arguments,
    dependencies: effects,
    include_directories: test_includes,
  ),
  compile_args: support_arguments,
  dependencies: effects,
  include_directories: test_includes,
)
