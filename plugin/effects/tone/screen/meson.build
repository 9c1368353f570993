effect_sources += files('lattice.c', 'sand.c', 'screen.c', 'spacing.c', 'spots.c')
