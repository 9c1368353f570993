/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The border runs up the stroke's left side, round its end, and then up the
 * left side of the same stroke reversed. Each of its points ends a ray from the
 * centre line. */
#include "config.h"

#include "effects/outline/vector/ribbon.h"

/* The border is fitted to within a share of the width, between these pixels. */
#define TOLERANCE_SHARE 0.05f
#define LEAST_TOLERANCE 0.08f
#define MOST_TOLERANCE 0.25f
#define CLIPPED_TOLERANCE 0.8f /* the stencil has stairs */

/* Pixels between two points: too few to have a direction; and a change of reach
 * so great that a curve would swing out between them. */
#define LEAST_STEP 0.06f
#define JUMP 1.75f

#define ARC_STEP 0.25f   /* radians between the rays of a round end or join */
#define SLIGHT_TURN 0.3f /* radians; one ray serves a lesser corner */

#define BURIED 0.02f /* pixels under the ink of the stroke's other parts */
#define BURYING_REACHES 4.0f /* how far along the stroke those are sought */

typedef struct
{
  DwPoint  from, way;
  float    z, reach;
  float    tolerance;
  gboolean is_corner;
  gboolean follows_gap; /* the rays before it were buried */
  float    cut;         /* how much of its reach the stencil takes */
} Ray;

typedef struct
{
  DwRibbon ribbon;
  gboolean is_reversed;
  GArray  *rays;
  gboolean has_gap;
} Walk;

static DwRib
rib_at (const Walk *walk, int i)
{
  if (!walk->is_reversed)
    return walk->ribbon.ribs[i];

  const DwRib *given = &walk->ribbon.ribs[walk->ribbon.count - 1 - i];
  DwRib        rib = *given;

  rib.in = dw_way (given->out, (DwPoint){ 0 });
  rib.out = dw_way (given->in, (DwPoint){ 0 });
  rib.side = -given->side;
  return rib;
}

static float
left_reach (const DwRib *rib)
{
  return 0.5f * rib->width * (float) (1 + rib->side);
}

/* On the inside of a bend, the side runs under the stroke itself. */
static gboolean
is_buried (const Walk *walk, int index, DwPoint point)
{
  const DwRib own = rib_at (walk, index);

  for (int sense = -1; sense <= 1; sense += 2)
    {
      float left_to_go = BURYING_REACHES * left_reach (&own);

      for (int i = index - (sense < 0);
           i >= 0 && i + 1 < walk->ribbon.count && left_to_go > 0.0f;
           i += sense)
        {
          const DwRib   from = rib_at (walk, i), to = rib_at (walk, i + 1);
          const DwPoint way = dw_heading (from.at, to.at),
                        offset = dw_way (from.at, point);
          const float length = dw_distance (from.at, to.at),
                      along = dw_dot (way, offset),
                      across = dw_cross (offset, way);

          if (along >= -BURIED && along <= length + BURIED &&
              across > -BURIED &&
              across < dw_min (left_reach (&from), left_reach (&to)) -
                           BURIED * (1.0f + left_reach (&own)))
            return TRUE;
          left_to_go -= length;
        }
    }
  return FALSE;
}

static void
add_ray (Walk *walk, const DwRib *rib, DwPoint way, gboolean is_corner)
{
  const Ray ray = { rib->at,
                    way,
                    rib->z,
                    left_reach (rib),
                    dw_clamp (TOLERANCE_SHARE * rib->width, LEAST_TOLERANCE,
                              MOST_TOLERANCE),
                    is_corner,
                    walk->has_gap };

  g_array_append_val (walk->rays, ray);
  walk->has_gap = FALSE;
}

static void
add_side_ray (Walk *walk, int index, DwPoint tangent, gboolean is_corner)
{
  const DwRib   rib = rib_at (walk, index);
  const DwPoint way = dw_left_of (tangent);

  if (index > 0 && index < walk->ribbon.count - 1 &&
      is_buried (walk, index, dw_step (rib.at, way, left_reach (&rib))))
    walk->has_gap = TRUE;
  else
    add_ray (walk, &rib, way, is_corner);
}

/* The rays between the left of `tangent`, and that turned right by `turn`. */
static void
add_arc (Walk *walk, const DwRib *rib, DwPoint tangent, float turn)
{
  const int count = (int) ceilf (turn / ARC_STEP);

  for (int i = 1; i < count; i++)
    {
      const float angle = turn * (float) i / (float) count;

      add_ray (walk, rib,
               dw_step (dw_step ((DwPoint){ 0 }, tangent, sinf (angle)),
                        dw_left_of (tangent), cosf (angle)),
               FALSE);
    }
}

static void
add_join (Walk *walk, int index)
{
  const DwRib rib = rib_at (walk, index);
  const float turn = rib.is_node ? dw_angle (rib.in, rib.out) : 0.0f;

  if (fabsf (turn) < SLIGHT_TURN)
    {
      add_side_ray (
          walk, index,
          dw_heading ((DwPoint){ 0 }, dw_step (rib.in, rib.out, 1.0f)),
          fabsf (turn) > BURIED);
      return;
    }

  add_side_ray (walk, index, rib.in, TRUE);
  add_arc (walk, &rib, rib.in, turn);
  add_side_ray (walk, index, rib.out, TRUE);
}

