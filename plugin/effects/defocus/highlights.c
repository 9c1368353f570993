/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/highlights.h"

#include "effects/defocus/sprites.h"

/* A level that no clipped picture has, even after a colour conversion. */
#define ABOVE_WHITE 1.25f

/* The boost fades in between these radii, in full-size pixels. */
#define BOOST_FROM 1.0f
#define BOOST_TO 6.0f

#define CLIPPED 0.98f  /* linear light; white, less some noise */
#define CROWD 3        /* bright samples in the ring that end the boost */
#define CORE_GAIN 1.2f /* how much brighter than its rim a light's core is */

/* Light above white and SURROUND_GAIN times the ring's mean goes into a sprite,
 * if the pixel has SPRITE_GAIN times that much: sprites are slow. */
#define SURROUND_GAIN 3.0f
#define SPRITE_GAIN 1.5f

/* Shares of the way from the threshold to white, over which a pixel's green or
 * blue comes to count as clipped. White cloth and teeth stay below, and sunlit
 * skin clips in red alone. */
#define CLIPPED_FROM 0.5f
#define CLIPPED_TO 0.8f

#define OUTSKIRTS 0.6f   /* of the threshold: where a bright thing ends */
#define SAME_THING 0.25f /* of its radius: what differs more lies elsewhere */

/* The share of a pixel that the subject covers, which ends the boost. */
#define SUBJECT_COVER 0.05f

#define N_RAYS 8 /* directions: the axes and the diagonals */

static const float rays[N_RAYS][2] = {
  { 0.92f, 0.38f },   { 0.38f, 0.92f },   { -0.38f, 0.92f }, { -0.92f, 0.38f },
  { -0.92f, -0.38f }, { -0.38f, -0.92f }, { 0.38f, -0.92f }, { 0.92f, -0.38f },
};

static DwColor
premultiplied_at (const DwScene *scene, int x, int y)
{
  const DwColor c = scene->color[dw_scene_clamped_index (scene, x, y)];

  return dw_scale_rgb (c, c.a);
}

static DwColor
along_ray (const DwScene *scene, int x, int y, int ray, float distance)
{
  return premultiplied_at (scene, x + (int) (distance * rays[ray][0]),
                           y + (int) (distance * rays[ray][1]));
}

/* 1 for a small light among darker things, and 0 inside or at the edge of
 * something large and white, which is seldom brighter than it looks. */
static float
isolation (const DwColor *ring, float threshold)
{
  float bright = 0.0f;

  for (int ray = 0; ray < N_RAYS; ray++)
    bright += dw_sat (2.0f * dw_highlight_level (ring[ray]) / threshold - 1);

  const float alone = dw_sat (1.0f - bright / CROWD);

  return alone * alone;
}

/* Whether a photo's sharp subject has a part in a pixel, whatever the pixel's
 * own depth says. */
static gboolean
is_subject (const DwCocMap *coc, int x, int y)
{
  const DwScene       *scene = coc->scene;
  const DwBorderPixel *border =
      dw_scene_border_at (scene, dw_scene_clamped_index (scene, x, y));

  return border && border->coverage > SUBJECT_COVER &&
         fabsf (dw_lens_radius (&coc->blur->lens, border->near_depth)) <
             BOOST_TO * scene->scale;
}

/* Pixels for which the brightness goes on along an axis, up to `most`. The walk
 * steps aside where that is brighter, and so follows a streak at any angle.
 * What runs on into the subject is its lit edge, and has no end. */
static int
walk (const DwCocMap *coc, int x, int y, int dx, int dy, float least, int most)
{
  const float radius = dw_coc_radius (coc, x, y);

  for (int distance = 0; distance < most; distance++)
    {
      float best = least;
      int   turn = G_MAXINT;

      x += dx;
      y += dy;
      for (int i = 0; i < 3; i++)
        {
          const int   aside = i == 2 ? -1 : i;
          const int   to_x = x + aside * dy, to_y = y + aside * dx;
          const float level =
              dw_highlight_level (premultiplied_at (coc->scene, to_x, to_y));

          if (level > best && fabsf (dw_coc_radius (coc, to_x, to_y) - radius) <
                                  SAME_THING * fabsf (radius))
            {
              best = level;
              turn = aside;
            }
        }
      if (is_subject (coc, x, y) &&
          dw_highlight_level (premultiplied_at (coc->scene, x, y)) > least)
        return most;
      if (turn == G_MAXINT)
        return distance;
      x += turn * dy;
      y += turn * dx;
    }
  return most;
}

/* 1 for a spot that opens into a disc. 0 for a streak that slips through the
 * ring, as a lit arm or a cup's rim does, and for what is wider than its blur.
 */
