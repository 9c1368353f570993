#include "config.h"

#include "core/decode.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/transfer.h"

#define N_SAMPLES 4096

/* A length this far from 1 no longer counts towards a reading. */
#define UNIT_TOLERANCE 0.05

/* Below this share of unit vectors, the pass is in doubt. */
#define DOUBTFUL_FIT 0.4

/* Shorter than this, a vector is the renderer's background and not a normal. */
#define MIN_LENGTH 0.05f

typedef struct
{
  DwTransfer       transfer;
  DwNormalEncoding encoding;
  double           fit; /* the share of the vectors that have unit length */
} Reading;

typedef struct
{
  DwScene      *scene;
  const DwPass *pass;
  DwVec3        gain, offset;
} Decoding;

static gboolean
is_empty (const DwPass *pass, size_t index)
{
  const float *stored = dw_pass_pixel (pass, index);

  return dw_pass_is_transparent (pass, index) ||
         !isfinite (stored[0] + stored[1] + stored[2]) ||
         (stored[0] == 0.0f && stored[1] == 0.0f && stored[2] == 0.0f);
}

static double
unit_fit (const DwScene *scene, const DwPass *pass, DwTransfer transfer,
          DwNormalEncoding encoding)
{
  double sum = 0.0;
  int    count = 0;

  for (int n = 0; n < N_SAMPLES; n++)
    {
      const size_t index = dw_scattered_index (pass->width, pass->height, n);
      double       squares = 0.0;

      if (is_empty (pass, index) || dw_is_sky (scene->depth[index]))
        continue;

      for (int c = 0; c < 3; c++)
        {
          const double number =
              dw_transfer_read (pass, transfer, dw_pass_pixel (pass, index)[c]);
          const double part =
              encoding == DW_NORMAL_SIGNED ? number : 2.0 * number - 1.0;

          squares += part * part;
        }
      sum += MAX (0.0, 1.0 - fabs (sqrt (squares) - 1.0) / UNIT_TOLERANCE);
      count++;
    }
  return count > 0 ? sum / count : 1.0;
}

/* Normals have unit length in only one reading. */
static Reading
guess_reading (const DwScene *scene, const DwPass *pass, const DwPassKeys *keys)
{
  const DwTransfer transfers[] = { pass->transfer,
                                   pass->transfer == DW_TRANSFER_SRGB
                                       ? DW_TRANSFER_LINEAR
                                       : DW_TRANSFER_SRGB };
  Reading          best = { .fit = -1.0 };

  for (size_t t = 0; t < G_N_ELEMENTS (transfers); t++)
    for (DwNormalEncoding encoding = DW_NORMAL_UNSIGNED;
         encoding <= DW_NORMAL_SIGNED; encoding++)
      {
        if ((keys->transfer != DW_AUTO &&
             keys->transfer != (int) transfers[t]) ||
            (keys->encoding != DW_AUTO && keys->encoding != (int) encoding))
          continue;

        const double fit = unit_fit (scene, pass, transfers[t], encoding);

        if (fit > best.fit + 0.02)
          best = (Reading){ transfers[t], encoding, fit };
      }
  return best;
}

static gboolean
check_reading (DwScene *scene, const DwPass *pass, const DwPassKeys *keys,
               Reading reading, GError **error)
{
  if (reading.encoding == DW_NORMAL_SIGNED &&
      dw_storage_top_code (pass->storage) > 0.0 &&
      (keys->encoding == DW_NORMAL_SIGNED || reading.fit >= DOUBTFUL_FIT / 4))
    {
      g_set_error (error, DW_ERROR, DW_ERROR_PASS,
                   _ ("“%s” holds normals from −1 to 1 as integers, so the "
                      "negative values are lost. Keep the pass in floating "
                      "point, or export it from 0 to 1."),
                   pass->name);
      return FALSE;
    }

  if (reading.fit < DOUBTFUL_FIT)
    dw_scene_note (scene,
                   _ ("“%s”: its vectors do not have unit length, so it may "
                      "not be a normal pass."),
                   pass->name);
  else if (pass->is_file && keys->transfer == DW_AUTO &&
           reading.transfer != pass->transfer)
    dw_scene_note (scene,
                   _ ("“%s”: the normals were saved with a colour curve, which "
                      "is undone."),
                   pass->name);
  return TRUE;
}

static DwVec3
decode_pixel (const Decoding *decoding, int x, int y)
{
  const size_t index = dw_scene_index (decoding->scene, x, y);
  const float *number = dw_pass_pixel (decoding->pass, index);
  const DwVec3 normal = { number[0] * decoding->gain.x + decoding->offset.x,
                          number[1] * decoding->gain.y + decoding->offset.y,
                          number[2] * decoding->gain.z + decoding->offset.z };

  if (dw_is_sky (decoding->scene->depth[index]) ||
      is_empty (decoding->pass, index) || dw_vec3_length (normal) < MIN_LENGTH)
    return dw_normal_from_depth (decoding->scene, x, y);
  return dw_vec3_normalize (normal);
}

static void
decode_rows (int start, int end, gpointer data)
{
  const Decoding *decoding = data;
  DwScene        *scene = decoding->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      scene->normal[dw_scene_index (scene, x, y)] =
          decode_pixel (decoding, x, y);
}

gboolean
dw_normal_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                  DwJob *job, GError **error)
{
  if (dw_pass_color_channels (pass) < 3)
    {
      g_set_error (error, DW_ERROR, DW_ERROR_PASS,
                   _ ("“%s” is grey, but a normal pass needs three channels. "
                      "Use an RGB image, or leave the pass out."),
                   pass->name);
      return FALSE;
    }

  const Reading  reading = guess_reading (scene, pass, keys);
  const gboolean is_signed = reading.encoding == DW_NORMAL_SIGNED;
  const DwVec3   sign = { keys->flip_x == TRUE ? -1.0f : 1.0f,
                        keys->flip_y == TRUE ? -1.0f : 1.0f,
                        keys->flip_z == TRUE ? -1.0f : 1.0f };
  Decoding decoding = { scene, pass,
                        dw_vec3_scale (sign, is_signed ? 1.0f : 2.0f),
                        dw_vec3_scale (sign, is_signed ? 0.0f : -1.0f) };

  if (!check_reading (scene, pass, keys, reading, error))
    return FALSE;

  scene->normal = dw_alloc (dw_scene_size (scene), sizeof (DwVec3), error);
  return scene->normal &&
         dw_transfer_apply (pass, reading.transfer, job, error) &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, decode_rows,
                          &decoding, error);
}
