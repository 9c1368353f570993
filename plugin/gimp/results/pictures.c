/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Results that are colours. */
#include "config.h"

#include "gimp/results/builder.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/memory.h"
#include "core/scene/laying.h"
#include "gimp/layers/backdrop.h"
#include "gimp/layers/pixels.h"
#include "gimp/results/masks.h"
#include "stack/blank.h"
#include "stack/blend.h"
#include "stack/stack.h"

/* GIMP's players and exporters read this in a frame's name: 25 frames a second,
 * each a whole picture. */
#define FRAME_TIMING "(40ms) (replace)"

/* Makes the band the whole picture that the canvas is to show. */
static gboolean
bake (DwBuilder *work, DwBand *band, DwBlend blend, GError **error)
{
  const DwImageInfo *image = &work->tree->image;

  if (!work->backdrop)
    work->backdrop = dw_backdrop_read (work->tree, error);
  return work->backdrop &&
         dw_band_flatten (band, work->shares, blend,
                          (const DwColor *) work->backdrop->pixels,
                          image->width, image->height, error);
}

static gboolean
is_limited (const DwBuilder *work)
{
  return work->shares || work->area.width < work->tree->image.width ||
         work->area.height < work->tree->image.height;
}

/* Whether the result stands for all that shows below it. */
static gboolean
may_clip (const DwBuilder *work)
{
  return dw_stack_source_setting (work->tree->settings) == DW_SOURCE_VISIBLE ||
         !dw_backdrop_has_other_picture (work->tree);
}

static gboolean
finish_overlay (DwBuilder *work, DwBand *band, GError **error)
{
  DwBlend blend = work->render->product.blend;

  /* A layer that clips the canvas to its own alpha makes holes where it is
   * masked or faded, so it does that only where Normal would not serve. */
  if (blend == DW_BLEND_REPLACE &&
      (work->tree->makes_view || dw_band_is_opaque (band) || !may_clip (work)))
    blend = DW_BLEND_NORMAL;
  work->draft->blend = blend;

  if (blend == DW_BLEND_REPLACE && is_limited (work) && work->tree->color)
    return bake (work, band, blend, error);

  dw_band_fade (band, work->shares);
  return dw_pixels_fit_range (&work->tree->image, work->tree->profile, band,
                              blend, work->render->scene, error);
}

/* Players and exporters ignore a layer's mode, so a frame is a whole picture.
 */
static gboolean
finish_frame (DwBuilder *work, DwBand *band, GError **error)
{
  if (!work->tree->color)
    dw_band_fade (band, work->shares);
  else if (!bake (work, band, work->render->product.blend, error))
    return FALSE;

  if (!dw_band_is_opaque (band))
    work->draft->blend = DW_BLEND_REPLACE;
  return TRUE;
}

static gboolean
finish (DwBuilder *work, DwBand *band, GError **error)
{
  if (work->draft->kind == DW_PRODUCT_PICTURE)
    return finish_overlay (work, band, error);
  if (work->draft->kind == DW_PRODUCT_FRAMES)
    return finish_frame (work, band, error);

  dw_band_fade (band, work->shares);
  if (!is_limited (work) && may_clip (work))
    work->draft->blend = work->render->product.blend;
  return TRUE;
}

static void
write_band (const DwBuilder *work, int layer, const DwBand *band)
{
  const DwTree *tree = work->tree;

  dw_pixels_write_color (&tree->image, tree->profile, layer, band,
                         &tree->frame.now);
}

/* Only a result that may be resampled needs one. */
static void
add_to_sketch (DwBuilder *work, const DwBand *band)
{
  if (!work->render->product.fits_pixels)
    dw_sketch_add (&work->sketch, work->tree, band);
}

static gboolean
make_paper (DwBuilder *work, GError **error)
{
  DwBand              band = { work->area };
  g_autofree DwColor *pixels = band.pixels =
      dw_alloc (dw_band_size (&band), sizeof *pixels, error);
  g_autofree char *name =
      g_strdup_printf (_ ("Paper of %s"), _ (work->effect->title));

  if (pixels)
    work->draft->paper =
        dw_gimp_layer_new (work->tree->image.id, name, TRUE, error);
  if (!pixels || work->draft->paper == DW_NO_ITEM)
    return FALSE;

  for (size_t i = 0; i < dw_band_size (&band); i++)
    pixels[i] = (DwColor){ 0 };
  dw_render_add_paper (work->render, &band);
  dw_band_fade (&band, work->shares);
  write_band (work, work->draft->paper, &band);
  return TRUE;
}

