/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Horizon-based ambient occlusion: GTAO (Jimenez et al., "Practical Real-Time
 * Strategies for Accurate Indirect Occlusion", 2016) with a visibility bitmask
 * in place of its two horizon angles (Therrien, Levesque and Gilet, "Screen
 * Space Indirect Lighting with Visibility Bitmask", 2023).
 *
 * Each search is in a plane through the line of sight, the papers' "slice". Its
 * half circle over the surface is cut into sectors, and each slab sampled along
 * it closes those that it covers. Ours are even in the sine of the angle from
 * the normal, thickness varies by pixel, and the ground is an occluder too.
 * Pixels are traced a batch at a time, so that the loops vectorise. */
#include "config.h"

#include "effects/ao/visibility.h"

#include "core/vector.h"

#define SECTORS 30 /* bits; 2³⁰ is the last power of two in a gint32 */

/* Samples nearer than this, in pixels, are taken at full size; the mip level
 * rises at each doubling. */
#define FINE_REACH 40.0f

/* The bias: a surface does not shade itself below this slope, about 2°. */
#define MIN_RISE 0.03f

/* Multiples of these make a low-discrepancy sequence over a square. */
#define GOLDEN 0.618034f
#define PLASTIC 0.7548777f

typedef struct
{
  float  dx, dy;  /* across the picture */
  float  stretch; /* pixels that way, to the height of one */
  DwSoa  tangent; /* in the plane and the surface */
  float  sine[DW_BATCH], cosine[DW_BATCH]; /* of the normal, from the view */
  float  length[DW_BATCH];                 /* of the normal, within the plane */
  float  dither;                           /* of the sectors' borders */
  gint32 closed[DW_BATCH];
} Plane;

/* One sample for each pixel, and the sines of the angles that it covers. */
typedef struct
{
  float column[DW_BATCH], row[DW_BATCH];
  float front[DW_BATCH], back[DW_BATCH];
  float from[DW_BATCH], to[DW_BATCH];
} Samples;

static inline float
fraction (float value)
{
  return value - (float) (int) value;
}

/* The sectors below `sine`, as 2ⁿ. */
static inline gint32
sector_bit (float sine, float dither)
{
  return (gint32) dw_power_of_two (
      (int) ((sine + 1.0f) * (0.5f * SECTORS) + dither));
}

static void
begin_plane (Plane *restrict plane, const DwPixelBatch *restrict batch,
             float angle, float pixel_aspect)
{
  const DwVec3 across = { cosf (angle), sinf (angle), 0.0f };

  /* A step of less than a pixel could land on the pixel that it starts from. */
  plane->stretch = hypotf (across.x / pixel_aspect, across.y);
  plane->dx = across.x / (pixel_aspect * plane->stretch);
  plane->dy = -across.y / plane->stretch;
  for (int i = 0; i < DW_BATCH; i++)
    {
      const DwVec3 view = dw_soa_get (&batch->view, i),
                   normal = dw_soa_get (&batch->normal, i);
      const DwVec3 skew = dw_vec3_sub (
          across, dw_vec3_scale (view, dw_vec3_dot (across, view)));
      const float  shrink = 1.0f / (dw_vec3_length (skew) + 1e-9f);
      const DwVec3 side = dw_vec3_scale (skew, shrink);
      const float  sine = dw_vec3_dot (normal, side);
      const float  cosine = dw_max (dw_vec3_dot (normal, view), 1e-3f);
      const float  length = sqrtf (sine * sine + cosine * cosine);

      plane->length[i] = length;
      plane->sine[i] = sine / length;
      plane->cosine[i] = cosine / length;
      dw_soa_put (&plane->tangent, i,
                  dw_vec3_sub (dw_vec3_scale (side, plane->cosine[i]),
                               dw_vec3_scale (view, plane->sine[i])));
      plane->closed[i] = 0;
    }
}

/* The line that each pixel searches to one side. */
typedef struct
{
  float dx, dy;
  float length[DW_BATCH]; /* pixels; it ends at the radius or the frame */
} Path;

static void
begin_path (Path *restrict path, const DwScene *scene,
            const DwPixelBatch *restrict batch, const Plane *restrict plane,
            float side)
{
  const float dx = side * plane->dx, dy = side * plane->dy;
  const float frame_x = dx > 0.0f ? scene->width - 1 : 0;
  const float frame_y = dy > 0.0f ? scene->height - 1 : 0;

  path->dx = dx;
  path->dy = dy;
  for (int i = 0; i < DW_BATCH; i++)
    path->length[i] = dw_min (batch->reach[i] * plane->stretch,
                              dw_min ((frame_x - batch->column[i]) / dx,
                                      (frame_y - batch->row[i]) / dy));
}

/* Reads the slabs `along` the path, from 0 to 1. */
static void
gather (Samples *restrict samples, const DwHorizonSearch *search,
        const DwPixelBatch *restrict batch, const Path *restrict path,
        float along)
{
  const DwScene *scene = search->pattern->scene;
  const DwSlabs *slabs = search->slabs;
  const float    last_x = scene->width - 0.5f, last_y = scene->height - 0.5f;
  int            level[DW_BATCH], column[DW_BATCH], row[DW_BATCH];

  for (int i = 0; i < DW_BATCH; i++)
    {
      const float distance = 1.0f + along * path->length[i];
      const float x = batch->column[i] + 0.5f + path->dx * distance;
      const float y = batch->row[i] + 0.5f + path->dy * distance;
      float       side = 1.0f;

      level[i] = 0;
      for (int n = 0; n < DW_SLAB_LEVELS - 1; n++)
        {
          const gboolean beyond = distance > FINE_REACH * (float) (1 << n);

          level[i] += beyond;
          side += beyond ? side : 0.0f;
        }

      const float shift = 0.5f * side - 0.5f, shrink = 1.0f / side;

      column[i] = (int) (dw_clamp (x + shift, 0.0f, last_x) * shrink);
      row[i] = (int) (dw_clamp (y + shift, 0.0f, last_y) * shrink);
      samples->column[i] = column[i] * side + 0.5f;
      samples->row[i] = row[i] * side + 0.5f;
    }
  for (int i = 0; i < DW_BATCH; i++)
    {
      const DwSlab slab =
          slabs->level[level[i]]
                      [(size_t) row[i] * slabs->width[level[i]] + column[i]];

      samples->front[i] = slab.front;
      samples->back[i] = slab.back;
    }
}

/* Points within a plane: along the surface, and above it. */
typedef struct
{
  float along[DW_BATCH], height[DW_BATCH];
} Places;

/* Finds the ends of the part of each slab that is within the radius. Where
 * there is none, the front is under the surface. `side` is 1 or −1. */
static inline void
clip_slabs (Places *restrict fronts, Places *restrict backs,
            const Samples *restrict samples, const DwHorizonSearch *search,
            const DwPixelBatch *restrict batch, const Plane *restrict plane,
            float side)
{
  const DwScene *scene = search->pattern->scene;
  const float    per_radius = 1.0f / search->radius;
  const float    pixel = 1.0f / scene->camera.pixels_per_unit;
  const float    perspective = scene->camera.projection == DW_PERSPECTIVE;
  const float    shift = (1.0f - perspective) * per_radius;
  const float    pixel_width = pixel * scene->camera.pixel_aspect;
  const DwPoint  axis = scene->camera.principal;

  for (int i = 0; i < DW_BATCH; i++)
    {
      /* The sample's line of sight is start + ray × depth, from the point. */
      const float  x = (samples->column[i] - axis.x) * pixel_width;
      const float  y = (axis.y - samples->row[i]) * pixel;
      const DwVec3 ray = { x * perspective, y * perspective, -1.0f };
      const DwVec3 point = dw_soa_get (&batch->point, i);
      const DwVec3 start = { x * shift - point.x - ray.x * point.z,
                             y * shift - point.y - ray.y * point.z, 0.0f };

      /* Depths from the point's own, where the line is within the radius. */
      const float per_square = 1.0f / (ray.x * ray.x + ray.y * ray.y + 1.0f);
      const float middle = -(start.x * ray.x + start.y * ray.y) * per_square;
      const float square =
          middle * middle +
          (1.0f - start.x * start.x - start.y * start.y) * per_square;
      const float half = sqrtf (0.5f * (square + fabsf (square)));
      const float front =
          dw_max (samples->front[i] * per_radius + point.z, middle - half);
      const float back =
          dw_min (samples->back[i] * per_radius + point.z, middle + half);

      const DwVec3 normal = dw_soa_get (&batch->normal, i);
      const DwVec3 tangent = dw_soa_get (&plane->tangent, i);
      const float  stretch = side * plane->length[i];
      const float along = (start.x * tangent.x + start.y * tangent.y) * stretch;
      const float along_rate = dw_vec3_dot (ray, tangent) * stretch;
      const float height =
          start.x * normal.x + start.y * normal.y - batch->lift[i];
      const float height_rate = dw_vec3_dot (ray, normal);

      fronts->along[i] = along + along_rate * front;
      fronts->height[i] = (height + height_rate * front) * (front < back);
      backs->along[i] = along + along_rate * back;
      backs->height[i] = height + height_rate * back;
    }
}

static inline gboolean
rises (const Places *places, int i)
{
  return places->height[i] > MIN_RISE * fabsf (places->along[i]);
}

/* The sine of the angle from the normal. */
static inline float
sine_of (const Places *places, int i)
{
  const float along = places->along[i], height = places->height[i];

  return dw_clamp (along / sqrtf (along * along + height * height + 1e-20f),
                   -1.0f, 1.0f);
}

static inline void
close_sectors (Plane *restrict plane, Samples *restrict now,
               const Samples *restrict last, const Places *restrict fronts,
               const Places *restrict backs, float side)
{
  for (int i = 0; i < DW_BATCH; i++)
    {
      const float from = sine_of (fronts, i), to = sine_of (backs, i);

      now->from[i] = dw_max (from, rises (fronts, i) ? -1.0f : 1.0f);
      now->to[i] = dw_min (dw_max (to, backs->height[i] > 0.0f ? -1.0f : 1.0f),
                           rises (fronts, i) ? 1.0f : -1.0f);
    }
  for (int i = 0; i < DW_BATCH; i++)
    {
      /* Slabs that overlap in depth are one body, with no gap between them. */
      const gboolean joined =
          (now->front[i] < last->back[i]) & (last->front[i] < now->back[i]);
      const float apart = 2.0f * (float) (1 - joined);
      const float low = dw_min (now->from[i], last->from[i] + apart);
      const float high = dw_max (dw_max (now->to[i], last->to[i] - apart), low);
      const float mid = 0.5f * side * (low + high), reach = 0.5f * (high - low);

      plane->closed[i] |= sector_bit (mid + reach, plane->dither) -
                          sector_bit (mid - reach, plane->dither);
    }
}

/* Most samples lie on the pixels' own surface, or beyond the radius. */
static inline gboolean
any_rises (const Places *fronts)
{
  gboolean any = FALSE;

  for (int i = 0; i < DW_BATCH; i++)
    any |= rises (fronts, i);
  return any;
}

static inline void
search_side (Plane *plane, const DwHorizonSearch *search,
             const DwPixelBatch *batch, float side, float jitter)
{
  const int steps = search->steps;
  Samples   samples[2];
  Path      path;

  begin_path (&path, search->pattern->scene, batch, plane, side);
  samples[1] = (Samples){ 0 };
  for (int step = 0; step < steps; step++)
    {
      const float along = (step + jitter) / steps;
      Samples    *now = &samples[step & 1];
      Places      fronts, backs;

      gather (now, search, batch, &path, along * along);
      clip_slabs (&fronts, &backs, now, search, batch, plane, side);
      if (any_rises (&fronts))
        close_sectors (plane, now, &samples[~step & 1], &fronts, &backs, side);
      else
        for (int i = 0; i < DW_BATCH; i++)
          {
            now->from[i] = 1.0f;
            now->to[i] = -1.0f;
          }
    }
}

/* The ground covers an arc round its own nearest point within the plane. */
static void
close_ground (Plane *restrict plane, const DwPixelBatch *restrict batch,
              const DwHorizonSearch *search)
{
  const DwVec3 down = dw_vec3_scale (search->ground->up, -1.0f);
  const float  level = search->ground->level / search->radius;
  float        lows[DW_BATCH], highs[DW_BATCH];

  for (int i = 0; i < DW_BATCH; i++)
    {
      const float height = batch->lift[i] -
                           dw_vec3_dot (dw_soa_get (&batch->point, i), down) -
                           level;
      const float along = dw_vec3_dot (dw_soa_get (&plane->tangent, i), down);
      const float rise = (dw_vec3_dot (dw_soa_get (&batch->view, i), down) +
                          along * plane->sine[i]) /
                         plane->cosine[i];
      const float square = along * along + rise * rise;
      const float excess = square - height * height;
      const float half = sqrtf (0.5f * (excess + fabsf (excess)));
      const float shrink = 1.0f / (square + 1e-12f);
      const float from = (along * height - rise * half) * shrink;
      const float to = (along * height + rise * half) * shrink;

      /* An end of the arc that is under the surface stops at the horizon. */
      const int from_sinks = rise * height + along * half <= 0.0f;
      const int to_sinks = rise * height - along * half <= 0.0f;
      const int shows =
          (height > 0.0f) & (half > 0.0f) & (from_sinks + to_sinks < 2);

      lows[i] = dw_clamp (from - 2.0f * from_sinks, -1.0f, 1.0f);
      highs[i] = dw_min (to + 2.0f * to_sinks, 2.0f * shows - 1.0f);
    }
  for (int i = 0; i < DW_BATCH; i++)
    {
      const float low = lows[i], high = dw_max (highs[i], low);

      plane->closed[i] |=
          sector_bit (high, plane->dither) - sector_bit (low, plane->dither);
    }
}

/* Planes crowd together at the line of sight, so a sector counts by the sine of
 * its angle from that. */
static void
weigh_sectors (DwPixelBatch *restrict batch, const Plane *restrict plane)
{
  for (int n = 0; n < SECTORS; n++)
    {
      const float  sine = (n + 1.0f - plane->dither) * (2.0f / SECTORS) - 1.0f;
      const float  cosine = sqrtf (dw_max (1.0f - sine * sine, 0.0f));
      const gint32 bit = 1 << n;

      for (int i = 0; i < DW_BATCH; i++)
        {
          const float weight =
              plane->length[i] *
              fabsf (sine * plane->cosine[i] + cosine * plane->sine[i]);

          batch->closed[i] += plane->closed[i] & bit ? weight : 0.0f;
        }
    }
}

static void
trace_planes (const DwHorizonSearch *search, DwPixelBatch *batch)
{
  Plane plane;

  for (int i = 0; i < DW_BATCH; i++)
    batch->closed[i] = 0.0f;
  for (int n = 0; n < search->planes; n++)
    {
      const int turn = n * DW_N_PHASES + batch->phase;

      begin_plane (&plane, batch,
                   G_PI * (turn + 0.5f) / (search->planes * DW_N_PHASES),
                   search->pattern->scene->camera.pixel_aspect);
      plane.dither = 0.02f + 0.96f * fraction (0.5f + turn * PLASTIC);
      search_side (&plane, search, batch, -1.0f,
                   fraction (0.5f + turn * GOLDEN));
      search_side (&plane, search, batch, 1.0f, fraction (turn * GOLDEN));
      if (search->ground)
        close_ground (&plane, batch, search);
      weigh_sectors (batch, &plane);
    }
  for (int i = 0; i < DW_BATCH; i++)
    batch->closed[i] *= (2.0f / SECTORS) / search->planes;
}

DW_VECTORISED (extern, dw_visibility_trace, trace_planes,
               (const DwHorizonSearch *search, DwPixelBatch *batch),
               (search, batch))
