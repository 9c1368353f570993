#include "config.h"

#include "effects/surfaces/sampling.h"

#include "effects/edge-repair.h"

/* A lattice in which no two samples share a row or a column, so that a border
 * at any angle has many shades. */
#define N_SAMPLES 21
#define LATTICE_STEP 8

/* How nearness changes from one pixel to the next. */
typedef struct
{
  float nearness, across, down;
} Slope;

static inline float
nearness_at (const DwScene *scene, int x, int y)
{
  return dw_scene_nearness (scene,
                            scene->depth[dw_scene_clamped_index (scene, x, y)]);
}

/* Of a solid pixel. The gentler side counts, as the other may be a step. */
static inline Slope
slope_at (const DwScene *scene, int x, int y)
{
  const float here = nearness_at (scene, x, y);

  return (Slope){ here,
                  dw_minmod (nearness_at (scene, x + 1, y) - here,
                             here - nearness_at (scene, x - 1, y)),
                  dw_minmod (nearness_at (scene, x, y + 1) - here,
                             here - nearness_at (scene, x, y - 1)) };
}

static float
depth_on_slope (const DwScene *scene, Slope slope, float right, float down)
{
  const float z = dw_scene_depth_of_nearness (
      scene, slope.nearness + slope.across * right + slope.down * down);

  return z > 0.0f ? z : DW_SKY;
}

float
dw_depth_between (const DwScene *scene, float x, float y)
{
  x = dw_clamp (x, 0.0f, (float) scene->width - 0.5f);
  y = dw_clamp (y, 0.0f, (float) scene->height - 0.5f);
  if (dw_is_sky (dw_depth_at (scene, x, y)))
    return DW_SKY;
  return depth_on_slope (scene, slope_at (scene, (int) x, (int) y),
                         x - floorf (x) - 0.5f, y - floorf (y) - 0.5f);
}

DwColor
dw_sample_finely (const DwScene *scene, int x, int y, float z,
                  DwSpotShader shader, const void *state, DwColor if_clear)
{
  const DwSpot centre = { (float) x + 0.5f, (float) y + 0.5f, z };
  const Slope  slope =
      !dw_is_sky (z) && z == scene->depth[dw_scene_index (scene, x, y)]
           ? slope_at (scene, x, y)
           : (Slope){ dw_scene_nearness (scene, z), 0.0f, 0.0f };
  DwColor sum = { 0 };
  float   leeway = 0.0f;

  for (int n = 0; n < N_SAMPLES; n++)
    {
      const float right = ((float) n + 0.5f) / N_SAMPLES - 0.5f;
      const float down =
          ((float) (n * LATTICE_STEP % N_SAMPLES) + 0.5f) / N_SAMPLES - 0.5f;
      const DwSpot  spot = { centre.x + right, centre.y + down,
                            dw_is_sky (centre.z)
                                 ? DW_SKY
                                 : depth_on_slope (scene, slope, right, down) };
      const DwColor color = shader (state, scene, spot, &leeway);

      sum = (DwColor){ sum.r + color.r * color.a, sum.g + color.g * color.a,
                       sum.b + color.b * color.a, sum.a + color.a };
    }
  if (!(sum.a > 0.0f))
    return if_clear;
  return (DwColor){ sum.r / sum.a, sum.g / sum.a, sum.b / sum.a,
                    dw_sat (sum.a / N_SAMPLES) };
}

void
dw_sample_mixed_pixels (const DwScene *scene, const DwBand *band,
                        GeglRectangle part, DwSpotShader shader,
                        const void *state)
{
  const int   end = part.x + part.width;
  DwEdgeSplit split;

  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = dw_edge_next (scene, part.x, y, end); x < end;
         x = dw_edge_next (scene, x + 1, y, end))
      if (dw_edge_split (scene, x, y, &split))
        {
          const DwColor on_near =
              dw_sample_pixel (scene, x, y, split.near_depth, shader, state);
          const DwColor on_far =
              dw_sample_pixel (scene, x, y, split.far_depth, shader, state);

          if (on_near.a > 0.0f || on_far.a > 0.0f)
            *dw_band_pixel_at (band, x, y) =
                dw_edge_overlay (&split, DW_BLEND_NORMAL, on_near, on_far);
        }
}

float
dw_quantile (GArray *values, float share, float if_empty)
{
  if (values->len == 0)
    return if_empty;

  g_array_sort (values, dw_compare_floats);
  return g_array_index (values, float,
                        (guint) (share * (float) (values->len - 1)));
}
