effect_sources += files('hatch.c')
