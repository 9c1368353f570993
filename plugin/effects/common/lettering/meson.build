effect_sources += files('glyphs.c', 'islands.c', 'lettering.c', 'patch.c', 'refine.c', 'words.c')
