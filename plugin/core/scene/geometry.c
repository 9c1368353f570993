/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Normal reconstruction from depth, by finite differences. Nearness is linear
 * across a plane, so its slopes give the plane. Each slope is taken on the
 * straightest side of the pixel, which keeps steps and creases sharp, over a
 * span that outweighs quantisation. */
#include "config.h"

#include "core/scene/geometry.h"

#include <gegl.h>

#include "core/memory.h"
#include "core/vector.h"

/* The span, in pixels, for depth steps as large as a pixel is wide: one step
 * then tilts the normal by a tenth at most. */
#define SPAN_PER_STEP 10.0f
#define MAX_SPAN 32

/* Pixels of a row that are worked on at once, by loops that vectorise. */
#define RUN 128
#define STRIDE (RUN + 2 * MAX_SPAN)

/* The nearness of a run's rows and their surroundings, STRIDE to a row. It is
 * NaN outside the picture. */
typedef float Tile[(DW_BAND_ROWS + 2 * MAX_SPAN) * STRIDE];

/* The largest distance from the chord that starts at `at`; infinite for one
 * that leaves the picture. `span` is 2 or a multiple of 4. */
static inline float
bend (const float *at, ptrdiff_t stride, int span)
{
  const float rise = (at[span * stride] - *at) * (1.0f / (float) span);
  const int   pace = MAX (span / 4, 1), last = span - pace;
  float       largest = fabsf (at[pace * stride] - *at - rise * (float) pace);

  if (span > 2)
    largest = dw_max (dw_max (largest, fabsf (at[span / 2 * stride] - *at -
                                              rise * (0.5f * (float) span))),
                      fabsf (at[last * stride] - *at - rise * (float) last));
  return dw_select (largest < INFINITY, largest, INFINITY);
}

/* The slope at `at` over one span, or NaN if it takes a shorter one. `noise` is
 * the depth's quantisation step, as nearness. */
static inline float
slope_over (const float *at, ptrdiff_t stride, int span, float noise)
{
  const ptrdiff_t half = span / 2 * stride;
  const float     before = bend (at - 2 * half, stride, span);
  const float     after = bend (at, stride, span);
  const float     centred = bend (at - half, stride, span);
  const float     least = dw_min (before, after);
  const int       is_centred =
      (centred < INFINITY) &
      (centred <= (span > 2 ? dw_max (least, 0.75f * noise) : 1.5f * least));

  /* The shortest span is straight over two pixels, and measured over one. */
  const int   reach = span > 2 ? span : 1;
  const float through = (at[half] - at[-half]) * (1.0f / (float) span);
  const float back = (*at - at[-reach * stride]) * (1.0f / (float) reach);
  const float on = (at[reach * stride] - *at) * (1.0f / (float) reach);
  const float side = dw_select (before < after, back, on);
  const float slope =
      dw_select (is_centred, through, dw_select (least < INFINITY, side, 0.0f));

  return span > 2 ? dw_select (dw_min (least, centred) > noise, NAN, slope)
                  : slope;
}

static inline int
span_at (const DwScene *scene, float z)
{
  const float footprint = dw_scene_footprint (scene, z);
  const float wanted = SPAN_PER_STEP * dw_scene_depth_step (scene, z);

  G_STATIC_ASSERT (MAX_SPAN == 32);
  return 2 + 2 * (2 * footprint < wanted) + 4 * (4 * footprint < wanted) +
         8 * (8 * footprint < wanted) + 16 * (16 * footprint < wanted);
}

static inline float
noise_at (const DwScene *scene, float z)
{
  return dw_scene_depth_step (scene, z) *
         dw_scene_nearness_per_unit (scene, dw_scene_nearness (scene, z));
}

/* Each pixel gets the slope over the longest span, up to its own, that is
 * straight enough. */
static inline void
find_slopes (const float *at, ptrdiff_t stride, const int *spans, int longest,
             const float *noises, int count, float *restrict slopes)
{
  int is_open = TRUE;

  for (int i = 0; i < count; i++)
    slopes[i] = NAN;
  for (int span = longest; span > 2 && is_open; span /= 2)
    {
      int n_open = 0;

      for (int i = 0; i < count; i++)
        {
          const float slope = slope_over (at + i, stride, span, noises[i]);

          slopes[i] = dw_select ((isnan (slopes[i]) != 0) & (spans[i] >= span),
                                 slope, slopes[i]);
        }
      for (int i = 0; i < count; i++)
        n_open += isnan (slopes[i]) != 0;
      is_open = n_open > 0;
    }
  if (!is_open)
    return;
  for (int i = 0; i < count; i++)
    {
      const float slope = slope_over (at + i, stride, 2, noises[i]);

      slopes[i] = dw_select (isnan (slopes[i]) != 0, slope, slopes[i]);
    }
}

