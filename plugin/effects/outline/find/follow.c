/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The middle of a bend is where the normal is as near to one face as to the
 * other. That level set is followed from crack to crack, so its line is single
 * and unbroken. On a rounded corner the faces are out of sight, but the level
 * sets of the three bends run on to one point: each line gets such a tail. */
#include "config.h"

#include "effects/outline/find/follow.h"

#include "effects/outline/find/walker.h"

/* Cracks that a line runs on without its bend: so many of the bend's widths,
 * and a few more. */
#define TAIL_WIDTHS 2
#define TAIL_CRACKS 5

/* The faces are tracked with a lag of this share of the bend's width, and may
 * stray this far from the tracked ones (cos 12°): round a rim, not a corner. */
#define LAG 1.0f
#define LEAST_LAG 2.0f /* cracks */
#define SAME_FACE 0.978f

#define HEADING_CRACKS 8 /* that tell which axis crosses the line */

/* A line's bend must be an edge along this share of it; and for so many of its
 * own widths, of the picture's heights, and of cracks. */
#define EDGE_SHARE 0.35f
#define EDGE_WIDTHS 0.15f
#define EDGE_LENGTH 0.008f
#define EDGE_CRACKS 4

/* A path that fails stays marked if it is longer than so many tails, and is not
 * tried again. A shorter one would only bar the way of a better one. */
#define MAX_RETRIED 8

/* A tail that has climbed this far into a corner, and then no further for this
 * share of the bend's width, has left it. It would run on beside another bend.
 */
#define IN_CORNER 0.3f
#define LEAST_CLIMB 0.03f
#define PATIENCE 0.25f

/* Junctions are one corner within so many pixels, and this share of the bend's
 * width more. */
#define FORK_REACH 2
#define FORK_SHARE 0.2f

typedef struct
{
  DwCracks          *cracks;
  const DwBendRules *rules;
  GArray            *path; /* DwStride */
  GArray            *ends; /* DwWalker */
  int                n_measured, n_edges;
} Following;

static DwStride *
stride_at (const Following *following, guint i)
{
  return &g_array_index (following->path, DwStride, i);
}

static void
add_stride (Following *following, const DwWalker *walker, gboolean is_measured)
{
  const DwBend  *bend = &walker->bend;
  const DwStride stride = { walker->arm,
                            bend->hinge,
                            { is_measured ? bend->reach[0] : 0,
                              is_measured ? bend->reach[1] : 0 },
                            dw_bend_width (bend) };

  g_array_append_val (following->path, stride);
  dw_crack_mark (following->cracks, dw_arm_crack (walker->arm), DW_CRACK_SEEN);
}

static void
cut_path (Following *following, guint kept)
{
  for (guint i = kept; i < following->path->len; i++)
    dw_crack_unmark (following->cracks,
                     dw_arm_crack (stride_at (following, i)->arm),
                     DW_CRACK_SEEN);
  g_array_set_size (following->path, kept);
}

/* Whether the walker's bend is still there, across its crack. */
static gboolean
track_bend (const Following *following, DwWalker *walker, gboolean *is_edge)
{
  const int flip =
      dw_arm_has_first_pixel_left (walker->arm) != walker->is_first_left;
  DwBend bend = walker->bend;

  bend.hinge = dw_vec3_normalize (
      dw_vec3_cross (walker->faces[flip], walker->faces[!flip]));
  if (!dw_bend_measure (following->cracks, following->rules,
                        dw_arm_crack (walker->arm), &bend) ||
      dw_vec3_dot (bend.faces[flip], walker->faces[0]) < SAME_FACE ||
      dw_vec3_dot (bend.faces[!flip], walker->faces[1]) < SAME_FACE)
    return FALSE;

  const float pull = 1.0f / (LEAST_LAG + LAG * (float) dw_bend_width (&bend));

  *is_edge = dw_bend_is_edge (following->cracks, following->rules, &bend);
  for (int i = 0; i < 2 && *is_edge; i++)
    walker->faces[i] = dw_vec3_normalize (
        dw_vec3_add (dw_vec3_scale (walker->faces[i], 1.0f - pull),
                     dw_vec3_scale (bend.faces[i ^ flip], pull)));
  walker->bend = bend;
  return TRUE;
}

static guint
longest_tail (const DwWalker *walker)
{
  return TAIL_WIDTHS * dw_bend_width (&walker->bend) + TAIL_CRACKS;
}

/* Adds to the path as far as the bend goes, and returns the walker there. */
static DwWalker
walk (Following *following, DwWalker walker)
{
  DwCracks *cracks = following->cracks;
  GArray   *path = following->path;
  DwWalker  last = walker;
  guint     kept = path->len, held = kept;

  while (path->len - kept < longest_tail (&walker) &&
         !dw_arm_arrives (cracks, walker.arm, walker.bend.hinge,
                          DW_CRACK_LINES | DW_CRACK_SEEN))
    {
      walker.arm = dw_walker_next_arm (cracks, &walker, FALSE);

      const float axis = (float) dw_arm_crack (walker.arm).axis;

      walker.heading = dw_mix (walker.heading, axis, 1.0f / HEADING_CRACKS);

      const gboolean crosses = fabsf (walker.heading - axis) < 0.6f;
      gboolean       is_edge = FALSE;
      const gboolean holds =
          crosses && track_bend (following, &walker, &is_edge);

      add_stride (following, &walker, holds);
      if (!holds)
        continue;

      held = path->len;
      following->n_measured++;
      following->n_edges += is_edge;

      /* A bevel runs on as its face turns away. A crease is only mended. */
      if (is_edge || following->rules->kind == DW_LINE_BEVEL)
        {
          kept = held;
          last = walker;
        }
    }

  cut_path (following, kept);
  return last;
}

