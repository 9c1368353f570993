#include "config.h"

#include "effects/defocus/highlights.h"

#include "effects/defocus/lamps.h"

/* A level that no clipped picture has, even after a colour conversion. */
#define ABOVE_WHITE 1.25f

/* The boost fades in between these radii, in full-size pixels. */
#define BOOST_FROM 1.0f
#define BOOST_TO 6.0f

#define CLIPPED 0.98f
#define N_RAYS 8

static const float rays[N_RAYS][2] = {
  { 0.92f, 0.38f },   { 0.38f, 0.92f },   { -0.38f, 0.92f }, { -0.92f, 0.38f },
  { -0.92f, -0.38f }, { -0.38f, -0.92f }, { 0.38f, -0.92f }, { 0.92f, -0.38f },
};

static DwColor
premultiplied_at (const DwScene *scene, int x, int y)
{
  const DwColor c = scene->color[dw_scene_clamped_index (scene, x, y)];

  return (DwColor){ c.r * c.a, c.g * c.a, c.b * c.a, c.a };
}

static DwColor
along_ray (const DwScene *scene, int x, int y, int ray, float distance)
{
  return premultiplied_at (scene, x + (int) (distance * rays[ray][0]),
                           y + (int) (distance * rays[ray][1]));
}

static float
strongest_channel (DwColor color)
{
  return dw_max (color.r, dw_max (color.g, color.b));
}

/* 1 for a small light among darker things, and 0 inside or at the edge of
 * something large and white, which is seldom brighter than it looks. */
static float
isolation (const DwColor *ring, float threshold)
{
  float bright = 0.0f;

  for (int ray = 0; ray < N_RAYS; ray++)
    bright += dw_sat (2.0f * dw_highlight_level (ring[ray]) / threshold - 1);

  const float alone = dw_sat (1.0f - bright / 3);

  return alone * alone;
}

/* A clipped light is white, but its rim still has its colour. */
static DwColor
hue_of_rim (const DwScene *scene, int x, int y, const DwColor *ring, float size)
{
  const DwColor own = premultiplied_at (scene, x, y);
  DwColor       hue = { 0.1f * own.r, 0.1f * own.g, 0.1f * own.b };

  for (int ray = 0; ray < N_RAYS; ray++)
    for (int distance = 1; distance < size; distance += 1 + distance / 16)
      {
        const DwColor rim = along_ray (scene, x, y, ray, distance);

        if (strongest_channel (rim) >= CLIPPED)
          continue;
        hue.r += dw_max (rim.r - ring[ray].r, 0.0f);
        hue.g += dw_max (rim.g - ring[ray].g, 0.0f);
        hue.b += dw_max (rim.b - ring[ray].b, 0.0f);
        break;
      }

  const float scale = 1.0f / dw_max (dw_highlight_level (hue), 1e-6f);

  return (DwColor){ hue.r * scale, hue.g * scale, hue.b * scale };
}

/* A light's smooth rim may have the depth of what is beside it. */
static float
radius_of_core (const DwScene *scene, const DwField *field, int x, int y)
{
  float brightest = 1.2f * dw_highlight_level (premultiplied_at (scene, x, y));
  float radius = dw_field_radius (field, x, y);

  for (int j = y - 1; j <= y + 1; j++)
    for (int i = x - 1; i <= x + 1; i++)
      {
        const float level = dw_highlight_level (premultiplied_at (scene, i, j));

        if (level > brightest)
          {
            brightest = level;
            radius = dw_field_radius (field, i, j);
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
  const float blurred =
      dw_sat ((fabsf (radius) / (float) scene->scale - BOOST_FROM) /
              (BOOST_TO - BOOST_FROM));

  if (dw_highlight_level (color) > ABOVE_WHITE)
    return 0.0f;
  return (blur->highlight_gain - 1.0f) * clipped * clipped * blurred;
}

gboolean
dw_find_highlight (const DwBlur *blur, const DwScene *scene,
                   const DwField *field, int x, int y, DwHighlight *highlight)
{
  const float size = dw_max (DW_LAMP_SIZE * scene->height, 3.0f);
  const float radius = dw_field_radius (field, x, y);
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
    boost *= isolation (ring, blur->highlight_threshold);
  if (boost > 0.0f)
    {
      const DwColor hue = hue_of_rim (scene, x, y, ring, size);

      color = (DwColor){ color.r + boost * hue.r, color.g + boost * hue.g,
                         color.b + boost * hue.b, color.a };
    }

  const float level = dw_highlight_level (color);
  const float ordinary = dw_max (1.0f, 3.0f * around);

  *highlight = (DwHighlight){ color, 0.0f, radius };
  if (level > 1.5f * ordinary)
    {
      if (blur->edge_repair)
        highlight->lamp_radius = radius_of_core (scene, field, x, y);
      if (fabsf (highlight->lamp_radius) >= DW_LAMP_MIN_RADIUS)
        highlight->lamp_share = 1.0f - ordinary / level;
    }
  return boost > 0.0f || highlight->lamp_share > 0.0f;
}
