effect_sources += files('letters.c')
