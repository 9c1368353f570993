effect_sources += files('paint.c', 'params.c', 'tone.c')

subdir('hatch')
subdir('letters')
subdir('light')
subdir('screen')
subdir('shapes')