static float
compactness (const DwCocMap *coc, int x, int y, float size)
{
  const float longest =
      dw_min (2 * size, 4 * fabsf (dw_coc_radius (coc, x, y)));
  const float least = OUTSKIRTS * coc->blur->highlight_threshold;
  const int   most = (int) longest;
  int         length = 0;

  for (int dx = 0; dx <= 1 && length < most; dx++)
    length = MAX (length, walk (coc, x, y, dx, 1 - dx, least, most) +
                              walk (coc, x, y, -dx, dx - 1, least, most));
  return dw_sat (2.0f * (most - length) / dw_max (longest, 1.0f));
}

/* A clipped light is white, but its rim still has its colour. */
static DwColor
hue_of_rim (const DwScene *scene, int x, int y, const DwColor *ring, float size)
{
  DwColor hue = dw_scale_rgb (premultiplied_at (scene, x, y), 0.1f);

  for (int ray = 0; ray < N_RAYS; ray++)
    for (int distance = 1; distance < size; distance += 1 + distance / 16)
      {
        const DwColor rim = along_ray (scene, x, y, ray, distance);

        if (dw_max_rgb (rim) >= CLIPPED)
          continue;
        hue.r += dw_max (rim.r - ring[ray].r, 0.0f);
        hue.g += dw_max (rim.g - ring[ray].g, 0.0f);
        hue.b += dw_max (rim.b - ring[ray].b, 0.0f);
        break;
      }
  return dw_scale_rgb (hue, 1.0f / dw_max (dw_highlight_level (hue), 1e-6f));
}

/* A light's smooth rim may have the depth of what is beside it. */
static float
radius_of_core (const DwCocMap *coc, int x, int y)
{
  const DwScene *scene = coc->scene;
  float          brightest =
      CORE_GAIN * dw_highlight_level (premultiplied_at (scene, x, y));
  float radius = dw_coc_radius (coc, x, y);

  for (int j = y - 1; j <= y + 1; j++)
    for (int i = x - 1; i <= x + 1; i++)
      {
        const float level = dw_highlight_level (premultiplied_at (scene, i, j));

        if (level > brightest)
          {
            brightest = level;
            radius = dw_coc_radius (coc, i, j);
          }
      }
  return radius;
}

/* What is in focus stays as it is, and so does light that was never clipped. */
static float
boost_at (const DwBlur *blur, const DwScene *scene, DwColor color, float radius)
{
  const float threshold = blur->highlight_threshold;
  const float clipped =
      dw_sat ((dw_highlight_level (color) - threshold) / (1.0f - threshold));
  const float peak =
      (dw_max (color.g, color.b) - threshold) / (1.0f - threshold);
  const float blurred =
      dw_sat ((fabsf (radius) / (float) scene->scale - BOOST_FROM) /
              (BOOST_TO - BOOST_FROM));

  if (dw_highlight_level (color) > ABOVE_WHITE)
    return 0.0f;
  return (blur->highlight_gain - 1.0f) * clipped * clipped * blurred *
         dw_sat ((peak - CLIPPED_FROM) / (CLIPPED_TO - CLIPPED_FROM));
}

gboolean
dw_find_highlight (const DwCocMap *coc, int x, int y, DwHighlight *highlight)
{
  const DwBlur  *blur = coc->blur;
  const DwScene *scene = coc->scene;
  const float    size =
      dw_max (DW_HIGHLIGHT_SIZE * dw_scene_frame_height (scene), 3.0f);
  const float radius = dw_coc_radius (coc, x, y);
  DwColor     color = scene->color[dw_scene_index (scene, x, y)];
  float       boost = boost_at (blur, scene, color, radius), around = 0.0f;
  DwColor     ring[N_RAYS];

  if (boost == 0.0f && dw_highlight_level (color) <= 1.0f)
    return FALSE;

  for (int ray = 0; ray < N_RAYS; ray++)
    {
      ring[ray] = along_ray (scene, x, y, ray, size);
      around += dw_highlight_level (ring[ray]) / N_RAYS;
    }

  if (boost > 0.0f)
    boost *=
        isolation (ring, blur->highlight_threshold) * !is_subject (coc, x, y);
  if (boost > 0.0f)
    boost *= compactness (coc, x, y, size);
  if (boost > 0.0f)
    {
      const DwColor hue = hue_of_rim (scene, x, y, ring, size);

      color = (DwColor){ color.r + boost * hue.r, color.g + boost * hue.g,
                         color.b + boost * hue.b, color.a };
    }

  const float level = dw_highlight_level (color);
  const float ordinary = dw_max (1.0f, SURROUND_GAIN * around);

  *highlight = (DwHighlight){ color, 0.0f, radius };
  if (level > SPRITE_GAIN * ordinary)
    {
      if (blur->edge_repair)
        highlight->sprite_radius = radius_of_core (coc, x, y);
      if (fabsf (highlight->sprite_radius) >= DW_SPRITE_MIN_RADIUS)
        highlight->sprite_share = 1.0f - ordinary / level;
    }
  return boost > 0.0f || highlight->sprite_share > 0.0f;
}
