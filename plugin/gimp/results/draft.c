/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/draft.h"

#include "core/memory.h"
#include "gimp/layers/fingerprint.h"
#include "gimp/layers/pixels.h"
#include "gimp/layers/resample.h"

/* To an image. The trees are NULL if its canvas is the same. */
typedef struct
{
  int           image;
  const DwTree *from, *to;
} Way;

DwDraft *
dw_draft_new (void)
{
  DwDraft *draft = g_new0 (DwDraft, 1);

  draft->layers = g_array_new (FALSE, FALSE, sizeof (int));
  draft->tag = dw_settings_new ();
  draft->depth = draft->paper = DW_NO_ITEM;
  draft->news = g_ptr_array_new_with_free_func (g_free);
  draft->depth_tag = dw_settings_new ();
  return draft;
}

int
dw_draft_add_layer (DwDraft *draft, int image, const char *name, GError **error)
{
  const int layer = dw_gimp_layer_new (image, name, TRUE, error);

  if (layer != DW_NO_ITEM)
    g_array_append_val (draft->layers, layer);
  return layer;
}

/* A canvas that was cropped and then enlarged shows where pixels were deleted.
 * The copy has them again, but the image does not. */
static gboolean
shows_deleted (const DwTree *tree, GeglRectangle *frame, GeglRectangle *window)
{
  *frame = dw_box_round (dw_change_box (&tree->frame.change));
  *window = dw_tree_lay (tree).window;
  gegl_rectangle_intersect (
      frame, frame,
      GEGL_RECTANGLE (0, 0, tree->image.width, tree->image.height));
  return !gegl_rectangle_equal (frame, window);
}

static void
clear_deleted (const DwTree *tree, const DwBand *band)
{
  GeglRectangle frame, window;

  if (!shows_deleted (tree, &frame, &window))
    return;
  for (int y = frame.y; y < frame.y + frame.height; y++)
    for (int x = frame.x; x < frame.x + frame.width; x++)
      if (x < window.x || x >= window.x + window.width || y < window.y ||
          y >= window.y + window.height)
        *dw_band_pixel_at (band, x, y) = (DwColor){ 0 };
}

static int
resample (int layer, const Way *way, GeglSamplerType method, GError **error)
{
  const DwImageInfo *image = &way->to->image;
  const DwCanvas    *canvas = &way->to->frame.now;
  const GeglMatrix3  back =
      dw_canvas_change (canvas, &way->from->frame.now).matrix;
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

  dw_resample_colors (pass, &back, method, &band);
  clear_deleted (way->to, &band);
  dw_pixels_write_color (image, NULL, copy, &band,
                         dw_fingerprint_exists (layer) ? canvas : NULL);
  return copy;
}

/* `layer` may be DW_NO_ITEM. */
static gboolean
bring_layer (int layer, const Way *way, GeglSamplerType method, int *copy,
             GError **error)
{
  if (layer == DW_NO_ITEM)
    return TRUE;

  const DwCanvas       any = dw_canvas_new (1, 1);
  const DwCanvasChange change =
      way->to ? dw_canvas_change (&way->from->frame.now, &way->to->frame.now)
              : dw_canvas_change (&any, &any);
  const GeglRectangle box = dw_box_round (dw_change_box (&change));
  GeglRectangle       frame, window;
  const gboolean      resamples =
      dw_change_resamples (&change) ||
      (way->to && shows_deleted (way->to, &frame, &window));

  if (!dw_change_resamples (&change))
    method = GEGL_SAMPLER_NEAREST;

  *copy = resamples ? resample (layer, way, method, error)
                    : dw_gimp_layer_copy (layer, way->image, error);
  if (*copy != DW_NO_ITEM && !resamples)
    dw_gimp_layer_shift (*copy, box.x, box.y);
  return *copy != DW_NO_ITEM;
}

static DwDraft *
bring (const DwDraft *draft, const Way *way, GError **error)
{
  g_autoptr (DwDraft) copy = dw_draft_new ();

  copy->kind = draft->kind;
  copy->blend = draft->blend;
  copy->record = dw_settings_copy (draft->record);
  copy->notes = g_ptr_array_ref (draft->notes);
  copy->passes = draft->passes;
  copy->scenes = dw_settings_copy (draft->scenes);
  dw_settings_merge (copy->tag, draft->tag);
  dw_settings_merge (copy->depth_tag, draft->depth_tag);
  if (!bring_layer (draft->depth, way, GEGL_SAMPLER_NEAREST, &copy->depth,
                    error) ||
      !bring_layer (draft->paper, way, GEGL_SAMPLER_CUBIC, &copy->paper, error))
    return NULL;

  for (guint i = 0; i < draft->layers->len; i++)
    {
      int layer = DW_NO_ITEM;

      if (!bring_layer (g_array_index (draft->layers, int, i), way,
                        GEGL_SAMPLER_CUBIC, &layer, error))
        return NULL;
      g_array_append_val (copy->layers, layer);
    }
  return g_steal_pointer (&copy);
}

DwDraft *
dw_draft_copy (const DwDraft *draft, int image, GError **error)
{
  return bring (draft, &(Way){ image }, error);
}

DwDraft *
dw_draft_bring (const DwDraft *draft, const DwTree *from, const DwTree *to,
                GError **error)
{
  return bring (draft, &(Way){ to->image.id, from, to }, error);
}

void
dw_draft_free (DwDraft *draft)
{
  if (!draft)
    return;

  for (guint i = 0; i < draft->layers->len; i++)
    dw_gimp_layer_discard (g_array_index (draft->layers, int, i));
  if (draft->depth != DW_NO_ITEM)
    dw_gimp_layer_discard (draft->depth);
  if (draft->paper != DW_NO_ITEM)
    dw_gimp_layer_discard (draft->paper);
  g_ptr_array_unref (draft->news);
  dw_settings_free (draft->scenes);
  g_array_unref (draft->layers);
  dw_settings_free (draft->depth_tag);
  g_clear_pointer (&draft->notes, g_ptr_array_unref);
  dw_settings_free (draft->record);
  dw_settings_free (draft->tag);
  g_free (draft);
}
