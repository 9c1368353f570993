/* Results that are colours. */
#include "config.h"

#include "gimp/drafting.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/transfer.h"
#include "gimp/backdrop.h"
#include "gimp/laying.h"
#include "gimp/pixels.h"
#include "gimp/stacking.h"

/* GIMP's players and exporters read this in a frame's name: 25 frames a second,
 * each a whole picture. */
#define FRAME_TIMING "(40ms) (replace)"

/* Makes the band the whole picture that the canvas is to show. */
static gboolean
bake (DwDrafting *work, DwBand *band, DwBlend blend, GError **error)
{
  const DwImageInfo *image = &work->stack->image;

  if (!work->backdrop)
    work->backdrop = dw_backdrop_read (work->stack, error);

  DwColor *canvas = work->backdrop ? dw_alloc (dw_pass_size (work->backdrop),
                                               sizeof (DwColor), error)
                                   : NULL;

  if (!canvas)
    return FALSE;

  for (size_t i = 0; i < dw_pass_size (work->backdrop); i++)
    canvas[i] = ((const DwColor *) work->backdrop->pixels)[i];
  dw_lay_on (canvas, image->width, band, work->shares, blend);
  g_free (band->pixels);
  *band = (DwBand){ { 0, 0, image->width, image->height }, canvas };
  return TRUE;
}

/* Whether the result stands for all that shows below it. */
static gboolean
may_clip (const DwDrafting *work)
{
  return !dw_stacking_is_off (work->stack->settings) ||
         !dw_backdrop_has_other_picture (work->stack);
}

static gboolean
finish_overlay (DwDrafting *work, DwBand *band, GError **error)
{
  DwBlend blend = work->product->blend;

  /* A layer that clips the canvas to its own alpha makes holes where it is
   * masked or faded, so it does that only where Normal would not serve. */
  if (blend == DW_BLEND_REPLACE &&
      (dw_band_is_opaque (band) || !may_clip (work)))
    blend = DW_BLEND_NORMAL;
  work->draft->blend = blend;

  if (blend == DW_BLEND_REPLACE && work->shares && work->stack->color)
    return bake (work, band, blend, error);

  dw_band_fade (band, work->shares);
  if (dw_storage_top_code (work->stack->image.storage) > 0.0)
    dw_band_fit_range (band, blend, work->scene);
  return TRUE;
}

/* Players and exporters ignore a layer's mode, so a frame is a whole picture.
 */
static gboolean
finish_frame (DwDrafting *work, DwBand *band, GError **error)
{
  if (!work->stack->color)
    dw_band_fade (band, work->shares);
  else if (!bake (work, band, work->product->blend, error))
    return FALSE;

  if (!dw_band_is_opaque (band))
    work->draft->blend = DW_BLEND_REPLACE;
  return TRUE;
}

static gboolean
finish (DwDrafting *work, DwBand *band, GError **error)
{
  if (work->draft->shape == DW_SHAPE_LAYER)
    return finish_overlay (work, band, error);
  if (work->draft->shape == DW_SHAPE_FRAMES)
    return finish_frame (work, band, error);

  dw_band_fade (band, work->shares);
  if (!work->shares && may_clip (work))
    work->draft->blend = work->product->blend;
  return TRUE;
}

static gboolean
make_picture (DwDrafting *work, int picture, const char *name, DwJob *job,
              GError **error)
{
  DwBand    band = { work->area, dw_render_picture (work->render, picture,
                                                    &work->area, job, error) };
  const int layer = band.pixels && finish (work, &band, error)
                        ? dw_drafting_add_layer (work, name, error)
                        : DW_NO_ITEM;

  if (layer != DW_NO_ITEM)
    dw_pixels_write_color (&work->stack->image, work->stack->profile, layer,
                           &band);
  g_free (band.pixels);
  return layer != DW_NO_ITEM;
}

static gboolean
make_series (DwDrafting *work, DwShape shape, int count, GError **error)
{
  DwJob       *job = work->job;
  const double start = job->done;

  work->draft->shape = shape;
  for (int i = 0; i < count; i++)
    {
      g_autofree char *name =
          shape == DW_SHAPE_SLICES
              ? g_strdup_printf (_ ("Slice %d"), i + 1)
              : g_strdup_printf ("%s %d " FRAME_TIMING, _ (work->effect->title),
                                 i + 1);

      if (!make_picture (work, i, name, NULL, error))
        return FALSE;
      if (job->on_progress)
        job->on_progress (start + (1.0 - start) * (i + 1) / count,
                          job->progress_data);
      if (!dw_job_continues (job, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
dw_drafting_make_pictures (DwDrafting *work, GError **error)
{
  if (work->product->n_frames > 0)
    return make_series (work, DW_SHAPE_FRAMES, work->product->n_frames, error);
  if (work->product->n_slices > 0)
    return make_series (work, DW_SHAPE_SLICES, work->product->n_slices, error);
  return make_picture (work, 0, _ (work->effect->title), work->job, error);
}
