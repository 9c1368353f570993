#include "config.h"

#include "effects/defocus/guess.h"

#include "effects/defocus/highlights.h"

#define SPREAD 3           /* samples to each side */
#define HIDES_STREAKS 6.0f /* the blur radius that does */

static const int directions[][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };

static DwColor
color_at (const DwScene *scene, int x, int y)
{
  return scene->color[dw_scene_clamped_index (scene, x, y)];
}

static gboolean
is_same_surface (float radius, float other)
{
  return fabsf (radius - other) < DW_BLUR_STEP + 0.15f * fabsf (radius);
}

DwSurface
dw_guess_onwards (const DwField *field, const DwScene *scene, int x, int y,
                  int dx, int dy)
{
  DwSurface surface = { color_at (scene, x, y), dw_field_radius (field, x, y) };
  const float level = dw_highlight_level (surface.color);

  if (level <= 1.0f)
    return surface;

  /* A lamp must not be drawn out into a streak, but a bright sky goes on. */
  const int     away = 2 + (int) (DW_LAMP_SIZE * scene->height);
  const DwColor beside = color_at (scene, x + away * dx, y + away * dy);
  const float   dimming = dw_min (
        dw_max (2.0f * beside.a * dw_highlight_level (beside), 1.0f) / level, 1);

  surface.color.r *= dimming;
  surface.color.g *= dimming;
  surface.color.b *= dimming;
  return surface;
}

static DwLight
premultiply (DwColor color)
{
  return (DwLight){ color.r, color.g, color.b, 1.0f } * color.a;
}

/* The colour of the surface that ends `distance` pixels to one side. */
static DwLight
color_beyond_edge (const DwField *field, const DwScene *scene, int x, int y,
                   int side, int distance, float radius)
{
  const int dx = directions[side][0], dy = directions[side][1];

  /* The pixel at the very edge has some of the nearer surface's colour. */
  distance +=
      is_same_surface (radius, dw_field_radius (field, x + (distance + 1) * dx,
                                                y + (distance + 1) * dy));
  x += distance * dx;
  y += distance * dy;

  /* Sharp detail is averaged along the edge, or it would run on in streaks. */
  const float pace = (0.5f * (distance - 3) - fabsf (radius)) / SPREAD;
  DwLight     sum =
      premultiply (dw_guess_onwards (field, scene, x, y, dx, dy).color);
  int count = 1;

  if (pace < 0.25f || fabsf (radius) > HIDES_STREAKS)
    return sum;

  for (int i = -SPREAD; i <= SPREAD; i++)
    {
      const int       aside = (int) (i * pace);
      const DwSurface beside = dw_guess_onwards (field, scene, x + aside * dy,
                                                 y + aside * dx, dx, dy);

      if (is_same_surface (radius, beside.radius))
        {
          sum += premultiply (beside.color);
          count++;
        }
    }
  return sum / (float) count;
}

gboolean
dw_guess_hidden (const DwField *field, const DwScene *scene, int x, int y,
                 DwSurface *hidden)
{
  const size_t    at = dw_field_index (field, x, y);
  const ptrdiff_t paces[] = { -1, 1, -field->area.width, field->area.width };
  const guint16  *distance = field->behind[at].distance;
  const float    *own = field->radius + at;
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
      const float gap = dw_min (radii[side] - *own, 0.3f * widest);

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
      /* Each side fades out before it drops out, so the guess has no seams. */
      const float alike =
          1.0f - fabsf (radii[side] - chosen) / (0.4f * (chosen - *own));
      const float reach = field->sight * (radii[side] - *own) + 2.0f;

      if (distance[side] == 0 || alike <= 0.0f)
        continue;

      const float weight = alike * (1.0f / distance[side] - 1.0f / reach);

      sum += color_beyond_edge (field, scene, x, y, side, distance[side],
                                radii[side]) *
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
