/* Results whose numbers are stored as they are. */
#include "config.h"

#include "gimp/drafting.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/tag.h"
#include "core/transfer.h"
#include "gimp/laying.h"
#include "gimp/pixels.h"

/* As Blender writes it: unlike infinity, it survives being scaled. */
#define SKY_DISTANCE 1e10f

static gboolean
check_pass (const DwImageInfo *image, const DwProduct *product,
            const DwBand *band, GError **error)
{
  const char *problem = NULL;

  if (product->needs_float && dw_storage_top_code (image->storage) > 0.0)
    problem = _ ("An integer image cannot hold these numbers, which pass 0 to "
                 "1. Choose Image ▸ Precision ▸ 32-bit floating point.");
  else if (image->is_grey && !dw_band_is_grey (band))
    problem = _ ("A grey image cannot hold the three channels of this pass. "
                 "Choose Image ▸ Mode ▸ RGB.");

  if (problem)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING, problem);
  return !problem;
}

/* With `transfer`, the numbers are found again after a change of precision. */
static gboolean
make_tag (const DwImageInfo *image, const char *text, DwSettings *tag,
          GError **error)
{
  g_autoptr (DwSettings) camera = dw_settings_new ();
  g_autoptr (DwSettings) request = dw_settings_parse (text, error);

  if (!request)
    return FALSE;

  dw_settings_set (request, "transfer", dw_pixels_transfer_name (image));
  return dw_tag_apply (request, tag, camera, error);
}

static gboolean
make_layer (DwDrafting *work, const DwBand *band, GError **error)
{
  const DwImageInfo *image = &work->stack->image;
  const char        *request = work->product->tag_request;

  if (!check_pass (image, work->product, band, error) ||
      (request && !make_tag (image, request, work->draft->tag, error)))
    return FALSE;

  const int layer =
      dw_drafting_add_layer (work, _ (work->effect->title), error);

  if (layer == DW_NO_ITEM)
    return FALSE;

  dw_band_fade (band, work->shares);
  dw_pixels_write_numbers (layer, band);
  return TRUE;
}

static int
new_matte (const DwDrafting *work, GError **error)
{
  const DwStack *stack = work->stack;
  const DwOutput output = work->product->output;
  const char    *problem = NULL;

  if (stack->edited)
    problem = _ ("A result that is edited stays a layer. For another output, "
                 "run the effect afresh.");
  else if (output == DW_OUTPUT_LAYER_MASK && !stack->color)
    problem = _ ("There is no picture to give a layer mask. Choose another "
                 "output.");
  if (problem)
    {
      g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING, problem);
      return DW_NO_ITEM;
    }

  const int matte =
      dw_gimp_matte_new (stack->image.id, output,
                         stack->color ? stack->color->info.id : DW_NO_ITEM,
                         _ (work->effect->title));

  if (matte == DW_NO_ITEM)
    g_set_error (error, DW_ERROR, DW_ERROR_SETTING,
                 _ ("“%s” has a layer mask already. Delete that, or choose "
                    "another output."),
                 stack->color ? stack->color->info.name : "");
  return matte;
}

/* Outside the selection a layer mask stays white, and a channel black. */
static gboolean
make_matte (DwDrafting *work, const DwBand *band, GError **error)
{
  const gboolean is_mask = work->product->output == DW_OUTPUT_LAYER_MASK;
  const int      matte = new_matte (work, error);

  if (matte == DW_NO_ITEM)
    return FALSE;

  const GeglRectangle place =
      is_mask ? work->stack->color->info.bounds : (GeglRectangle){ 0 };

  g_array_append_val (work->draft->layers, matte);
  work->draft->output = work->product->output;
  for (size_t i = 0;
       work->shares && i < (size_t) band->area.width * band->area.height; i++)
    band->pixels[i].r =
        dw_mix (is_mask ? 1.0f : 0.0f, band->pixels[i].r, work->shares[i]);
  return dw_pixels_write_mask (matte, &place, band, error);
}

