effect_sources += files(
  'field.c',
  'form.c',
  'hatch.c',
  'pen.c',
  'plate.c',
  'streamlines.c',
  'trace.c',
)