static gboolean
make_picture (DwBuilder *work, int picture, const char *name, DwJob *job,
              GError **error)
{
  DwBand band = { work->area, NULL, picture };

  band.pixels = dw_alloc (dw_band_size (&band), sizeof (DwColor), error);

  const gboolean is_rendered =
      band.pixels && dw_render_bare_band (work->render, &band, job, error);

  if (is_rendered && picture == 0)
    work->draft->is_blank =
        dw_blank_note (work->render, &band, work->shares, work->draft->notes);

  const int layer =
      is_rendered && finish (work, &band, error)
          ? dw_draft_add_layer (work->draft, work->tree->image.id, name, error)
          : DW_NO_ITEM;

  if (layer != DW_NO_ITEM)
    {
      add_to_sketch (work, &band);
      write_band (work, layer, &band);
    }
  g_free (band.pixels);
  return layer != DW_NO_ITEM;
}

static gboolean
make_series (DwBuilder *work, GError **error)
{
  const double start = work->job->done;
  const int    count = work->render->product.n_pictures;

  for (int i = 0; i < count; i++)
    {
      g_autofree char *name =
          work->render->product.kind == DW_PRODUCT_SLICES
              ? g_strdup_printf (_ ("Slice %d"), i + 1)
              : g_strdup_printf ("%s %d " FRAME_TIMING, _ (work->effect->title),
                                 i + 1);

      if (!make_picture (work, i, name, NULL, error) ||
          !dw_builder_report (work, start, i, count, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
make_mask (DwBuilder *work, int part, GError **error)
{
  const DwImageInfo  *image = &work->tree->image;
  const GArray       *layers = work->draft->layers;
  const GeglRectangle area = work->area;
  const size_t        size = (size_t) image->width * image->height;
  DwBand              band = { area, NULL, -1 - part };
  g_autofree DwColor *pixels = band.pixels =
      dw_alloc (dw_band_size (&band), sizeof *pixels, error);
  g_autofree float *shares =
      pixels ? dw_alloc (size, sizeof *shares, error) : NULL;

  if (!shares || !dw_render_bare_band (work->render, &band, NULL, error))
    return FALSE;

  dw_band_fade (&band, work->shares);
  add_to_sketch (work, &band);
  memset (shares, 0, size * sizeof *shares);
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      shares[(size_t) y * image->width + x] = dw_band_pixel_at (&band, x, y)->a;
  dw_mask_write (work->tree, g_array_index (layers, int, layers->len - 1),
                 shares, NULL);
  return TRUE;
}

/* The selection limits only the mask, so that more can be painted in. */
static gboolean
make_part (DwBuilder *work, int part, GError **error)
{
  const DwProduct *product = &work->render->product;
  const char      *name = product->part_names ? product->part_names[part]
                                              : _ (product->parts[part]);
  DwBuilder        unlimited = *work;

  if (!(product->masked_parts >> part & 1))
    return make_picture (work, 1 + part, name, NULL, error);

  unlimited.area = dw_scene_lay (work->render->scene).window;
  unlimited.shares = NULL;

  const gboolean is_made =
      make_picture (&unlimited, 1 + part, name, NULL, error);

  work->sketch = unlimited.sketch;
  return is_made && make_mask (work, part, error);
}

/* A part may well be empty. Only an empty whole is worth a note. */
static gboolean
make_parts (DwBuilder *work, GError **error)
{
  const char *const *parts = work->render->product.parts;
  const int          count = (int) g_strv_length ((char **) parts);
  const double       start = work->job->done;

  work->draft->labels = g_new0 (char *, count + 1);
  for (int i = 0; i < count; i++)
    {
      const int part = count - 1 - i;

      work->draft->labels[i] = g_strdup (parts[part]);
      if (!make_part (work, part, error) ||
          !dw_builder_report (work, start, i, count, error))
        return FALSE;
    }
  return dw_builder_note_blank (work, error);
}

gboolean
dw_builder_make_pictures (DwBuilder *work, GError **error)
{
  const DwProduct *product = &work->render->product;

  if (product->kind != DW_PRODUCT_PICTURE)
    return make_series (work, error);
  return (product->parts && product->parts[0]
              ? make_parts (work, error)
              : make_picture (work, 0, _ (work->effect->title), work->job,
                              error)) &&
         (product->paper.a == 0.0f || make_paper (work, error));
}
