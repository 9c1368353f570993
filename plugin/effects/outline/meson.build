effect_sources += files('lines.c', 'outline.c', 'params.c')

subdir('find')
subdir('folds')
subdir('inker')
subdir('marks')
subdir('paint')
subdir('vector')
subdir('wires')
