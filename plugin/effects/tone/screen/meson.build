effect_sources += files('screen.c')
