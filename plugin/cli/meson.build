command = executable('depthwright',
  'help.c',
  'main.c',
  'options.c',
  'output.c',
  'run.c',
  c_args: '-DDW_LOCALEDIR="@0@"'.format(
    get_option('prefix') / get_option('localedir'),
  ),
  dependencies: [effects, io],
  install: true,
)
