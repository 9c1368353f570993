/* What the preview asks the worker for, and what it gets back. */
#pragma once

#include <cairo.h>
#include <gegl.h>

typedef struct
{
  double        scale;  /* rendered pixels per full-size pixel, up to 1 */
  GeglRectangle region; /* the part to render at scale 1; else all is */
} DwView;

typedef struct
{
  cairo_surface_t *surface; /* sRGB */
  GeglRectangle    region;  /* what it covers, in full-size pixels */
} DwFrame;
