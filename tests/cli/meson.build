foreach name : ['command', 'passes', 'products']
  test(name,
    executable(name, name + '.c', 'shell.c',
      c_args: '-DDW_TEST_COMMAND="@0@"'.format(command.full_path()),
      dependencies: test_files,
    ),
    suite: 'cli',
    kwargs: test_options + {'depends': [comma_locale, command]},
  )
endforeach