static gboolean
is_convincing (const Following *following, const DwBend *seed)
{
  const float edges = (float) following->n_edges;

  return edges >= EDGE_SHARE * (float) following->n_measured &&
         edges >= EDGE_WIDTHS * (float) dw_bend_width (seed) &&
         edges >=
             EDGE_LENGTH * dw_scene_frame_height (following->cracks->scene) &&
         edges >= EDGE_CRACKS;
}

static void
follow_seed (Following *following, const DwBend *seed)
{
  const DwCracks *cracks = following->cracks;
  DwWalker        ends[2];

  for (int i = -seed->reach[0]; i <= seed->reach[1]; i++)
    if (dw_crack_bits (cracks, dw_crack_along (seed->crack, i)) & DW_CRACK_SEEN)
      return;

  g_array_set_size (following->path, 0);
  following->n_measured = following->n_edges = 0;
  for (int end = 0; end < 2; end++)
    {
      const DwArm    arm = end ? dw_arm_reverse (dw_arm_of (seed->crack))
                               : dw_arm_of (seed->crack);
      const DwWalker walker = { arm,
                                *seed,
                                { seed->faces[0], seed->faces[1] },
                                dw_arm_has_first_pixel_left (arm),
                                0.5f };

      add_stride (following, &walker, TRUE);
      ends[end] = walk (following, walker);
    }

  if (!is_convincing (following, seed))
    {
      if (following->path->len <= MAX_RETRIED * longest_tail (&ends[0]))
        cut_path (following, 0);
      return;
    }

  for (guint i = 0; i < following->path->len; i++)
    dw_stride_draw (following->cracks, following->rules->kind,
                    stride_at (following, i));
  g_array_append_vals (following->ends, ends, 2);
}

/* How far round the corner a walker is: 0 on its bend, 1 on the third face. */
static float
measure_climb (const DwScene *scene, const DwWalker *walker)
{
  return fabsf (dw_vec3_dot (
      scene->normal[dw_crack_pixel (scene, dw_arm_crack (walker->arm), 0)],
      walker->bend.hinge));
}

static void
grow_tail (Following *following, DwWalker *end)
{
  GArray   *path = following->path;
  const int patience =
      TAIL_CRACKS + (int) (PATIENCE * (float) dw_bend_width (&end->bend));
  float highest = IN_CORNER;
  int   stalled = 0;

  end->tail = path->len;
  while (path->len - end->tail < longest_tail (end) && stalled < patience &&
         !dw_arm_arrives (following->cracks, end->arm, end->bend.hinge,
                          DW_CRACK_LINES))
    {
      end->arm = dw_walker_next_arm (following->cracks, end, TRUE);
      add_stride (following, end, FALSE);
      dw_stride_draw (following->cracks, following->rules->kind,
                      stride_at (following, path->len - 1));

      const float climb = measure_climb (following->cracks->scene, end);

      stalled += highest > IN_CORNER;
      if (climb > highest + LEAST_CLIMB)
        {
          highest = climb;
          stalled = 0;
        }
    }
  end->tail_end = path->len;
}

/* How many lines end at or near a corner, on others that were followed. */
static int
count_forks (const DwCracks *cracks, DwArm at, int reach)
{
  int forks = 0;

  for (int y = at.y - reach; y <= at.y + reach; y++)
    for (int x = at.x - reach; x <= at.x + reach; x++)
      {
        int arms = 0;

        for (int way = 0; way < DW_N_ARMS; way++)
          {
            const guint bits =
                dw_crack_bits (cracks, dw_arm_crack ((DwArm){ x, y, way }));

            arms += (bits & DW_CRACK_KIND) && (bits & DW_CRACK_SEEN);
          }
        forks += MAX (arms - 2, 0);
      }
  return forks;
}

/* Cuts a tail back to its last junction, if it met nothing, or if it ran on
 * past the corner where two others joined it. */
static void
trim_tail (const Following *following, const DwWalker *end)
{
  DwCracks   *cracks = following->cracks;
  const DwArm tip = dw_arm_reverse (end->arm);
  guint       kept = end->tail_end;

  while (kept > end->tail &&
         dw_corner_count_lines (cracks, stride_at (following, --kept)->arm) < 3)
    ;

  if (kept == end->tail_end ||
      (!dw_corner_is_loose_end (cracks, tip) &&
       (count_forks (cracks, tip, 0) > 0 ||
        count_forks (cracks, stride_at (following, kept)->arm,
                     FORK_REACH + (int) (FORK_SHARE * (float) dw_bend_width (
                                                          &end->bend))) < 2)))
    return;

  for (guint i = kept; i < end->tail_end; i++)
    dw_crack_unmark (cracks, dw_arm_crack (stride_at (following, i)->arm),
                     DW_CRACK_KIND | DW_CRACK_VAGUE | DW_CRACK_SEEN);
}

gboolean
dw_bends_follow (DwCracks *cracks, const DwBendRules *rules,
                 const GArray *seeds, DwJob *job, GError **error)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (DwStride));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (DwWalker));
  Following          following = { cracks, rules, path, ends };

  for (guint i = 0; i < seeds->len && dw_job_continues (job, NULL); i++)
    follow_seed (&following, &g_array_index (seeds, DwBend, i));

  g_array_set_size (path, 0);
  for (guint i = 0; i < ends->len; i++)
    grow_tail (&following, &g_array_index (ends, DwWalker, i));
  for (guint i = 0; i < ends->len; i++)
    trim_tail (&following, &g_array_index (ends, DwWalker, i));
  dw_cracks_forget_seen (cracks);
  return dw_job_continues (job, error);
}
