/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/bring.h"

#include <string.h>

#include "core/memory.h"
#include "gimp/layers/fingerprint.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/resample.h"
#include "gimp/results/masks.h"

typedef struct
{
  const DwTree  *from, *to;
  DwCanvasChange change;

  /* On the image's canvas. They differ if that was cropped and then enlarged:
   * the copy has the deleted pixels again, but the image does not. */
  GeglRectangle frame, window;

  gboolean has_margin; /* the layers hold the backdrop outside the frame */
} Way;

static void
clear_area (const DwBand *band, const GeglRectangle *area)
{
  for (int y = area->y; y < area->y + area->height; y++)
    memset (dw_band_pixel_at (band, area->x, y), 0,
            area->width * sizeof (DwColor));
}

/* The window alone is interpolated, lest its edge fade into the margin. */
static void
fill (const DwBand *band, const DwPass *pass, const Way *way,
      GeglSamplerType method)
{
  const GeglMatrix3 back = dw_matrix_inverse (way->change.matrix);
  const DwLay       source = dw_tree_lay (way->from);

  if (way->has_margin)
    dw_resample_colors (pass, NULL, &back, GEGL_SAMPLER_NEAREST, band, NULL);
  clear_area (band, way->has_margin ? &way->frame : &band->area);
  dw_resample_colors (pass, &source.window, &back,
                      dw_change_resamples (&way->change) ? method
                                                         : GEGL_SAMPLER_NEAREST,
                      band, &way->window);
}

/* The pass and the band are spare memory. A mask passes through it as an opaque
 * red. */
static gboolean
resample_mask (int layer, int copy, const Way *way, DwPass *pass,
               const DwBand *band, GError **error)
{
  g_autofree float *old = dw_mask_read (&way->from->image, layer, error);
  g_autofree float *shares =
      old ? dw_alloc (dw_band_size (band), sizeof *shares, error) : NULL;

  if (!shares)
    return FALSE;

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    ((DwColor *) pass->pixels)[i] = (DwColor){ old[i], 0.0f, 0.0f, 1.0f };
  fill (band, pass, way, GEGL_SAMPLER_CUBIC);
  for (size_t i = 0; i < dw_band_size (band); i++)
    shares[i] = band->pixels[i].r;
  dw_mask_write (way->to, copy, shares, NULL);
  return TRUE;
}

static int
resample (int layer, const Way *way, GeglSamplerType method, GError **error)
{
  const DwImageInfo *image = &way->to->image;
  const DwLayerInfo  info = dw_gimp_layer_info (layer);
  g_autofree char   *name = info.name;
  g_autoptr (DwPass) pass =
      dw_pixels_read_color (&way->from->image, NULL, &info, error);
  DwBand              band = { { 0, 0, image->width, image->height } };
  g_autofree DwColor *pixels = band.pixels =
      pass ? dw_alloc (dw_band_size (&band), sizeof *pixels, error) : NULL;
  const int copy =
      pixels ? dw_gimp_layer_new (image->id, name, TRUE, error) : DW_NO_ITEM;

  if (copy == DW_NO_ITEM)
    return DW_NO_ITEM;

  fill (&band, pass, way, method);
  dw_pixels_write_color (image, NULL, copy, &band,
                         dw_fingerprint_exists (layer) ? &way->to->frame.now
                                                       : NULL);
  if (dw_gimp_layer_mask (layer) == DW_NO_ITEM ||
      resample_mask (layer, copy, way, pass, &band, error))
    return copy;

  dw_gimp_layer_discard (copy);
  return DW_NO_ITEM;
}

/* `layer` may be DW_NO_ITEM. */
static gboolean
bring_layer (int layer, const Way *way, GeglSamplerType method, int *copy,
             GError **error)
{
  const GeglRectangle box = dw_box_round (dw_change_box (&way->change));
  const gboolean      is_moved = !dw_change_resamples (&way->change) &&
                            (dw_change_is_none (&way->change) ||
                             gegl_rectangle_equal (&way->frame, &way->window));

  if (layer == DW_NO_ITEM)
    return TRUE;

  *copy = is_moved ? dw_gimp_layer_copy (layer, way->to->image.id, error)
                   : resample (layer, way, method, error);
  if (*copy != DW_NO_ITEM && is_moved)
    dw_gimp_layer_shift (*copy, box.x, box.y);
  return *copy != DW_NO_ITEM;
}

static Way
find_way (const DwDraft *draft, const DwTree *from, const DwTree *to)
{
  Way way = { from,
              to,
              dw_canvas_change (&from->frame.now, &to->frame.now),
              dw_box_round (dw_change_box (&to->frame.change)),
              dw_tree_lay (to).window,
              dw_draft_has_margin (draft) };

  gegl_rectangle_intersect (
      &way.frame, &way.frame,
      GEGL_RECTANGLE (0, 0, to->image.width, to->image.height));
  return way;
}

DwDraft *
dw_draft_bring (const DwDraft *draft, const DwTree *from, const DwTree *to,
                GError **error)
{
  const Way           way = find_way (draft, from, to);
  g_autoptr (DwDraft) copy = dw_draft_new ();

  copy->kind = draft->kind;
  copy->labels = g_strdupv (draft->labels);
  copy->blend = draft->blend;
  copy->record = dw_settings_copy (draft->record);
  copy->notes = g_ptr_array_ref (draft->notes);
  copy->passes = draft->passes;
  copy->scenes = dw_settings_copy (draft->scenes);
  dw_settings_merge (copy->tag, draft->tag);
  dw_settings_merge (copy->depth_tag, draft->depth_tag);
  if (!bring_layer (draft->depth, &way, GEGL_SAMPLER_NEAREST, &copy->depth,
                    error) ||
      !bring_layer (draft->paper, &way, GEGL_SAMPLER_CUBIC, &copy->paper,
                    error))
    return NULL;

  for (guint i = 0; i < draft->layers->len; i++)
    {
      int layer = DW_NO_ITEM;

      if (!bring_layer (g_array_index (draft->layers, int, i), &way,
                        GEGL_SAMPLER_CUBIC, &layer, error))
        return NULL;
      g_array_append_val (copy->layers, layer);
    }
  return g_steal_pointer (&copy);
}
