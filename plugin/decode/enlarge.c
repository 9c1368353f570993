/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge-preserving bilinear resampling. Each new pixel takes the surface that
 * most of its four neighbours show, so that steps stay steps and nothing lies
 * between. A photo's depth goes through depth/upsample.c instead. */
#include "config.h"

#include "decode/enlarge.h"

#include <string.h>

#include "core/scene/geometry.h"
#include "decode/depth/reading.h"

/* Depths within this share of each other belong to one surface. Unlike a step
 * between neighbours, they are first extrapolated to the same point. */
#define SAME_SURFACE 0.02f

/* Numbers from 0 to 1 that differ by more than this are not blended: for
 * unsigned normals, a crease of about 17°. */
#define SAME_NUMBER 0.15f

/* Shapes may differ by this share where the sides were rounded to whole pixels,
 * and by this where they are multiples of an estimator's tile. 16:9 and 16:10
 * differ by more. */
#define PIXEL_STRETCH 0.02
#define TILE_STRETCH 0.1

/* In pixels: no estimator works on a shorter side. */
#define LEAST_ESTIMATE 128

/* A map that is more times larger than this belongs to another picture. */
#define MOST_REDUCTION 8

/* One of the four old pixels round a new one. */
typedef struct
{
  int   x, y;
  float dx, dy; /* from its centre to the new pixel's */
  float weight;
} Tap;

typedef struct
{
  int   at[2];
  float offset[2], weight[2];
} Pair;

/* A tap's surface, extrapolated to the new pixel. */
typedef struct
{
  gboolean is_sky;
  float    nearness, tolerance;
} Surface;

/* Of a scene's depth, or else of a pass. */
typedef struct
{
  const DwScene *scene;
  const DwPass  *pass;
  gboolean       blend;
  DwPass        *to;
} Enlarging;

/* The two old rows or columns round a new one. */
static inline Pair
find_pair (DwAxis axis, int n, int count)
{
  const double place = dw_axis_place (axis, n + 0.5) - 0.5;
  const double first = floor (place);
  Pair         pair;

  for (int i = 0; i < 2; i++)
    {
      pair.at[i] = CLAMP ((int) first + i, 0, count - 1);
      pair.offset[i] = (float) (place - pair.at[i]);
      pair.weight[i] = (float) (1.0 - fabs (place - first - i));
    }
  return pair;
}

static inline void
find_taps (const Pair *columns, const Pair *rows, Tap taps[4])
{
  for (int i = 0; i < 4; i++)
    taps[i] = (Tap){ columns->at[i % 2], rows->at[i / 2],
                     columns->offset[i % 2], rows->offset[i / 2],
                     columns->weight[i % 2] * rows->weight[i / 2] };
}

static Surface
extrapolate (const DwScene *scene, const Tap *tap)
{
  const float z = scene->depth[dw_scene_index (scene, tap->x, tap->y)];

  if (dw_is_sky (z))
    return (Surface){ .is_sky = TRUE };

  const float own = dw_scene_nearness (scene, z);
  const float right = dw_depth_gentle_slope (scene, tap->x, tap->y, 1, 0);
  const float down = dw_depth_gentle_slope (scene, tap->x, tap->y, 0, 1);
  const float slack =
      dw_max (SAME_SURFACE * z, 2 * dw_scene_depth_step (scene, z));

  return (Surface){ FALSE, own + right * tap->dx + down * tap->dy,
                    slack * dw_scene_nearness_per_unit (scene, own) +
                        fabsf (right) + fabsf (down) };
}

static gboolean
is_same_surface (const Surface *a, const Surface *b)
{
  return a->is_sky == b->is_sky &&
         fabsf (a->nearness - b->nearness) <= (a->tolerance + b->tolerance) / 2;
}

static float
depth_between (const DwScene *scene, const Tap taps[4])
{
  Surface surfaces[4];
  float   most = 0.0f, depth = DW_SKY;

  for (int i = 0; i < 4; i++)
    surfaces[i] = extrapolate (scene, &taps[i]);

  for (int i = 0; i < 4 && most < 0.5f; i++)
    {
      float weight = 0.0f, sum = 0.0f;

      for (int j = 0; j < 4; j++)
        if (is_same_surface (&surfaces[i], &surfaces[j]))
          {
            weight += taps[j].weight;
            sum += taps[j].weight * surfaces[j].nearness;
          }
      if (weight <= most)
        continue;

      const float own =
          scene->depth[dw_scene_index (scene, taps[i].x, taps[i].y)];
      const float blend = dw_scene_depth_of_nearness (scene, sum / weight);

      most = weight;
      depth = !surfaces[i].is_sky && blend > DW_MIN_DEPTH && blend < 4.0f * own
                  ? blend
                  : own;
    }
  return depth;
}

static const float *
pixel_of (const DwPass *pass, const Tap *tap)
{
  return dw_pass_pixel (pass, (size_t) tap->y * pass->width + tap->x);
}

static void
pixel_between (const Enlarging *enlarging, const Tap taps[4], float *pixel)
{
  const DwPass *from = enlarging->pass;
  const Tap    *nearest = taps;

  for (int i = 1; i < 4; i++)
    nearest = taps[i].weight > nearest->weight ? &taps[i] : nearest;

  const float *own = pixel_of (from, nearest);

  for (int c = 0; c < from->channels; c++)
    pixel[c] = own[c];

  for (int i = 0; i < 4 && enlarging->blend; i++)
    {
      const float *other = pixel_of (from, &taps[i]);
      gboolean     is_alike = TRUE;

      for (int c = 0; c < dw_pass_color_channels (from); c++)
        is_alike &= fabsf (other[c] - own[c]) < SAME_NUMBER;
      for (int c = 0; c < dw_pass_color_channels (from) && is_alike; c++)
        pixel[c] += taps[i].weight * (other[c] - own[c]);
    }
}

