#include "config.h"

#include "core/decode.h"

#include "core/error.h"
#include "core/transfer.h"

/* Renderers mark the sky with 1e10 or so, or with the largest half float. */
#define SKY_DISTANCE 1e9
#define HALF_MAX 65504.0

/* Less than one 16-bit code, and more than a conversion's error. */
#define END_TOLERANCE 4e-6

/* The sRGB curve's steepest slope, one way and the other. */
#define DECODE_SLOPE 2.3f
#define ENCODE_SLOPE 12.92f

typedef struct
{
  DwScene       *scene;
  const DwPass  *pass;
  DwDepthReading reading;
} Decoding;

static double
depth_of_distance (const DwDepthReading *reading, double number)
{
  /* Sensors mark a missing reading with the top code, as well as with 0. */
  const gboolean is_marker =
      reading->source == DW_STORAGE_U16
          ? number > 1.0 - END_TOLERANCE
          : number >= SKY_DISTANCE || fabs (number - HALF_MAX) < 1.0;

  return is_marker || number <= 0.0 ? DW_SKY : number * reading->scale;
}

static double
depth_of_ramp (const DwDepthReading *reading, double share)
{
  if (share > 1.0 - END_TOLERANCE)
    return DW_SKY;

  /* With near=0, black must still lie in front of the camera. */
  return MAX (reading->near + share * (reading->far - reading->near),
              reading->far * 1e-6);
}

static double
depth_of_disparity (const DwDepthReading *reading, double share)
{
  if (isinf (reading->far) && share < END_TOLERANCE)
    return DW_SKY;
  return 1.0 / (1.0 / reading->far +
                share * (1.0 / reading->near - 1.0 / reading->far));
}

float
dw_depth_of_number (const DwDepthReading *reading, double number)
{
  double depth;

  if (!isfinite (number))
    return DW_SKY;
  if (reading->invert)
    number = 1.0 - number;

  if (reading->encoding == DW_DEPTH_DISTANCE)
    depth = depth_of_distance (reading, number);
  else if (reading->encoding == DW_DEPTH_LINEAR)
    depth = depth_of_ramp (reading, number * reading->scale);
  else
    depth = depth_of_disparity (reading, number * reading->scale);

  /* Effects square depths and their inverses, which must stay in range. */
  return depth > 0.0 && depth < 1e15 ? dw_max ((float) depth, 1e-15f) : DW_SKY;
}

static void
decode_rows (int start, int end, gpointer data)
{
  const Decoding *decoding = data;
  const DwPass   *pass = decoding->pass;

  for (size_t i = (size_t) start * pass->width; i < (size_t) end * pass->width;
       i++)
    decoding->scene->depth[i] =
        dw_pass_is_transparent (pass, i)
            ? DW_SKY
            : dw_depth_of_number (&decoding->reading, *dw_pass_pixel (pass, i));
}

/* The gap between the pass's numbers: `absolute` + `relative` × number. */
static void
number_step (const DwPass *pass, DwTransfer reading, float *absolute,
             float *relative)
{
  const DwStorage grid = dw_transfer_find_grid (pass, reading);
  const float     slope = reading == pass->transfer ? 1.0f : DECODE_SLOPE;
  float           stored_slope = slope;

  /* Linear integers crush the dark end, where most depth maps are. */
  if (reading == DW_TRANSFER_SRGB && pass->transfer == DW_TRANSFER_LINEAR)
    stored_slope = ENCODE_SLOPE;

  const float stored_absolute = (float) dw_storage_step (pass->storage, 0.0);
  const float grid_absolute = (float) dw_storage_step (grid, 0.0);

  *absolute = dw_max (stored_absolute * stored_slope, grid_absolute);
  *relative = dw_max (
      ((float) dw_storage_step (pass->storage, 1.0) - stored_absolute) * slope,
      (float) dw_storage_step (grid, 1.0) - grid_absolute);
}

static DwDepthStep
depth_step (const DwPass *pass, const DwDepthReading *reading)
{
  float absolute, relative;

  number_step (pass, reading->transfer, &absolute, &relative);

  /* After 1 − value, the error is that of numbers near 1. */
  if (reading->invert)
    absolute += relative;
  absolute *= (float) reading->scale;

  switch (reading->encoding)
    {
    case DW_DEPTH_DISTANCE:
      return (DwDepthStep){ absolute, relative, 0.0f };
    case DW_DEPTH_LINEAR:
      return (DwDepthStep){ absolute * (float) (reading->far - reading->near),
                            relative, 0.0f };
    default:
      return (DwDepthStep){ 0.0f, relative,
                            absolute * (float) (1.0 / reading->near -
                                                1.0 / reading->far) };
    }
}

gboolean
dw_depth_decode (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                 DwJob *job, GError **error)
{
  if (keys->empty != DW_EMPTY_SKY)
    dw_depth_fill_border (pass);

  Decoding decoding = { scene, pass, dw_depth_guess (pass, keys, scene) };
  const DwDepthReading *reading = &decoding.reading;

  scene->depth_step = depth_step (pass, reading);
  scene->far_plane =
      reading->encoding == DW_DEPTH_LINEAR ? (float) reading->far : keys->far;
  scene->depth = dw_alloc (dw_scene_size (scene), sizeof (float), error);

  return scene->depth &&
         dw_transfer_apply (pass, reading->transfer, job, error) &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, decode_rows,
                          &decoding, error);
}
