# Only clang has libFuzzer. Otherwise they are compiled but not linked, so that
# they cannot fall behind.
foreach name : [
  'channel', 'exr', 'look', 'manifest', 'npy', 'photo', 'pnm', 'preset',
  'settings', 'tag',
]
  if get_option('fuzz')
    executable('fuzz-' + name, name + '.c',
      link_args: '-fsanitize=fuzzer',
      dependencies: [io, presets],
      include_directories: test_includes,
    )
  else
    static_library('fuzz-' + name, name + '.c',
      dependencies: [io, presets],
      include_directories: test_includes,
    )
  endif
endforeach

executable('file-seeds', 'file-seeds.c', dependencies: test_files)