/* Marks the old columns that are the same in both rows, and in the next column.
 * Most of a matte is. */
static void
find_flats (const DwPass *pass, const Pair *rows, guint8 *flats)
{
  const size_t channels = pass->channels, width = pass->width;
  const float *upper = dw_pass_pixel (pass, rows->at[0] * width);
  const float *lower = dw_pass_pixel (pass, rows->at[1] * width);

  memset (flats, TRUE, width);
  for (size_t c = 0; c < channels; c++)
    for (size_t x = 0; x + 1 < width; x++)
      {
        const size_t i = x * channels + c;

        flats[x] &= (upper[i] == lower[i]) & (upper[i] == upper[i + channels]) &
                    (upper[i] == lower[i + channels]);
      }
  flats[width - 1] = FALSE;
}

static void
enlarge_rows (int start, int end, gpointer data)
{
  const Enlarging *enlarging = data;
  const DwScene   *scene = enlarging->scene;
  const DwPass    *pass = enlarging->pass, *to = enlarging->to;
  const int        width = scene ? scene->width : pass->width;
  const int        height = scene ? scene->height : pass->height;
  const size_t     channels = to->channels;
  const DwBox      own = scene ? dw_scene_frame (scene) : dw_pass_frame (pass);
  const DwAxis     across = dw_axis_across (dw_pass_frame (to), own);
  const DwAxis     down = dw_axis_down (dw_pass_frame (to), own);
  g_autofree Pair *columns = g_new (Pair, to->width);
  g_autofree guint8 *flats = g_new0 (guint8, width);
  float             *pixel = to->pixels + (size_t) start * to->width * channels;
  Tap                taps[4];

  for (int x = 0; x < to->width; x++)
    columns[x] = find_pair (across, x, width);
  for (int y = start; y < end; y++)
    {
      const Pair   rows = find_pair (down, y, height);
      const float *upper =
          scene ? NULL : dw_pass_pixel (pass, (size_t) rows.at[0] * width);

      if (upper)
        find_flats (pass, &rows, flats);
      for (int x = 0; x < to->width; x++, pixel += channels)
        {
          const size_t left = columns[x].at[0];

          if (upper && flats[left])
            {
              pixel[0] = upper[left * channels];
              for (size_t c = 1; c < channels; c++)
                pixel[c] = upper[left * channels + c];
              continue;
            }
          find_taps (&columns[x], &rows, taps);
          if (scene)
            *pixel = depth_between (scene, taps);
          else
            pixel_between (enlarging, taps, pixel);
        }
    }
}

gboolean
dw_depth_resample (const DwScene *scene, DwPass *to, DwJob *job, GError **error)
{
  return dw_parallel_for (job, to->height, DW_BAND_ROWS, enlarge_rows,
                          &(Enlarging){ .scene = scene, .to = to }, error);
}

gboolean
dw_pass_resize (DwPass *pass, int width, int height, DwInsets frame,
                gboolean blend, DwJob *job, GError **error)
{
  g_autoptr (DwPass) large =
      dw_pass_new (pass->name, width, height, pass->channels, error);
  Enlarging enlarging = { NULL, pass, blend, large };

  if (large)
    large->frame = frame;
  if (!large || !dw_parallel_for (job, height, DW_BAND_ROWS, enlarge_rows,
                                  &enlarging, error))
    return FALSE;

  g_free (pass->pixels);
  pass->pixels = g_steal_pointer (&large->pixels);
  pass->width = width;
  pass->height = height;
  pass->frame = frame;
  return TRUE;
}

/* The largest tile that an estimator may have rounded both sides to; else 0. */
static int
tile_of (int width, int height)
{
  static const int tiles[] = { 64, 32, 16, 14, 8 };

  for (size_t i = 0; i < G_N_ELEMENTS (tiles); i++)
    if (width % tiles[i] == 0 && height % tiles[i] == 0 &&
        MIN (width, height) >= LEAST_ESTIMATE)
      return tiles[i];
  return 0;
}

gboolean
dw_fits_picture (int own_width, int own_height, int width, int height)
{
  if (own_width <= 0 || own_height <= 0 || own_height / MOST_REDUCTION > height)
    return FALSE;

  const double stretch =
      fabs ((double) width / own_width * own_height / height - 1.0);
  const double tile = tile_of (own_width, own_height);

  if (stretch <= MIN (tile / MIN (own_width, own_height), TILE_STRETCH))
    return TRUE;

  /* A pass that shares one side with the picture was cropped, not scaled. */
  return (gint64) (own_width - width) * (own_height - height) > 0 &&
         stretch <= PIXEL_STRETCH;
}

gboolean
dw_frame_fits (DwBox own, DwBox picture)
{
  return dw_fits_picture ((int) lround (own.width), (int) lround (own.height),
                          (int) lround (picture.width),
                          (int) lround (picture.height));
}

gboolean
dw_is_enlargement (int own_width, int own_height, int width, int height)
{
  return own_width <= width && own_height <= height &&
         (own_width < width || own_height < height) &&
         dw_fits_picture (own_width, own_height, width, height);
}
