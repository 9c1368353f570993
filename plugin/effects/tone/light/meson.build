effect_sources += files('shade.c')
