#include "config.h"

#include "cli/output.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/tag.h"
#include "io/write.h"

/* As Blender writes it: unlike infinity, it survives being scaled. */
#define SKY_DISTANCE 1e10f

struct DwPending
{
  const DwOptions   *options;
  const DwInherited *inherited;
  DwBatch           *batch;

  /* The picture that was rendered last; the earlier ones are in the batch. */
  DwPicture picture;
  char     *path, *tag;
  DwScene  *glowing; /* the owner of the picture's glow, or NULL */

  float *depth; /* for --depth-out, or NULL */
};

static int
count_pictures (const DwProduct *product)
{
  return MAX (MAX (product->n_frames, product->n_slices), 1);
}

static gboolean
is_data (const DwProduct *product)
{
  return product->tag_request || product->is_matte;
}

gboolean
dw_output_check_product (const DwOptions *options, const DwScene *scene,
                         const DwRender *render, GError **error)
{
  const DwProduct *product = dw_render_product (render);
  const char      *problem = NULL;

  if (count_pictures (product) > 1 && !dw_output_is_numbered (options->output))
    problem =
        options->frames
            ? _ ("These settings make several pictures of each frame. Put a "
                 "second "
                 "#### in OUT for their numbers, as in -o slice.####.####.png.")
            : _ ("These settings make several pictures. Put #### in OUT for "
                 "their "
                 "numbers, as in -o frame-####.png.");
  else if (product->needs_float && !dw_output_is_exr (options->output))
    problem =
        _ ("This result has numbers beyond 0 to 1, which a PNG cannot hold. "
           "Write it to an .exr file.");
  else if (!is_data (product) && !scene->color && !options->layer_only)
    problem = _ ("There is no picture to lay the effect over. Give one with "
                 "--color FILE, or add --layer-only.");

  if (problem)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING, problem);
  return problem == NULL;
}

static void
set_number (DwSettings *settings, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  dw_settings_set (settings, key,
                   g_ascii_formatd (text, sizeof text, "%.9g", value));
}

/* A file has no image to hold the camera, so its tag does. */
static char *
make_tag (const DwPending *pending, const DwSettings *request, GError **error)
{
  g_autoptr (DwSettings) tag = dw_settings_copy (pending->inherited->camera);

  return request && dw_tag_apply (request, tag, tag, error)
             ? dw_tag_to_string (tag)
             : NULL;
}

static DwFormat
choose_format (const DwOptions *options, const DwScene *scene,
               const DwProduct *product)
{
  const gboolean follows_8_bit_color = !product->tag_request && scene->color &&
                                       scene->color_storage == DW_STORAGE_U8;

  if (dw_output_is_exr (options->output))
    return DW_FORMAT_EXR;
  if (options->bits == DW_AUTO ? follows_8_bit_color : options->bits == 8)
    return DW_FORMAT_PNG_8;
  return DW_FORMAT_PNG_16;
}

static gboolean
render_pictures (DwPending *pending, DwScene *scene, const DwRender *render,
                 GError **error)
{
  const DwOptions *options = pending->options;
  const DwProduct *product = dw_render_product (render);
  const gboolean   lies_over = !is_data (product) && !options->layer_only &&
                             product->blend != DW_BLEND_REPLACE;
  DwPicture *picture = &pending->picture;

  if (product->tag_request)
    {
      g_autoptr (DwSettings) request =
          dw_settings_parse (product->tag_request, error);

      pending->tag = make_tag (pending, request, error);
      if (!pending->tag)
        return FALSE;
    }

  *picture = (DwPicture){ choose_format (options, scene, product), scene->width,
                          scene->height, .is_data = is_data (product),
                          .tag = pending->tag };
  if (lies_over && pending->inherited->premultiplied &&
      picture->format == DW_FORMAT_EXR)
    {
      pending->glowing = dw_scene_ref (scene);
      picture->glow = scene->color;
    }

  for (int i = 0; i < count_pictures (product); i++)
    {
      if (i > 0 &&
          !dw_batch_write (pending->batch, pending->path, picture, error))
        return FALSE;

      g_free (picture->pixels);
      g_free (pending->path);
      pending->path = dw_output_picture_path (options, i);
      picture->pixels = dw_output_check_path (options, pending->path, error)
                            ? dw_render_picture (render, i, NULL, NULL, error)
                            : NULL;
      if (!picture->pixels)
        return FALSE;
      if (lies_over)
        dw_render_composite (render, NULL, picture->pixels);
    }
  return TRUE;
}

