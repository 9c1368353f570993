effect_sources += files('grain.c', 'noise.c')
