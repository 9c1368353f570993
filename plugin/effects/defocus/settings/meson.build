effect_sources += files('params.c')
