effect_sources += files('figure.c', 'height-map.c', 'subject.c')
