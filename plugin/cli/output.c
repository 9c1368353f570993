#include "config.h"

#include "cli/output.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <string.h>

#include "core/error.h"
#include "core/tag.h"
#include "io/write.h"

#define FRAME_MARK "####"

/* As Blender writes it: unlike infinity, it survives being scaled. */
#define SKY_DISTANCE 1e10f

typedef struct
{
  const DwOptions   *options;
  const DwScene     *scene;
  const DwRender    *render;
  const DwProduct   *product;
  const DwInherited *inherited;
  DwBatch           *batch;
} Output;

static gboolean
has_extension (const char *path, const char *extension)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, extension);
}

static gboolean
is_same_file (const char *a, const char *b)
{
  if (!a || !b)
    return FALSE;

  g_autofree char *whole_a = g_canonicalize_filename (a, NULL);
  g_autofree char *whole_b = g_canonicalize_filename (b, NULL);
  GStatBuf         first, second;

  if (g_stat (a, &first) != 0 || g_stat (b, &second) != 0)
    return g_str_equal (whole_a, whole_b);
  return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* In the file's name, and not a folder's. */
static const char *
find_frame_mark (const char *path)
{
  const char *slash = strrchr (path, G_DIR_SEPARATOR);

  return strstr (slash ? slash : path, FRAME_MARK);
}

static char *
number_path (const char *path, int number)
{
  const char *mark = find_frame_mark (path);

  if (!mark)
    return g_strdup (path);

  const int digits = (int) strspn (mark, "#");

  return g_strdup_printf ("%.*s%0*d%s", (int) (mark - path), path, digits,
                          number, mark + digits);
}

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

static gboolean
refuse_if (const char *problem, GError **error)
{
  if (problem)
    g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING, problem);
  return problem == NULL;
}

static const char *
find_flag_problem (const DwOptions *options)
{
  const gboolean has_bits = options->bits != DW_AUTO;

  if (!options->output)
    return _ ("Name the file to write with -o OUT.");
  if (has_bits && has_extension (options->output, ".exr"))
    return _ ("--bits is for PNG. An EXR is always 32-bit float.");
  if (has_bits && options->bits != 8 && options->bits != 16)
    return _ ("--bits must be 8 or 16.");
  if (is_same_file (options->output, options->depth_output))
    return _ ("-o and --depth-out must name different files.");
  return NULL;
}

static const char *
find_product_problem (const Output *output)
{
  const DwOptions *options = output->options;
  const DwProduct *product = output->product;

  if (count_pictures (product) > 1 && !find_frame_mark (options->output))
    return _ ("These settings make several pictures. Put #### in OUT for their "
              "numbers, as in -o frame-####.png.");
  if (product->needs_float && !has_extension (options->output, ".exr"))
    return _ ("This result has numbers beyond 0 to 1, which a PNG cannot hold. "
              "Write it to an .exr file.");
  if (!is_data (product) && !output->scene->color && !options->layer_only)
    return _ ("There is no picture to lay the effect over. Give one with "
              "--color FILE, or add --layer-only.");
  return NULL;
}

static gboolean
check_path (const DwOptions *options, const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (!has_extension (path, ".png") && !has_extension (path, ".exr"))
    {
      g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                   _ ("The output “%s” must end in .png or .exr."), name);
      return FALSE;
    }

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (is_same_file (options->files[role], path) ||
        is_same_file (options->passes, path))
      {
        g_set_error (error, DW_ERROR, DW_ERROR_FILE,
                     _ ("The output “%s” is also the --%s file. Choose another "
                        "name, so that the source is kept."),
                     name,
                     is_same_file (options->passes, path)
                         ? "passes"
                         : dw_role_name (role));
        return FALSE;
      }
  return dw_file_check_writable (path, error);
}

gboolean
dw_output_check (const DwOptions *options, GError **error)
{
  return refuse_if (find_flag_problem (options), error) &&
         check_path (options, options->output, error) &&
         (!options->depth_output ||
          check_path (options, options->depth_output, error));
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
make_tag (const Output *output, const DwSettings *request, GError **error)
{
  g_autoptr (DwSettings) tag = dw_settings_copy (output->inherited->camera);

  return request && dw_tag_apply (request, tag, tag, error)
             ? dw_tag_to_string (tag)
             : NULL;
}

static DwFormat
choose_format (const Output *output)
{
  const DwOptions *options = output->options;
  const gboolean   follows_8_bit_color =
      !output->product->tag_request && output->scene->color &&
      output->scene->color_storage == DW_STORAGE_U8;

  if (has_extension (options->output, ".exr"))
    return DW_FORMAT_EXR;
  if (options->bits == DW_AUTO ? follows_8_bit_color : options->bits == 8)
    return DW_FORMAT_PNG_8;
  return DW_FORMAT_PNG_16;
}

static gboolean
write_pictures (const Output *output, GError **error)
{
  const DwScene   *scene = output->scene;
  const DwProduct *product = output->product;
  const gboolean   lies_over = !is_data (product) &&
                             !output->options->layer_only &&
                             product->blend != DW_BLEND_REPLACE;
  g_autofree char *tag = NULL;

  if (product->tag_request)
    {
      g_autoptr (DwSettings) request =
          dw_settings_parse (product->tag_request, error);

      tag = make_tag (output, request, error);
      if (!tag)
        return FALSE;
    }

  for (int i = 0; i < count_pictures (product); i++)
    {
      g_autofree char    *path = number_path (output->options->output, i + 1);
      g_autofree DwColor *pixels =
          check_path (output->options, path, error)
              ? dw_render_picture (output->render, i, NULL, NULL, error)
              : NULL;
      const DwPicture picture = { choose_format (output),
                                  scene->width,
                                  scene->height,
                                  pixels,
                                  is_data (product),
                                  tag,
                                  lies_over && output->inherited->premultiplied
                                      ? scene->color
                                      : NULL };

      if (pixels && lies_over)
        dw_render_composite (output->render, NULL, pixels);
      if (!pixels || !dw_batch_write (output->batch, path, &picture, error))
        return FALSE;
    }
  return TRUE;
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

static gboolean
write_depth (const Output *output, GError **error)
{
  const DwScene      *scene = output->scene;
  const char         *path = output->options->depth_output;
  const size_t        size = dw_scene_size (scene);
  g_autofree float   *depth = dw_alloc (size, sizeof (float), error);
  g_autofree DwColor *pixels =
      depth ? dw_alloc (size, sizeof (DwColor), error) : NULL;
  DwPicture picture = { has_extension (path, ".exr") ? DW_FORMAT_EXR
                                                     : DW_FORMAT_PNG_16,
                        scene->width, scene->height, .pixels = pixels,
                        .is_data = TRUE };

  if (!pixels)
    return FALSE;

  memcpy (depth, scene->depth, size * sizeof (float));
  if (!dw_render_depth (output->render, depth, NULL, error))
    return FALSE;

  g_autoptr (DwSettings) request = encode_depth (depth, &picture);
  g_autofree char       *tag = make_tag (output, request, error);

  picture.tag = tag;
  return tag && dw_batch_write (output->batch, path, &picture, error);
}

gboolean
dw_output_write (const DwOptions *options, const DwScene *scene,
                 const DwRender *render, const DwInherited *inherited,
                 GError **error)
{
  g_autoptr (DwBatch) batch = dw_batch_new ();
  const Output output = { options,   scene, render, dw_render_product (render),
                          inherited, batch };

  return refuse_if (find_product_problem (&output), error) &&
         write_pictures (&output, error) &&
         (!options->depth_output || write_depth (&output, error)) &&
         dw_batch_commit (batch, error);
}