static void
add_side (Walk *walk)
{
  const int   last = walk->ribbon.count - 1;
  const DwRib end = rib_at (walk, last);

  add_side_ray (walk, 0, rib_at (walk, 0).out, TRUE);
  for (int i = 1; i < last; i++)
    add_join (walk, i);
  add_side_ray (walk, last, end.in, TRUE);

  /* Ink on one side only ends square, as it is painted. */
  if (walk->ribbon.is_round[!walk->is_reversed] && end.side == 0)
    add_arc (walk, &end, end.in, (float) G_PI);
}

/* Where rays in a row reach onto a nearer object, and one of them shows there,
 * they all end at its border. */
static float *
measure_cuts (const Ray *rays, int count, const DwStencil *stencil)
{
  g_autofree DwRoom *rooms = g_new (DwRoom, count);
  float             *cuts = g_new (float, count);

  for (int i = 0; i < count; i++)
    {
      rooms[i] = dw_stencil_measure (stencil, rays[i].from, rays[i].z,
                                     rays[i].way, rays[i].reach);
      cuts[i] = rays[i].reach - rooms[i].to_bare;
    }

  for (int sense = -1; sense <= 1; sense += 2)
    {
      gboolean shows = FALSE;

      for (int n = 0, i = sense < 0 ? count - 1 : 0; n < count; n++, i += sense)
        {
          shows =
              rooms[i].to_nearer < rays[i].reach && (shows || cuts[i] > 0.0f);
          if (shows)
            cuts[i] = dw_max (cuts[i], rays[i].reach - rooms[i].to_nearer);
        }
    }
  return cuts;
}

/* A median of three, since a lone ray would make a spike or a notch. */
static gboolean
clip_rays (Ray *rays, int count, const DwStencil *stencil)
{
  g_autofree float *cuts = measure_cuts (rays, count, stencil);
  gboolean          is_clipped = FALSE;

  for (int i = 0; i < count; i++)
    {
      const float before = cuts[(i + count - 1) % count],
                  after = cuts[(i + 1) % count];

      rays[i].cut = dw_min (
          dw_clamp (cuts[i], dw_min (before, after), dw_max (before, after)),
          rays[i].reach);
      is_clipped |= rays[i].cut > 0.0f;
    }
  return is_clipped;
}

static DwPoint
tip_of (const Ray *ray)
{
  return dw_step (ray->from, ray->way, ray->reach - ray->cut);
}

/* Both sides of the gap before `ray` run on to the corner that they make. The
 * first ray and the last are corners themselves. */
static gboolean
bridge_gap (const Ray *ray, DwPoint *corner)
{
  if (ray[-1].is_corner || ray->is_corner)
    return FALSE;

  const DwPoint behind = tip_of (&ray[-2]), from = tip_of (&ray[-1]),
                to = tip_of (ray), ahead = tip_of (&ray[1]);

  *corner = dw_between (from, to, 0.5f);
  return dw_axes_meet ((DwAxis){ from, dw_heading (behind, from) },
                       (DwAxis){ to, dw_heading (to, ahead) },
                       dw_distance (behind, from) + dw_distance (to, ahead),
                       corner);
}

/* `ray` is not the first. */
static void
add_sample (GArray *samples, const Ray *ray)
{
  DwSample *last = &g_array_index (samples, DwSample, samples->len - 1);
  DwSample  sample = { tip_of (ray),
                      ray->cut > 0.0f ? CLIPPED_TOLERANCE : ray->tolerance,
                       ray->is_corner };
  DwPoint   corner;

  if (ray->follows_gap && bridge_gap (ray, &corner))
    *last = (DwSample){ corner, last->tolerance, TRUE };
  else if (ray->follows_gap ||
           fabsf (ray->reach - ray->cut - (ray[-1].reach - ray[-1].cut)) > JUMP)
    last->is_corner = sample.is_corner = TRUE;

  if (dw_distance (last->at, sample.at) < LEAST_STEP)
    last->is_corner |= sample.is_corner;
  else
    g_array_append_val (samples, sample);
}

GArray *
dw_ribbon_border (const DwRibbon *ribbon, const DwStencil *stencil,
                  gboolean *is_clipped)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Ray));
  GArray            *samples = g_array_new (FALSE, FALSE, sizeof (DwSample));

  add_side (&(Walk){ *ribbon, FALSE, list });
  add_side (&(Walk){ *ribbon, TRUE, list });

  Ray *rays = (Ray *) list->data;

  *is_clipped = clip_rays (rays, (int) list->len, stencil);

  const DwSample first = { tip_of (rays), rays->tolerance, TRUE };

  g_array_append_val (samples, first);
  for (guint i = 1; i < list->len; i++)
    add_sample (samples, &rays[i]);
  return samples;
}
