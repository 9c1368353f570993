bench_gimp_timer = executable('gimp-timer', 'gimp-timer.c',
  dependencies: [core, libgimp],
)

bench_paths = {
  'BARE_MODEL': meson.current_source_dir() / 'bare_model.py',
  'COMMAND': command.full_path(),
  'GIMP_PLUGINS': libgimp.get_variable('gimplibdir') / 'plug-ins',
  'GIMP_RUNNER': meson.current_source_dir() / 'gimp.sh',
  'GIMP_TIMER': bench_gimp_timer.full_path(),
  'PLUGIN': gimp_plugin.full_path(),
  'STAND_IN': meson.current_source_dir() / 'stand_in.py',
}
bench_arguments = []
foreach name, path : bench_paths
  bench_arguments += '-DBENCH_@0@="@1@"'.format(name, path)
endforeach

bench = executable('bench',
  'bench.c',
  'effect.c',
  'measure.c',
  'peers.c',
  'rows-engine.c',
  'rows-estimate.c',
  'rows-preview.c',
  'rows-programs.c',
  'rows-scaling.c',
  'scene.c',
  'table.c',
  c_args: bench_arguments,
  dependencies: [support, estimate, io, ui, gtk],
)

alias_target('bench-programs', bench, bench_gimp_timer, command, gimp_plugin)
