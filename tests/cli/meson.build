tested_command = command
if get_option('b_sanitize') == 'thread'
  tested_command = executable('depthwright',
    objects: command.extract_all_objects(recursive: false),
    dependencies: [estimate, io, presets, thread_order],
  )
endif

shell = declare_dependency(
  sources: files('shell.c'),
  compile_args: [
    '-DDW_TEST_COMMAND="@0@"'.format(tested_command.full_path()),
    '-DDW_TEST_EXAMPLES="@0@"'.format(meson.project_source_root() / 'examples'),
  ],
  dependencies: test_files,
)

cli_options = test_options + {'depends': [comma_locale, tested_command]}

foreach name : ['chains', 'command', 'mishaps', 'passes', 'photos', 'print', 'products', 'svg', 'title']
  test(name,
    executable(name, name + '.c', dependencies: shell),
    suite: 'cli',
    kwargs: cli_options,
  )
endforeach

sequences = executable('sequences', 'sequences.c', dependencies: shell)
foreach group, suites : {'sequences': 'cli', 'halves': ['cli', 'comparing']}
  test(group, sequences, args: ['-p', '/' + group], suite: suites, kwargs: cli_options)
endforeach

recipe_env = test_env
recipe_env.set('DW_RECIPE', meson.current_source_dir() / 'gimp-folder.sh')
recipe_env.set('DW_PLUGIN', gimp_plugin.full_path())
recipe_env.set('DW_STOCK_PLUGINS',
  libgimp.get_variable('gimplibdir') / 'plug-ins',
)

test('gimp-folder',
  executable('gimp-folder', 'gimp-folder.c', dependencies: shell),
  suite: 'cli',
  kwargs: test_options + {
    'depends': [comma_locale, gimp_plugin],
    'env': recipe_env,
  },
)
