/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Screen-space planar reflection: each pixel above the plane is drawn where its
 * mirror image lies, as in Cichocki, "Optimized Pixel-Projected Reflections for
 * Planar Reflectors", 2017. Unlike a march along each reflected ray (SSR), that
 * takes one step, and misses nothing thin. Holes are inpainted along their
 * rows. */
#include "config.h"

#include "effects/water/mirror.h"

#include "core/memory.h"
#include "effects/common/colors.h"

/* The reflection's size: a little over 1920×1080. Ripples hide finer detail. */
#define MAX_PIXELS 2.2e6

/* Depths that mark a pixel as not yet drawn, and as made up. */
#define EMPTY INFINITY
#define FILLED 1e30f

/* Shares of the picture: the margin over which the reflection of its top fades
 * out, the longest hole to be filled from its sides, and the longest span that
 * one pixel's image may be stretched over. */
#define FADE 0.18f
#define MAX_HOLE 0.25f
#define MAX_STRETCH 0.02f

/* This smear, a share of the height, hides the streaks of filled holes. */
#define FILL_SMEAR 0.03f

/* Images within this share of each other's depth are of one surface. */
#define SAME_SURFACE 0.1f

typedef struct
{
  DwMirror      *mirror;
  const DwScene *scene;
  DwGround       plane;
  float          smear;
  DwColor        beyond; /* what lies above the picture */
} Mirroring;

/* In the mirror's pixels. */
typedef struct
{
  float x, y, depth;
} Image;

/* The alpha may hold a depth, which is not mixed. */
static DwColor
mix (DwColor from, DwColor to, float share)
{
  return dw_with_alpha (dw_color_mix (from, to, share), to.a);
}

/* The depth is NaN if the pixel is under the plane or has no image in view. */
static Image
image_of (const Mirroring *work, int x, int y)
{
  const DwScene *scene = work->scene;
  const float    z = scene->depth[dw_scene_index (scene, x, y)];
  const gboolean is_flat = scene->camera.projection != DW_PERSPECTIVE;
  const DwVec3   point = dw_pixel_point (scene, x, y, dw_is_sky (z) ? 1.0f : z);
  const float    height = dw_vec3_dot (point, work->plane.up) -
                       (dw_is_sky (z) ? 0.0f : work->plane.level);
  const DwVec3 image =
      dw_vec3_sub (point, dw_vec3_scale (work->plane.up, 2.0f * height));

  if (height < 0.0f || (is_flat ? dw_is_sky (z) : image.z >= 0.0f))
    return (Image){ NAN, NAN, NAN };

  const DwPoint spot = dw_camera_project (&scene->camera, image);
  const float   stride = (float) work->mirror->stride;

  return (Image){ spot.x / stride, spot.y / stride,
                  dw_is_sky (z) ? FLT_MAX : -image.z };
}

/* The mean colour along the top of the picture, where that is above the water.
 * Open sky counts most. */
static DwColor
color_beyond (const Mirroring *work, DwColor sky)
{
  const DwScene *scene = work->scene;
  DwColor        mean = sky;
  float          weights = 0.0f;

  for (int n = 0; n < 1024; n++)
    {
      const int     x = (2 * (n % 128) + 1) * scene->width / 256;
      const int     y = n / 128 * scene->height / 64;
      const DwColor color = scene->color[dw_scene_index (scene, x, y)];
      const float   depth = image_of (work, x, y).depth;
      const float   weight = depth == FLT_MAX ? 10.0f : 1.0f;

      weights += weight;
      mean = mix (mean, isnan (depth) ? sky : mix (sky, color, color.a),
                  weight / weights);
    }
  return mean;
}

/* Fills the column at the image's x from its y to `other_y`. */
static void
draw_span (DwMirror *mirror, Image image, float other_y, DwColor color)
{
  if (!(image.x >= 0.0f && image.x < (float) mirror->width))
    return;

  const float bottom = (float) mirror->height;
  const int   first = (int) dw_clamp (dw_min (image.y, other_y), 0.0f, bottom);
  const int   end =
      (int) dw_clamp (dw_max (image.y, other_y) + 1.0f, 0.0f, bottom);

  color.a = image.depth;
  for (int y = first; y < end; y++)
    {
      DwColor *pixel =
          mirror->pixels + (size_t) y * mirror->width + (int) image.x;

      if (color.a < pixel->a)
        *pixel = color;
    }
}

/* `above` holds the images of the row before. A surface's images are joined
 * up, lest what lies behind it show through. */
static void
draw_row (const Mirroring *work, int row, Image *above)
{
  const DwScene *scene = work->scene;
  DwMirror      *mirror = work->mirror;
  const int      y =
      MIN (row * mirror->stride + mirror->stride / 2, scene->height - 1);
  const float shown =
      dw_smoothstep ((float) y / (FADE * (float) scene->height));
  Image left = { NAN, NAN, NAN };

  for (int column = 0; column < mirror->width; column++)
    {
      const int x =
          MIN (column * mirror->stride + mirror->stride / 2, scene->width - 1);
      const Image image = image_of (work, x, y), last = above[column];

      if (!isnan (image.depth))
        {
          const DwColor  own = scene->color[dw_scene_index (scene, x, y)];
          const DwColor  color = mix (work->beyond, own, own.a * shown);
          const gboolean joins =
              fabsf (last.depth - image.depth) <
                  SAME_SURFACE * fabsf (image.depth) &&
              fabsf (last.y - image.y) <
                  2.0f + MAX_STRETCH * (float) mirror->height;
          const float end = joins && fabsf (last.y - image.y) > 1.0f
                                ? last.y + copysignf (1.0f, image.y - last.y)
                                : image.y;

          draw_span (mirror, image, end, color);

          /* Ripples at the waterline reach a little way above it. */
          const float drop = fabsf (image.y - (float) row);

          if (drop < MAX_STRETCH * (float) mirror->height)
            draw_span (mirror,
                       (Image){ (float) column, (float) row, image.depth },
                       (float) row + (drop < 3.0f ? 2.0f : 0.0f), color);
          if (floorf (image.x) - floorf (left.x) == 2.0f)
            draw_span (mirror, (Image){ image.x - 1.0f, image.y, image.depth },
                       end, color);
        }
      left = above[column] = image;
    }
}

