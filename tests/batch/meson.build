# These tests drive a real GIMP through Script-Fu, as users' scripts do.
batch_python = find_program('python3')

batch_variables = {
  'DW_TEST_BUILD': meson.project_build_root(),
  'DW_TEST_COMMAND': command.full_path(),
  'DW_TEST_GIMP_VERSION': libgimp.version(),
  'DW_TEST_PLUGIN': gimp_plugin.full_path(),
  'DW_TEST_PLUGIN_DIR': get_option('prefix') / plugin_parent_dir,
  'DW_TEST_STOCK_PLUGINS': libgimp.get_variable('gimplibdir') / 'plug-ins',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir(),
}

batch_env = test_env
foreach name, value : batch_variables
  batch_env.set(name, value)
endforeach

batch_programs = [command, gegl_module, gimp_plugin]

killers = []
foreach call : ['gimp_image_undo_group_end', 'gimp_progress_update', 'gtk_init_check']
  killers += shared_module('die-in-' + call, 'die.c',
    c_args: '-DDW_FATAL_CALL=' + call,
    name_prefix: '',
  )
endforeach

foreach name : ['editing', 'endurance', 'estimate', 'hand_work', 'ink', 'install', 'killed', 'looks', 'manual', 'reload', 'scripts', 'tone', 'view']
  test(name, batch_python,
    args: files('test_@0@.py'.format(name)),
    suite: name == 'editing' ? ['batch', 'edits'] : 'batch',
    kwargs: test_options + slow + {
      'depends': [batch_programs, catalogues, comma_locale, killers],
      'env': batch_env,
    },
  )
endforeach
