effect_sources += files('letters.c', 'stamp.c')