gboolean
dw_drafting_make_numbers (DwDrafting *work, GError **error)
{
  g_autofree DwColor *pixels =
      dw_render_region (work->render, &work->area, work->job, error);
  const DwBand band = { work->area, pixels };

  return pixels && (work->product->output == DW_OUTPUT_LAYER
                        ? make_layer (work, &band, error)
                        : make_matte (work, &band, error));
}

static gboolean
is_selected (const DwDrafting *work, int x, int y)
{
  const GeglRectangle *area = &work->area;

  x -= area->x;
  y -= area->y;
  return x >= 0 && x < area->width && y >= 0 && y < area->height &&
         (!work->shares || work->shares[(size_t) y * area->width + x] >= 0.5f);
}

static float *
render_depth (const DwDrafting *work, GError **error)
{
  const DwScene    *scene = work->scene;
  g_autofree float *depth =
      dw_alloc (dw_scene_size (scene), sizeof (float), error);

  for (size_t i = 0; depth && i < dw_scene_size (scene); i++)
    depth[i] = scene->depth[i];
  if (!depth || !dw_render_depth (work->render, depth, work->job, error))
    return NULL;

  for (int y = 0; y < scene->height; y++)
    for (int x = 0; x < scene->width; x++)
      if (!is_selected (work, x, y))
        depth[dw_scene_index (scene, x, y)] =
            scene->depth[dw_scene_index (scene, x, y)];
  return g_steal_pointer (&depth);
}

/* Integers hold it as disparity, which leaves no code for the sky once it has a
 * far end; so the sky is transparent. Returns the request that tags it. */
static char *
encode_depth (const float *depth, size_t size, gboolean is_integer,
              DwColor *pixels)
{
  float near = FLT_MAX, far = 0.0f;
  char  texts[2][G_ASCII_DTOSTR_BUF_SIZE];

  for (size_t i = 0; i < size; i++)
    if (!dw_is_sky (depth[i]))
      {
        near = dw_min (near, depth[i]);
        far = dw_max (far, depth[i]);
      }
  near = far > 0.0f ? near : 1.0f;
  far = dw_max (far, 1.01f * near);

  for (size_t i = 0; i < size; i++)
    {
      const gboolean is_sky = dw_is_sky (depth[i]);
      const float    value =
          is_integer ? dw_sat ((far / depth[i] - 1.0f) / (far / near - 1.0f))
                        : dw_min (depth[i], SKY_DISTANCE);

      pixels[i] =
          (DwColor){ value, value, value, is_integer && is_sky ? 0.0f : 1.0f };
    }

  if (!is_integer)
    return g_strdup (
        "role=depth encoding=distance invert=no radial=no empty=sky");
  return g_strdup_printf (
      "role=depth encoding=inverse invert=no radial=no empty=sky near=%s "
      "far=%s",
      g_ascii_formatd (texts[0], sizeof texts[0], "%.9g", near),
      g_ascii_formatd (texts[1], sizeof texts[1], "%.9g", far));
}

gboolean
dw_drafting_make_depth (DwDrafting *work, GError **error)
{
  const DwImageInfo  *image = &work->stack->image;
  const size_t        size = dw_scene_size (work->scene);
  g_autofree float   *depth = render_depth (work, error);
  g_autofree DwColor *pixels =
      depth ? dw_alloc (size, sizeof (DwColor), error) : NULL;

  if (!pixels)
    return FALSE;

  g_autofree char *request = encode_depth (
      depth, size, dw_storage_top_code (image->storage) > 0.0, pixels);
  g_autofree char *name =
      g_strdup_printf (_ ("Depth of %s"), _ (work->effect->title));

  if (!make_tag (image, request, work->draft->depth_tag, error))
    return FALSE;

  work->draft->depth = dw_gimp_layer_new (image->id, name, TRUE, error);
  if (work->draft->depth != DW_NO_ITEM)
    dw_pixels_write_numbers (
        work->draft->depth,
        &(DwBand){ { 0, 0, image->width, image->height }, pixels });
  return work->draft->depth != DW_NO_ITEM;
}
