effect_sources += files('glyphs.c', 'islands.c', 'lettering.c', 'patch.c', 'words.c')