/* The pixels next to a hole are tinged by the thing that made it. This is the
 * first beyond them, going one `way` from x, which may be −1. */
static int
clean_pixel (const DwColor *row, int width, int x, int way)
{
  for (int n = 0; n < 2 + width / 500; n++)
    if (x >= 0 && x + way >= 0 && x + way < width && row[x + way].a != EMPTY &&
        row[x + way].a > 0.9f * row[x].a)
      x += way;
  return x;
}

/* A hole is something that a nearer thing hid, so its farther side fills it. */
static void
fill_rows (int start, int end, gpointer data)
{
  const Mirroring *work = data;
  const int        width = work->mirror->width;
  const DwColor    beyond = work->beyond;

  for (int y = start; y < end; y++)
    {
      DwColor *row = work->mirror->pixels + (size_t) y * width;

      for (int first = 0, stop = 0; first < width; first = stop + 1)
        {
          for (stop = first; stop < width && row[stop].a == EMPTY;)
            stop++;
          if (stop == first)
            continue;

          const gboolean rightwards =
              stop < width && (first == 0 || row[stop].a > row[first - 1].a);
          const int   side = rightwards ? clean_pixel (row, width, stop, 1)
                                        : clean_pixel (row, width, first - 1, -1);
          const float length = (float) (stop - first) / (float) width;
          DwColor     fill = side < 0 ? beyond
                                      : mix (beyond, row[side],
                                             dw_sat (1.0f - length / MAX_HOLE));

          fill.a = FILLED;
          for (int x = MIN (first, side + 1); x < MAX (stop, side); x++)
            row[x] = fill;
        }
    }
}

/* Ripples too fine to see smear a reflection up and down. */
static void
smear_columns (int start, int end, gpointer data)
{
  const Mirroring *work = data;
  const DwMirror  *mirror = work->mirror;
  const float      length = work->smear * (float) mirror->height;
  const float      fresh = 1.0f / (1.0f + length);
  const float      fresh_fill =
      1.0f / (1.0f + length + FILL_SMEAR * (float) mirror->height);

  for (int way = 1; way >= -1; way -= 2)
    for (int n = 1; n < mirror->height; n++)
      {
        const int      y = way > 0 ? n : mirror->height - 1 - n;
        DwColor       *row = mirror->pixels + (size_t) y * mirror->width;
        const DwColor *last = row - (ptrdiff_t) way * mirror->width;

        for (int x = start; x < end; x++)
          row[x] = mix (last[x], row[x],
                        row[x].a == FILLED && last[x].a == FILLED ? fresh_fill
                                                                  : fresh);
      }
}

gboolean
dw_mirror_init (DwMirror *mirror, const DwScene *scene, DwGround plane,
                DwColor sky, float smear, DwJob *job, GError **error)
{
  const int stride =
      (int) ceil (sqrt ((double) dw_scene_size (scene) / MAX_PIXELS));
  const int    width = (scene->width + stride - 1) / stride;
  const int    height = (scene->height + stride - 1) / stride;
  const size_t size = (size_t) width * height;
  Mirroring    work = { mirror, scene, plane, smear, sky };

  *mirror = (DwMirror){ width, height, stride,
                        dw_alloc (size, sizeof (DwColor), error) };
  if (!mirror->pixels)
    return FALSE;

  g_autofree Image *above = g_new (Image, width);

  for (int x = 0; x < width; x++)
    above[x] = (Image){ NAN, NAN, NAN };
  for (size_t i = 0; i < size; i++)
    mirror->pixels[i].a = EMPTY;

  work.beyond = color_beyond (&work, sky);
  for (int row = 0; row < height; row++)
    draw_row (&work, row, above);

  dw_job_aim (job, 0.55);
  if (!dw_parallel_for (job, height, DW_BAND_ROWS, fill_rows, &work, error))
    return FALSE;

  dw_job_aim (job, 0.6);
  return dw_parallel_for (job, width, 256, smear_columns, &work, error);
}

DwColor
dw_mirror_color (const DwMirror *mirror, float x, float y)
{
  const float stride = (float) mirror->stride;

  x = dw_clamp (x / stride - 0.5f, 0.0f, (float) mirror->width - 1.0f);
  y = dw_clamp (y / stride - 0.5f, 0.0f, (float) mirror->height - 1.0f);

  const int      column = (int) x, row = (int) y;
  const int      right = column + 1 < mirror->width;
  const DwColor *top = mirror->pixels + (size_t) row * mirror->width + column;
  const DwColor *bottom = row + 1 < mirror->height ? top + mirror->width : top;

  return mix (mix (top[0], top[right], x - (float) column),
              mix (bottom[0], bottom[right], x - (float) column),
              y - (float) row);
}

float
dw_mirror_depth (const DwMirror *mirror, float x, float y)
{
  const int column = MIN ((int) x / mirror->stride, mirror->width - 1);
  const int row = MIN ((int) y / mirror->stride, mirror->height - 1);

  return mirror->pixels[(size_t) row * mirror->width + column].a;
}
