/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The border runs up the stroke's left side, round its end, and then up the
 * left side of the same stroke reversed. Each of its points ends a ray from the
 * centre line. */
#include "config.h"

#include "effects/outline/vector/ribbon.h"

/* The border is fitted to within a share of the width, between these pixels. */
#define TOLERANCE_SHARE 0.05f
#define LEAST_TOLERANCE 0.06f
#define MOST_TOLERANCE 0.2f
#define CLIPPED_TOLERANCE 0.75f /* the stencil has stairs */

#define ARC_STEP 0.25f   /* radians between the rays of a round end or join */
#define SLIGHT_TURN 0.3f /* radians; one ray serves a lesser corner */

#define BURIED 0.02f /* pixels under the ink of the stroke's other parts */
#define BURYING_REACHES 4.0f /* how far along the stroke those are sought */

typedef struct
{
  DwRibbon         ribbon;
  gboolean         is_reversed;
  const DwStencil *stencil;
  GArray          *samples;
  gboolean         is_clipped;
  gboolean         has_gap; /* points were buried since the last sample */
  GArray          *gaps;    /* guints: the sample after each */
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
add_ray (Walk *walk, const DwRib *rib, DwPoint way, float reach,
         gboolean is_corner)
{
  const float    allowed = dw_stencil_clip (walk->stencil, rib->at, way, reach);
  const DwSample sample = { dw_step (rib->at, way, allowed),
                            allowed < reach
                                ? CLIPPED_TOLERANCE
                                : dw_clamp (TOLERANCE_SHARE * rib->width,
                                            LEAST_TOLERANCE, MOST_TOLERANCE),
                            is_corner };
  GArray        *samples = walk->samples;
  DwSample      *last = samples->len > 0
                            ? &g_array_index (samples, DwSample, samples->len - 1)
                            : NULL;

  walk->is_clipped |= allowed < reach;
  if (last && dw_distance (last->at, sample.at) < LEAST_TOLERANCE)
    last->is_corner |= is_corner || walk->has_gap;
  else
    {
      if (walk->has_gap)
        g_array_append_val (walk->gaps, samples->len);
      g_array_append_val (samples, sample);
    }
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
    add_ray (walk, &rib, way, left_reach (&rib), is_corner);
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
               left_reach (rib), FALSE);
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

/* Both sides of a gap run on to the corner that they make. */
static void
close_gaps (const Walk *walk)
{
  const DwTrack track = { (DwSample *) walk->samples->data,
                          (int) walk->samples->len, TRUE };

  for (guint i = 0; i < walk->gaps->len; i++)
    {
      const int after = (int) g_array_index (walk->gaps, guint, i);
      DwSample *from = dw_track_sample (&track, after - 1),
               *to = dw_track_sample (&track, after);
      const DwPoint behind = dw_track_at (&track, after - 2),
                    ahead = dw_track_at (&track, after + 1);
      DwPoint corner = dw_between (from->at, to->at, 0.5f);

      if (!from->is_corner && !to->is_corner &&
          dw_axes_meet ((DwAxis){ from->at, dw_heading (behind, from->at) },
                        (DwAxis){ to->at, dw_heading (to->at, ahead) },
                        dw_distance (behind, from->at) +
                            dw_distance (to->at, ahead),
                        &corner))
        from->at = corner;
      else
        to->is_corner = TRUE;
      from->is_corner = TRUE;
    }
}

GArray *
dw_ribbon_border (const DwRibbon *ribbon, const DwStencil *stencil,
                  gboolean *is_clipped)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (guint));
  Walk               walk = { *ribbon, FALSE, stencil,
                              g_array_new (FALSE, FALSE, sizeof (DwSample)), .gaps = gaps };

  add_side (&walk);
  walk.is_reversed = TRUE;
  add_side (&walk);
  close_gaps (&walk);
  *is_clipped = walk.is_clipped;
  return walk.samples;
}
