/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/placing.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "decode/enlarge.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/resample.h"

#define STRIP 512 /* rows */

typedef struct
{
  const DwPass *pass;
  GeglMatrix3   to_pass; /* from the layer's pixel coordinates */
  DwBand        band;
} Sampling;

gboolean
dw_placing_check (const DwPass *pass, DwRole role, const DwCanvas *filled,
                  gboolean colors_exactly, GError **error)
{
  if ((pass->width == filled->width && pass->height == filled->height) ||
      (!(colors_exactly && dw_role_is_color (role)) &&
       dw_fits_picture (pass->width, pass->height, filled->width,
                        filled->height)))
    return TRUE;
  return dw_fail (
      error, DW_ERROR_PASS,
      _ ("“%s” is %d×%d pixels, but the image is %d×%d. A pass must have "
         "the image's shape, and a picture its size too. Render it "
         "again, or scale the image."),
      pass->name, pass->width, pass->height, filled->width, filled->height);
}

/* A small map stays small, to be stretched in a way that can be undone. */
static gboolean
reduce (DwTaggedPass *entry, const DwCanvasChange *change, GPtrArray *notes,
        GError **error)
{
  DwPass             *pass = entry->pass;
  const GeglRectangle box = dw_box_round (dw_change_box (change));
  const gboolean      swaps = dw_turn_of (&change->matrix).swaps;
  const int           width = MAX (swaps ? box.height : box.width, 1);
  const int           height = MAX (swaps ? box.width : box.height, 1);

  /* An 8-bit layer could not hold what lies between two codes. */
  const gboolean blends =
      !dw_role_is_id (entry->role) && pass->storage != DW_STORAGE_U8;

  if (pass->width <= width && pass->height <= height)
    return TRUE;

  if (pass->width != change->old_width || pass->height != change->old_height)
    dw_notes_add (
        notes, _ ("“%s” is resized from %d×%d pixels to the picture's %d×%d."),
        pass->name, pass->width, pass->height, width, height);
  return dw_pass_resize (pass, width, height, pass->frame, blends, NULL, error);
}

static void
repeat_rows (int start, int end, gpointer data)
{
  const Sampling *work = data;
  const DwPass   *pass = work->pass;
  const int       last = dw_pass_color_channels (pass) - 1;

  for (int y = work->band.area.y + start; y < work->band.area.y + end; y++)
    for (int x = 0; x < work->band.area.width; x++)
      {
        double column = x + 0.5, row = y + 0.5;

        gegl_matrix3_transform_point (&work->to_pass, &column, &row);

        const float *from = dw_pass_pixel (
            pass, (size_t) dw_cell_at (row, pass->height) * pass->width +
                      dw_cell_at (column, pass->width));

        *dw_band_pixel_at (&work->band, x, y) =
            (DwColor){ from[0], from[last / 2], from[last],
                       pass->channels % 2 ? 1.0f : from[last + 1] };
      }
}

static gboolean
write_colors (const DwImageInfo *image, int layer, const DwCanvas *own,
              Sampling work, GError **error)
{
  g_autofree DwColor *pixels =
      dw_alloc ((size_t) own->width * own->height, sizeof *pixels, error);
  g_autofree char *profile = dw_gimp_profile_name (image->id);

  if (!pixels)
    return FALSE;

  work.band = (DwBand){ { 0, 0, own->width, own->height }, pixels };
  if (dw_change_resamples (&(DwCanvasChange){ work.to_pass }))
    dw_resample_colors (work.pass, NULL, &work.to_pass, GEGL_SAMPLER_CUBIC,
                        &work.band, NULL);
  else
    dw_parallel_for (NULL, own->height, DW_BAND_ROWS, repeat_rows, &work, NULL);
  dw_pixels_write_color (image, profile, layer, &work.band, own);
  return TRUE;
}

/* Numbers go in strips, which spares a second whole copy. */
static gboolean
write_numbers (int layer, const DwCanvas *own, Sampling work, GError **error)
{
  g_autofree DwColor *rows =
      dw_alloc ((size_t) own->width * STRIP, sizeof *rows, error);

  for (int y = 0; rows && y < own->height; y += STRIP)
    {
      work.band =
          (DwBand){ { 0, y, own->width, MIN (STRIP, own->height - y) }, rows };
      dw_parallel_for (NULL, work.band.area.height, DW_BAND_ROWS, repeat_rows,
                       &work, NULL);
      dw_pixels_write_numbers (layer, &work.band, NULL);
    }
  return rows != NULL;
}

GeglMatrix3
dw_placing_matrix (const DwCanvas *canvas, const DwCanvas *filled,
                   const DwPass *pass)
{
  const GeglMatrix3 scaling = {
    { { (double) pass->width / filled->width, 0, 0 },
      { 0, (double) pass->height / filled->height, 0 },
      { 0, 0, 1 } }
  };

  return dw_matrix_after (scaling, dw_canvas_change (canvas, filled).matrix);
}

static gboolean
write_pass (const DwImageInfo *image, int layer, const DwCanvas *filled,
            const DwCanvas *own, const DwTaggedPass *entry, GError **error)
{
  const Sampling work = { entry->pass,
                          dw_placing_matrix (own, filled, entry->pass) };

  return dw_role_is_color (entry->role)
             ? write_colors (image, layer, own, work, error)
             : write_numbers (layer, own, work, error);
}

int
dw_placing_make_layer (const DwImageInfo *image, const DwCanvas *filled,
                       const DwCanvas *now, DwTaggedPass *entry,
                       const char *name, GPtrArray *notes, GError **error)
{
  const DwCanvasChange change = dw_canvas_change (filled, now);
  GeglRectangle        bounds = dw_box_round (dw_change_box (&change));

  if (!gegl_rectangle_intersect (
          &bounds, &bounds, GEGL_RECTANGLE (0, 0, now->width, now->height)))
    {
      dw_fail (error, DW_ERROR_PASS,
               _ ("“%s” lies outside the canvas. Move it over the picture."),
               name);
      return DW_NO_ITEM;
    }
  if (!dw_role_is_color (entry->role) && !reduce (entry, &change, notes, error))
    return DW_NO_ITEM;

  const DwCanvas own = dw_canvas_part (now, bounds);
  const int      layer = dw_gimp_layer_new_at (
           image->id, name, &bounds, entry->pass->channels % 2 == 0, error);

  if (layer == DW_NO_ITEM ||
      write_pass (image, layer, filled, &own, entry, error))
    return layer;

  dw_gimp_layer_discard (layer);
  return DW_NO_ITEM;
}
