/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The middle of a bend is where the normal is as near to one face as to the
 * other. That level set is followed from crack to crack, so its line is single
 * and unbroken. On a rounded corner the faces are out of sight, but the level
 * sets of the three bends run on to one point: each line gets such a tail. */
#include "config.h"

#include "effects/outline/find/follow.h"

#include "effects/outline/find/corner.h"

/* Cracks that a line runs on without its bend: so many of the bend's widths,
 * and a few more. */
#define TAIL_WIDTHS 2
#define TAIL_CRACKS 5

/* The faces are tracked with a lag of this share of the bend's width, and may
 * stray this far from the tracked ones (cos 12°): round a rim, not a corner. */
#define LAG 1.0f
#define LEAST_LAG 2.0f /* cracks */
#define SAME_FACE 0.978f

#define SAME_HINGE 0.8f  /* the cosine for a crease that is part of the bend */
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

#define LINES (DW_CRACK_KIND | DW_CRACK_STEP)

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
  DwArm    arm;  /* the last crack, in the direction of travel */
  DwBend   bend; /* the last that was measured */
  DwVec3   faces[2];
  gboolean is_first_left;  /* of those faces */
  float    heading;        /* the share of recent cracks with axis 1 */
  guint    tail, tail_end; /* in the path */
} Walker;

typedef struct
{
  DwArm  arm;
  DwVec3 hinge;
  int    reach[2]; /* of the bend; 0 where it was not measured */
  int    width;
} Stride;

typedef struct
{
  DwCracks          *cracks;
  const DwBendRules *rules;
  GArray            *path; /* Stride */
  GArray            *ends; /* Walker */
  int                n_measured, n_edges;
} Following;

static Stride *
stride_at (const Following *following, guint i)
{
  return &g_array_index (following->path, Stride, i);
}

static gboolean
has_first_pixel_left (DwArm arm)
{
  return arm.way == DW_ARM_UP || arm.way == DW_ARM_RIGHT;
}

static gboolean
is_crease_about (const DwCracks *cracks, DwCrack crack, DwVec3 hinge)
{
  if (dw_crack_kind (cracks, crack) != DW_LINE_CREASE ||
      (dw_crack_bits (cracks, crack) & DW_CRACK_SEEN))
    return FALSE;

  const DwVec3 turn = dw_crack_turn (cracks->scene, crack);

  return fabsf (dw_vec3_dot (turn, hinge)) > SAME_HINGE * dw_vec3_length (turn);
}

/* Whether an arm leads to the picture's border, or to a crack with one of the
 * `barriers` bits that is no part of the bend. */
static gboolean
arrives (const DwCracks *cracks, DwArm arm, DwVec3 hinge, guint barriers)
{
  const DwArm back = dw_arm_reverse (arm);

  for (int way = 0; way < DW_N_ARMS; way++)
    {
      const DwCrack crack = dw_arm_crack ((DwArm){ back.x, back.y, way });

      if (way != back.way && (dw_crack_bits (cracks, crack) & barriers) &&
          !is_crease_about (cracks, crack, hinge))
        return TRUE;
    }
  return dw_corner_is_on_border (cracks->scene, back);
}

/* Marching squares, by the two pixels ahead. A tail goes straight to a line
 * that is one crack away, since the normals beside a line are mixed. */
static DwArm
next_arm (const DwCracks *cracks, const Walker *walker, gboolean is_tail)
{
  const DwArm corner = dw_arm_reverse (walker->arm);
  const DwArm ahead = { corner.x, corner.y, walker->arm.way };
  const int   left = !has_first_pixel_left (ahead);

  if (is_tail && arrives (cracks, ahead, walker->bend.hinge, LINES))
    return ahead;

  for (int hand = 0; hand < 2; hand++)
    {
      const DwVec3 normal = cracks->scene->normal[dw_crack_pixel (
          cracks->scene, dw_arm_crack (ahead), left ^ hand)];

      if (dw_is_past_middle (walker->faces, normal) ==
          (walker->is_first_left ^ hand))
        return (DwArm){ ahead.x, ahead.y,
                        (ahead.way + (hand ? 1 : 3)) % DW_N_ARMS };
    }
  return ahead;
}

