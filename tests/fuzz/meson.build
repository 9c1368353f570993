# Only clang has libFuzzer. Otherwise they are compiled but not linked, so that
# they cannot fall behind.
foreach name : ['channel', 'preset', 'settings', 'tag']
  if get_option('fuzz')
    executable('fuzz-' + name, name + '.c',
      link_args: '-fsanitize=fuzzer',
      dependencies: [io, presets],
    )
  else
    static_library('fuzz-' + name, name + '.c', dependencies: [io, presets])
  endif
endforeach
