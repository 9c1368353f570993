/* Normals from depth. Nearness is linear across a plane, so its slopes give
 * the plane. Each slope is taken on the straightest side of the pixel, which
 * keeps steps and creases sharp, over a span that outweighs quantisation. */
#include "config.h"

#include "core/decode.h"

#include "core/error.h"

/* The span, in pixels, for depth steps as large as a pixel is wide. */
#define SPAN_PER_STEP 10.0f
#define MAX_SPAN 32

/* The pixels along one axis, with offset 0 at the pixel in question. */
typedef struct
{
  const DwScene *scene;
  const float   *depth;
  ptrdiff_t      stride;
  int            first, last;
} Line;

static inline float
nearness_at (const Line *line, int offset)
{
  return dw_scene_nearness (line->scene, line->depth[offset * line->stride]);
}

/* The largest distance from the chord; infinite for a span that leaves the
 * picture. `span` is 2 or a multiple of 4. */
static inline float
bend (const Line *line, int start, int span)
{
  if (start < line->first || start + span > line->last)
    return INFINITY;

  const float from = nearness_at (line, start);
  const float rise = (nearness_at (line, start + span) - from) / (float) span;
  const int   pace = MAX (span / 4, 1);
  float       largest = 0.0f;

  for (int along = pace; along < span; along += pace)
    largest = dw_max (largest, fabsf (nearness_at (line, start + along) - from -
                                      rise * (float) along));
  return isnan (largest) ? INFINITY : largest;
}

static inline float
chord (const Line *line, int start, int span)
{
  return (nearness_at (line, start + span) - nearness_at (line, start)) /
         (float) span;
}

/* `noise` is the depth's quantisation step, as nearness. */
static float
slope (const Line *line, int span, float noise)
{
  for (;; span /= 2)
    {
      const float before = bend (line, -span, span),
                  after = bend (line, 0, span);
      const float centred = bend (line, -span / 2, span);
      const float least = dw_min (before, after);

      if (span > 2 && dw_min (least, centred) > noise)
        continue;
      if (centred < INFINITY &&
          centred <= (span > 2 ? dw_max (least, 0.75f * noise) : 1.5f * least))
        return chord (line, -span / 2, span);
      if (least == INFINITY)
        return 0.0f;

      /* The shortest span is straight over two pixels, and measured over one.
       */
      const int reach = span > 2 ? span : 1;

      return chord (line, before < after ? -reach : 0, reach);
    }
}

void
dw_depth_slopes (const DwScene *scene, int x, int y, float *right, float *down)
{
  const float *depth = &scene->depth[dw_scene_index (scene, x, y)];
  const float  nearness = dw_scene_nearness (scene, *depth);
  const float  step = dw_scene_depth_step (scene, *depth);
  const float  noise = step * dw_scene_nearness_per_unit (scene, nearness);
  int          span = 2;

  while (span < MAX_SPAN && (float) span * dw_scene_footprint (scene, *depth) <
                                SPAN_PER_STEP * step)
    span *= 2;

  const Line row = { scene, depth, 1, -x, scene->width - 1 - x };
  const Line column = { scene, depth, scene->width, -y, scene->height - 1 - y };

  *right = slope (&row, span, noise);
  *down = slope (&column, span, noise);
}

DwVec3
dw_normal_from_depth (const DwScene *scene, int x, int y)
{
  const float depth = scene->depth[dw_scene_index (scene, x, y)];
  float       right, down;

  if (dw_is_sky (depth))
    return (DwVec3){ 0.0f, 0.0f, 1.0f };

  dw_depth_slopes (scene, x, y, &right, &down);

  const float nearness = dw_scene_nearness (scene, depth);
  const float density = scene->camera.pixels_per_unit;
  float       facing = 1.0f;

  /* In perspective, the plane's nearness on the optical axis. */
  if (scene->camera.projection == DW_PERSPECTIVE)
    facing = nearness -
             right * ((float) x + 0.5f - 0.5f * (float) scene->width) -
             down * ((float) y + 0.5f - 0.5f * (float) scene->height);
  return dw_vec3_normalize (
      (DwVec3){ -right * density, down * density, facing });
}

static void
derive_rows (int start, int end, gpointer data)
{
  DwScene *scene = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      scene->normal[dw_scene_index (scene, x, y)] =
          dw_normal_from_depth (scene, x, y);
}

gboolean
dw_normal_derive (DwScene *scene, DwJob *job, GError **error)
{
  scene->normal = dw_alloc (dw_scene_size (scene), sizeof (DwVec3), error);
  return scene->normal && dw_parallel_for (job, scene->height, DW_BAND_ROWS,
                                           derive_rows, scene, error);
}