static void
add_stride (Following *following, const Walker *walker, gboolean is_measured)
{
  const DwBend *bend = &walker->bend;
  const Stride  stride = { walker->arm,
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
track_bend (const Following *following, Walker *walker, gboolean *is_edge)
{
  const int flip = has_first_pixel_left (walker->arm) != walker->is_first_left;
  DwBend    bend = walker->bend;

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
longest_tail (const Walker *walker)
{
  return TAIL_WIDTHS * dw_bend_width (&walker->bend) + TAIL_CRACKS;
}

/* Adds to the path as far as the bend goes, and returns the walker there. */
static Walker
walk (Following *following, Walker walker)
{
  DwCracks *cracks = following->cracks;
  GArray   *path = following->path;
  Walker    last = walker;
  guint     kept = path->len, held = kept;

  while (
      path->len - kept < longest_tail (&walker) &&
      !arrives (cracks, walker.arm, walker.bend.hinge, LINES | DW_CRACK_SEEN))
    {
      walker.arm = next_arm (cracks, &walker, FALSE);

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

static void
erase_crease (DwCracks *cracks, DwCrack crack, DwVec3 hinge)
{
  if (is_crease_about (cracks, crack, hinge))
    dw_crack_set_kind (cracks, crack, DW_LINE_NONE);
}

static void
draw_stride (const Following *following, const Stride *stride)
{
  DwCracks     *cracks = following->cracks;
  const DwCrack own = dw_arm_crack (stride->arm);

  for (int i = -stride->reach[0]; i <= stride->reach[1]; i++)
    {
      const DwCrack at = dw_crack_along (own, i);
      const DwCrack across = { at.x, at.y, !at.axis };

      erase_crease (cracks, at, stride->hinge);
      for (int back = 0; back < 2 && i > -stride->reach[0]; back++)
        erase_crease (cracks, dw_crack_along (across, -back), stride->hinge);
    }

  dw_crack_set_kind (cracks, own, following->rules->kind);
  if (stride->width > DW_SHARP_WIDTH ||
      following->rules->kind != DW_LINE_CREASE)
    dw_crack_mark (cracks, own, DW_CRACK_VAGUE);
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
  Walker          ends[2];

  for (int i = -seed->reach[0]; i <= seed->reach[1]; i++)
    if (dw_crack_bits (cracks, dw_crack_along (seed->crack, i)) & DW_CRACK_SEEN)
      return;

  g_array_set_size (following->path, 0);
  following->n_measured = following->n_edges = 0;
  for (int end = 0; end < 2; end++)
    {
      const DwArm  arm = end ? dw_arm_reverse (dw_arm_of (seed->crack))
                             : dw_arm_of (seed->crack);
      const Walker walker = { arm,
                              *seed,
                              { seed->faces[0], seed->faces[1] },
                              has_first_pixel_left (arm),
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
    draw_stride (following, stride_at (following, i));
  g_array_append_vals (following->ends, ends, 2);
}

/* How far round the corner a walker is: 0 on its bend, 1 on the third face. */
static float
measure_climb (const DwScene *scene, const Walker *walker)
{
  return fabsf (dw_vec3_dot (
      scene->normal[dw_crack_pixel (scene, dw_arm_crack (walker->arm), 0)],
      walker->bend.hinge));
}

static void
grow_tail (Following *following, Walker *end)
{
  GArray   *path = following->path;
  const int patience =
      TAIL_CRACKS + (int) (PATIENCE * (float) dw_bend_width (&end->bend));
  float highest = IN_CORNER;
  int   stalled = 0;

  end->tail = path->len;
  while (path->len - end->tail < longest_tail (end) && stalled < patience &&
         !arrives (following->cracks, end->arm, end->bend.hinge, LINES))
    {
      end->arm = next_arm (following->cracks, end, TRUE);
      add_stride (following, end, FALSE);
      draw_stride (following, stride_at (following, path->len - 1));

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
trim_tail (const Following *following, const Walker *end)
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
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Stride));
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (Walker));
  Following          following = { cracks, rules, path, ends };

  for (guint i = 0; i < seeds->len && dw_job_continues (job, NULL); i++)
    follow_seed (&following, &g_array_index (seeds, DwBend, i));

  g_array_set_size (path, 0);
  for (guint i = 0; i < ends->len; i++)
    grow_tail (&following, &g_array_index (ends, Walker, i));
  for (guint i = 0; i < ends->len; i++)
    trim_tail (&following, &g_array_index (ends, Walker, i));
  dw_cracks_forget_seen (cracks);
  return dw_job_continues (job, error);
}
