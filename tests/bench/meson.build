executable('bench', 'bench.c', dependencies: support)
