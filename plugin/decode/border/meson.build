decode_sources += files(
  'band.c',
  'border.c',
  'contour.c',
  'estimate.c',
  'cells.c',
  'models.c',
  'refine.c',
  'survey.c',
)
