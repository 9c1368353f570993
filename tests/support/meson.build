support_arguments = [
  '-DDW_TEST_COMMA_LOCALE="@0@"'.format(comma_locale_name),
  '-DDW_TEST_EXAMPLES="@0@"'.format(meson.project_source_root() / 'examples'),
]

with_display = find_program('with-display.sh')

thread_order = declare_dependency(
  link_whole: static_library('thread-order', 'thread-order.c', dependencies: core),
  link_args: get_option('b_sanitize') == 'thread'
    ? ['-Wl,--wrap=gegl_parallel_distribute,--wrap=g_mutex_lock,--wrap=g_mutex_unlock']
    : [],
)

early_leaks = declare_dependency(link_whole: static_library('early-leaks', 'early-leaks.c'))

support = declare_dependency(
  link_with: static_library('support',
    'courtyard.c',
    'passes.c',
    'program.c',
    'raycast.c',
    'render.c',
    c_args: support_arguments,
    dependencies: stack,
    include_directories: test_includes,
  ),
  compile_args: support_arguments,
  dependencies: [stack, early_leaks, thread_order],
  include_directories: test_includes,
)
