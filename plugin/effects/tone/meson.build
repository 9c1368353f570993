effect_sources += files('paint.c', 'paper.c', 'params.c', 'tone.c')

subdir('hatch')
subdir('letters')
subdir('light')
subdir('screen')
subdir('shapes')