static float
slope_along (const DwScene *scene, int x, int y, int dx, int dy)
{
  const float z = scene->depth[dw_scene_index (scene, x, y)];
  const float noise = noise_at (scene, z);
  const int   span = span_at (scene, z);
  float       line[2 * MAX_SPAN + 1] = { 0 }, slope;

  for (int i = -span; i <= span; i++)
    {
      const int column = x + i * dx, row = y + i * dy;

      line[MAX_SPAN + i] = column < 0 || row < 0 || column >= scene->width ||
                                   row >= scene->height
                               ? NAN
                               : dw_clamped_nearness (scene, column, row);
    }
  find_slopes (&line[MAX_SPAN], 1, &span, span, &noise, 1, &slope);
  return slope;
}

void
dw_depth_slopes (const DwScene *scene, int x, int y, float *right, float *down)
{
  *right = slope_along (scene, x, y, 1, 0);
  *down = slope_along (scene, x, y, 0, 1);
}

static inline DwVec3
normal_of_slopes (const DwScene *scene, int x, int y, float nearness,
                  float right, float down)
{
  const DwCamera *camera = &scene->camera;
  float           facing = 1.0f;

  /* In perspective, the plane's nearness on the optical axis. */
  if (camera->projection == DW_PERSPECTIVE)
    facing = nearness - right * ((float) x + 0.5f - camera->principal.x) -
             down * ((float) y + 0.5f - camera->principal.y);
  return dw_vec3_normalize (
      (DwVec3){ -right * dw_camera_columns_per_unit (camera),
                down * camera->pixels_per_unit, facing });
}

DwVec3
dw_normal_from_depth (const DwScene *scene, int x, int y)
{
  const float depth = scene->depth[dw_scene_index (scene, x, y)];
  float       right, down;

  if (dw_is_sky (depth))
    return (DwVec3){ 0.0f, 0.0f, 1.0f };

  dw_depth_slopes (scene, x, y, &right, &down);
  return normal_of_slopes (scene, x, y, dw_scene_nearness (scene, depth), right,
                           down);
}

/* Returns the tile's place for the area's first pixel. */
static const float *
fill_tile (const DwScene *scene, GeglRectangle area, int margin, Tile tile)
{
  float    *corner = &tile[MAX_SPAN * STRIDE + MAX_SPAN];
  const int first = MAX (-margin, -area.x);
  const int end = MIN (area.width + margin, scene->width - area.x);

  for (int row = -margin; row < area.height + margin; row++)
    {
      float *line = corner + (ptrdiff_t) row * STRIDE;

      for (int i = -margin; i < area.width + margin; i++)
        line[i] = NAN;
      if (area.y + row < 0 || area.y + row >= scene->height)
        continue;

      const float *depth =
          &scene->depth[dw_scene_index (scene, area.x, area.y + row)];

      for (int i = first; i < end; i++)
        line[i] = dw_scene_nearness (scene, depth[i]);
    }
  return corner;
}

static void
derive_area (const DwScene *scene, GeglRectangle area, float *tile)
{
  int   spans[DW_BAND_ROWS][RUN], longest = 2;
  float noises[RUN], right[RUN] = { 0 }, down[RUN] = { 0 };

  for (int row = 0; row < area.height; row++)
    {
      const float *depth =
          &scene->depth[dw_scene_index (scene, area.x, area.y + row)];

      for (int i = 0; i < area.width; i++)
        spans[row][i] = span_at (scene, depth[i]);
      for (int i = 0; i < area.width; i++)
        longest = MAX (longest, spans[row][i]);
    }

  const float *at = fill_tile (scene, area, longest, tile);

  for (int row = 0; row < area.height; row++, at += STRIDE)
    {
      const size_t first = dw_scene_index (scene, area.x, area.y + row);
      const float *depth = &scene->depth[first];

      for (int i = 0; i < area.width; i++)
        noises[i] = noise_at (scene, depth[i]);
      find_slopes (at, 1, spans[row], longest, noises, area.width, right);
      find_slopes (at, STRIDE, spans[row], longest, noises, area.width, down);
      for (int i = 0; i < area.width; i++)
        scene->normal[first + i] =
            dw_is_sky (depth[i])
                ? (DwVec3){ 0.0f, 0.0f, 1.0f }
                : normal_of_slopes (scene, area.x + i, area.y + row, at[i],
                                    right[i], down[i]);
    }
}

static void
derive_rows (int start, int end, gpointer data)
{
  const DwScene     scene = *(const DwScene *) data;
  g_autofree float *tile = g_malloc0 (sizeof (Tile));

  for (int x = 0; x < scene.width; x += RUN)
    derive_area (
        &scene,
        (GeglRectangle){ x, start, MIN (RUN, scene.width - x), end - start },
        tile);
}

DW_VECTORISED_RANGE (derive_rows)

gboolean
dw_normal_derive (DwScene *scene, DwJob *job, GError **error)
{
  scene->normal = dw_alloc (dw_scene_size (scene), sizeof (DwVec3), error);
  return scene->normal && dw_parallel_for (job, scene->height, DW_BAND_ROWS,
                                           derive_rows_fast, scene, error);
}
