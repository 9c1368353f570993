/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/defocus/inpaint.h"

#include "effects/defocus/highlights.h"

#define SAMPLES_A_SIDE 3   /* that are averaged along an edge */
#define HIDES_STREAKS 6.0f /* the radius, in pixels, that does so unaided */

/* The share of its radius that a sloping surface may vary by, past a step. */
#define SURFACE_SHARE 0.15f

/* A gap in radius under this share of the widest is a fold, and counts less. */
#define FOLD_SHARE 0.3f

/* Sides this share of the gap from the chosen one show another surface. */
#define ALIKE_SHARE 0.4f

/* Of the longer side: how far a photo's lens and sharpening spread an edge. */
#define PHOTO_EDGE 0.005f

static const int directions[][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

static gboolean
is_same_surface (float radius, float other)
{
  return fabsf (radius - other) < DW_BLUR_STEP + SURFACE_SHARE * fabsf (radius);
}

DwSurface
dw_extend_surface (const DwCocMap *coc, int x, int y, int dx, int dy)
{
  const DwScene *scene = coc->scene;
  DwSurface   surface = { dw_coc_color (coc, x, y), dw_coc_radius (coc, x, y) };
  const float level = dw_highlight_level (surface.color);

  if (level <= 1.0f)
    return surface;

  /* A highlight must not become a streak, but a bright sky goes on. */
  const int away =
      2 + (int) (DW_HIGHLIGHT_SIZE * dw_scene_frame_height (scene));
  const size_t at =
      dw_scene_clamped_index (scene, x + away * dx, y + away * dy);
  const DwColor beside = scene->color[at];
  const float   dimming = dw_min (
        dw_max (2.0f * beside.a * dw_highlight_level (beside), 1.0f) / level, 1);

  return (DwSurface){ dw_scale_rgb (surface.color, dimming), surface.radius };
}

static DwLight
premultiply (DwColor color)
{
  return (DwLight){ color.r, color.g, color.b, 1.0f } * color.a;
}

/* In pixels. A slight blur would show a colour that came from farther off. */
static int
tainted_width (const DwCocMap *coc, float radius)
{
  return 1 +
         (coc->far_colors
              ? (int) dw_min (PHOTO_EDGE * dw_scene_longer_side (coc->scene),
                              fabsf (radius) / 3)
              : 0);
}

/* The colour of the surface that ends `distance` pixels to one side. */
static DwLight
color_beyond_edge (const DwCocMap *coc, int x, int y, int side, int distance,
                   float radius)
{
  const int dx = directions[side][0], dy = directions[side][1];

  /* The pixels at the very edge have some of the nearer surface's colour. */
  for (int skip = tainted_width (coc, radius); skip > 0; skip /= 2)
    if (is_same_surface (radius, dw_coc_radius (coc, x + (distance + skip) * dx,
                                                y + (distance + skip) * dy)))
      {
        distance += skip;
        break;
      }
  x += distance * dx;
  y += distance * dy;

  /* Sharp detail is averaged along the edge, or it would run on in streaks. */
  const float pace = (0.5f * (distance - 3) - fabsf (radius)) / SAMPLES_A_SIDE;
  DwLight     sum = premultiply (dw_extend_surface (coc, x, y, dx, dy).color);
  int         count = 1;

  if (pace < 0.25f || fabsf (radius) > HIDES_STREAKS)
    return sum;

  for (int i = -SAMPLES_A_SIDE; i <= SAMPLES_A_SIDE; i++)
    {
      const int       aside = (int) (i * pace);
      const DwSurface beside =
          dw_extend_surface (coc, x + aside * dy, y + aside * dx, dx, dy);

      if (is_same_surface (radius, beside.radius))
        {
          sum += premultiply (beside.color);
          count++;
        }
    }
  return sum / (float) count;
}

gboolean
dw_inpaint_hidden (const DwCocMap *coc, int x, int y, DwSurface *hidden)
{
  const size_t    at = dw_coc_index (coc, x, y, 1);
  const ptrdiff_t paces[] = { -1, 1, -coc->area.width, coc->area.width };
  const guint16  *distance = coc->behind[at].distance;
  const float    *own = coc->radius + at;
  float           radii[4], widest = 0.0f, best = 0.0f, chosen = 0.0f;

  for (int side = 0; side < 4; side++)
    {
      radii[side] = own[distance[side] * paces[side]];
      widest = dw_max (widest, radii[side] - *own);
    }
  if (widest == 0.0f)
    return FALSE;

  /* The closest edge wins, unless it is a mere fold in the surface. */
  for (int side = 0; side < 4; side++)
    {
      const float gap = dw_min (radii[side] - *own, FOLD_SHARE * widest);

      if (gap * gap > best * distance[side])
        {
          best = gap * gap / distance[side];
          chosen = radii[side];
        }
    }

  DwLight sum = { 0 };
  float   radius = 0.0f, total = 0.0f;

  for (int side = 0; side < 4; side++)
    {
      /* Each side fades out before it drops out, so there are no seams. */
      const float alike =
          1.0f - fabsf (radii[side] - chosen) / (ALIKE_SHARE * (chosen - *own));
      const float reach = coc->sight * (radii[side] - *own) + 2.0f;

      if (distance[side] == 0 || alike <= 0.0f)
        continue;

      const float weight = alike * (1.0f / distance[side] - 1.0f / reach);

      sum += color_beyond_edge (coc, x, y, side, distance[side], radii[side]) *
             weight;
      radius += (radii[side] - chosen) * weight;
      total += weight;
    }

  const DwLight straight = sum / dw_max (sum[3], 1e-20f);

  *hidden = (DwSurface){ { straight[0], straight[1], straight[2],
                           dw_min (sum[3] / total, 1.0f) },
                         chosen + radius / total };
  return TRUE;
}
