/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/layers/likeness.h"

#include "core/memory.h"

#define SLACK 1e-3 /* pixels */

gboolean
dw_likeness_read (DwLikeness *likeness, const DwCanvas *now,
                  const DwLayerInfo *layer)
{
  const DwCanvas own = dw_canvas_part (now, layer->bounds);
  const size_t   size = (size_t) own.width * own.height;

  likeness->print = dw_fingerprint_read (layer->id);
  if (!likeness->print)
    return FALSE;

  likeness->change = dw_canvas_change (&likeness->print->canvas, &own);
  likeness->pixels = dw_alloc (size, sizeof (DwColor), NULL);
  if (!likeness->pixels)
    return TRUE;

  g_autoptr (GeglBuffer) buffer = dw_gimp_drawable_buffer (layer->id);

  gegl_buffer_get (buffer, GEGL_RECTANGLE (0, 0, own.width, own.height), 1.0,
                   babl_format ("RGBA float"), likeness->pixels,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  for (size_t i = 0; i < size; i++)
    likeness->pixels[i] = dw_fingerprint_pixel (likeness->pixels[i]);
  return TRUE;
}

void
dw_likeness_clear (DwLikeness *likeness)
{
  g_clear_pointer (&likeness->print, dw_fingerprint_free);
  g_clear_pointer (&likeness->pixels, g_free);
}

DwBox
dw_likeness_box (const DwLikeness *likeness, size_t cell)
{
  const DwFingerprint *print = likeness->print;

  return dw_box_map (
      &likeness->change.matrix,
      dw_box_of (dw_fingerprint_area (print, (int) (cell % print->columns),
                                      (int) (cell / print->columns))));
}

gboolean
dw_likeness_mean (const DwLikeness *likeness, DwBox box, DwColor *mean)
{
  const int    width = likeness->change.width, height = likeness->change.height;
  const double right = box.x + box.width, bottom = box.y + box.height;

  if (box.x < -SLACK || box.y < -SLACK || right > width + SLACK ||
      bottom > height + SLACK)
    return FALSE;

  *mean = (DwColor){ 0 };
  for (int y = (int) box.y; y < MIN (bottom, height); y++)
    for (int x = (int) box.x; x < MIN (right, width); x++)
      *mean = dw_add_share (*mean, likeness->pixels[(size_t) y * width + x],
                            (float) ((MIN (x + 1, right) - MAX (x, box.x)) *
                                     (MIN (y + 1, bottom) - MAX (y, box.y)) /
                                     (box.width * box.height)));
  return TRUE;
}

static float
gap (float a, float b)
{
  return fabsf (dw_fingerprint_code (a) - dw_fingerprint_code (b));
}

float
dw_likeness_color_gap (DwColor a, DwColor b)
{
  return dw_max (gap (a.r, b.r), dw_max (gap (a.g, b.g), gap (a.b, b.b)));
}
