effect_sources += files('shapes.c')