static gboolean
render_depth (DwPending *pending, const DwScene *scene, const DwRender *render,
              GError **error)
{
  const DwOptions *options = pending->options;

  if (dw_output_check_path (options, options->depth_output, error))
    pending->depth = dw_alloc (dw_scene_size (scene), sizeof (float), error);
  if (!pending->depth)
    return FALSE;

  memcpy (pending->depth, scene->depth, dw_scene_size (scene) * sizeof (float));
  return dw_render_depth (render, pending->depth, NULL, error);
}

DwPending *
dw_output_render (const DwOptions *options, DwScene *scene,
                  const DwRender *render, const DwInherited *inherited,
                  GError **error)
{
  g_autoptr (DwPending) pending = g_new (DwPending, 1);

  *pending = (DwPending){ options, inherited, dw_batch_new () };
  if (dw_output_check_product (options, scene, render, error) &&
      render_pictures (pending, scene, render, error) &&
      (!options->depth_output || render_depth (pending, scene, render, error)))
    return g_steal_pointer (&pending);
  return NULL;
}

/* Returns the request that tags the numbers. */
static DwSettings *
encode_depth (const float *depth, const DwPicture *picture)
{
  const size_t   size = (size_t) picture->width * picture->height;
  const gboolean is_float = picture->format == DW_FORMAT_EXR;
  DwSettings    *request = dw_settings_new ();
  float          near = 1e9f;

  for (size_t i = 0; i < size; i++)
    near = dw_clamp (depth[i], 1e-9f, near);

  for (size_t i = 0; i < size; i++)
    {
      float value = is_float ? SKY_DISTANCE : 0.0f;

      /* Code 0 is kept for the sky. */
      if (!dw_is_sky (depth[i]))
        value =
            is_float ? depth[i] : dw_max (near / depth[i], 1.0f / G_MAXUINT16);
      picture->pixels[i] = (DwColor){ value, value, value, 1.0f };
    }

  dw_settings_set (request, "role", "depth");
  dw_settings_set (request, "encoding", is_float ? "distance" : "inverse");
  dw_settings_set (request, "invert", "no");
  if (!is_float)
    set_number (request, "near", near);
  return request;
}

/* It takes the place of the picture, which is written by now. */
static gboolean
write_depth (DwPending *pending, GError **error)
{
  const char *path = pending->options->depth_output;
  DwPicture   picture = { dw_output_is_exr (path) ? DW_FORMAT_EXR
                                                  : DW_FORMAT_PNG_16,
                        pending->picture.width, pending->picture.height,
                        pending->picture.pixels, .is_data = TRUE };
  g_autoptr (DwSettings) request = encode_depth (pending->depth, &picture);
  g_autofree char       *tag = make_tag (pending, request, error);

  picture.tag = tag;
  return tag && dw_batch_write (pending->batch, path, &picture, error);
}

gboolean
dw_pending_write (DwPending *pending, GError **error)
{
  return dw_batch_write (pending->batch, pending->path, &pending->picture,
                         error) &&
         (!pending->depth || write_depth (pending, error)) &&
         dw_batch_commit (pending->batch, error);
}

void
dw_pending_free (DwPending *pending)
{
  dw_batch_free (pending->batch);
  g_clear_pointer (&pending->glowing, dw_scene_unref);
  g_free (pending->picture.pixels);
  g_free (pending->path);
  g_free (pending->tag);
  g_free (pending->depth);
  g_free (pending);
}
