/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A bend is the run of cracks with the greatest sum of turns, less a toll for
 * each crack: a maximum subarray, as in Bentley, "Algorithm Design Techniques",
 * 1984. Unlike a threshold, that carries over facets and noise. */
#include "config.h"

#include "effects/outline/find/bends.h"

#include "effects/outline/find/criteria.h"

/* The toll, as a share of the bend's mean turn. Foreshortening can halve the
 * turn at one end. */
#define TOLL 0.2f

/* The sum may fall, across a facet, and rise again: by this share of the
 * sharpest turn so far, and at most so many radians. */
#define LOSS_SHARE 0.7f
#define MAX_LOSS 0.17f

/* Each try at finding a bend looks for one this much gentler. */
#define GENTLER 3.0f
#define REFINEMENTS 2

/* A greater turn, in radians, is the rim of something thin. */
#define MAX_ANGLE 2.4f

/* A face's normals stay within this share of the bend's angle. */
#define FLATNESS 0.1f

/* The least widths of the two faces, as shares of the bend's; a wave is flat
 * for a third. The broad one has at least so many pixels. */
#define BROAD_FACE 0.8f
#define NARROW_FACE 0.4f
#define BROAD_PIXELS 5
#define ACROSS 0.3f /* the same, along the bend */

/* A bend of fewer radians needs two broad faces: a narrow one may be a facet.
 */
#define WHOLE_ANGLE 1.2f

/* Where the surface ends at once, a face shows only in that the turning slows
 * to this share. At a rim it quickens. */
#define EASED 0.5f

/* A crease cuts a face short too, if it turns back by this share of the bend
 * within two cracks. */
#define TURNED_BACK 0.7f

/* Even anti-aliased, a sharp crease has this share of its turn in two cracks;
 * or so many radians, where a bump map adds to the rest. */
#define SHARP_ANGLE 1.3f
#define SHARP_SHARE 0.86f

/* Moves the middle off a facet that lies exactly there. */
#define MIDDLE_BIAS 0.02f

gboolean
dw_is_past_middle (const DwVec3 faces[2], DwVec3 normal)
{
  return dw_vec3_dot (normal, dw_vec3_sub (faces[1], faces[0])) > MIDDLE_BIAS;
}

static gboolean
is_border (const DwCracks *cracks, DwCrack crack)
{
  const guint bits = dw_crack_bits (cracks, crack);

  return (bits & DW_CRACK_STEP) || (bits & DW_CRACK_KIND) == DW_LINE_ID;
}

/* Whether the surface has ended at a crack, going one way. The pixels at its
 * border do not count: their normals mix with those beyond it. */
static gboolean
has_ended (const DwCracks *cracks, DwCrack crack, int way)
{
  for (int i = 0; i <= 1 + cracks->blur; i++)
    if (is_border (cracks, dw_crack_along (crack, i * way)))
      return TRUE;
  return !dw_crack_exists (cracks->scene, crack);
}

static float
turn_about (const DwScene *scene, DwCrack crack, DwVec3 hinge)
{
  return dw_vec3_dot (dw_crack_turn (scene, crack), hinge);
}

static int
find_reach (const DwCracks *cracks, const DwBend *bend, int way, float toll,
            int limit)
{
  float loss = 0.0f;
  float sharpest = turn_about (cracks->scene, bend->crack, bend->hinge);
  int   reach = 0;

  for (int i = 1; i <= limit; i++)
    {
      const DwCrack crack = dw_crack_along (bend->crack, i * way);

      if (has_ended (cracks, crack, way))
        break;

      const float turn = turn_about (cracks->scene, crack, bend->hinge);

      sharpest = dw_max (sharpest, turn);
      loss += toll - turn;
      if (loss > dw_min (LOSS_SHARE * sharpest, MAX_LOSS))
        break;
      if (loss < 0.0f)
        {
          loss = 0.0f;
          reach = i;
        }
    }
  return reach;
}

static DwVec3
normal_at (const DwScene *scene, DwCrack crack, int offset)
{
  return scene->normal[dw_crack_pixel (scene, crack, offset)];
}

/* From the bend's crack and hinge. */
static gboolean
spread (const DwCracks *cracks, const DwBendRules *rules, float toll,
        DwBend *bend)
{
  for (int side = 0; side < 2; side++)
    {
      const int way = 2 * side - 1;

      bend->reach[side] =
          find_reach (cracks, bend, way, toll, rules->max_width);
      bend->faces[side] = normal_at (cracks->scene, bend->crack,
                                     side + way * bend->reach[side]);
    }

  const DwVec3 hinge = dw_vec3_cross (bend->faces[0], bend->faces[1]);

  bend->angle = atan2f (dw_vec3_dot (hinge, bend->hinge),
                        dw_vec3_dot (bend->faces[0], bend->faces[1]));
  if (!(bend->angle > rules->least_angle && bend->angle < MAX_ANGLE) ||
      bend->angle < dw_normal_noise (cracks, bend->crack) ||
      dw_bend_width (bend) > rules->max_width)
    return FALSE;

  bend->hinge = dw_vec3_normalize (hinge);
  return TRUE;
}

static float
mean_turn (const DwBend *bend)
{
  return bend->angle / (float) dw_bend_width (bend);
}

gboolean
dw_bend_measure (const DwCracks *cracks, const DwBendRules *rules,
                 DwCrack crack, DwBend *bend)
{
  bend->crack = crack;
  return spread (cracks, rules, TOLL * mean_turn (bend), bend);
}

static DwCrack
find_middle (const DwScene *scene, const DwBend *bend)
{
  int offset = -bend->reach[0];

  while (offset < bend->reach[1] &&
         !dw_is_past_middle (bend->faces,
                             normal_at (scene, bend->crack, offset + 1)))
    offset++;
  return dw_crack_along (bend->crack, offset);
}

gboolean
dw_bend_find (const DwCracks *cracks, const DwBendRules *rules, DwCrack crack,
              DwBend *bend)
{
  const DwVec3 hinge = dw_crack_turn (cracks->scene, crack);
  const float  gentlest = rules->least_angle / (float) rules->max_width;
  float        turn = dw_vec3_length (hinge);

  *bend = (DwBend){ crack };
  if (!(turn > gentlest) || has_ended (cracks, crack, -1) ||
      has_ended (cracks, crack, 1))
    return FALSE;

  bend->hinge = dw_vec3_scale (hinge, 1.0f / turn);
  while (!spread (cracks, rules, TOLL * turn, bend))
    {
      turn /= GENTLER;
      if (turn < gentlest)
        return FALSE;
    }
  /* The first toll was a guess, and may have left facets out. */
  for (int i = 0; i < REFINEMENTS; i++)
    if (!dw_bend_measure (cracks, rules, find_middle (cracks->scene, bend),
                          bend))
      return FALSE;
  return TRUE;
}

static gboolean
turns_back (const DwCracks *cracks, const DwBend *bend, DwCrack crack, int way)
{
  const DwCrack next = dw_crack_along (crack, way);

  return dw_crack_exists (cracks->scene, next) &&
         turn_about (cracks->scene, crack, bend->hinge) +
                 turn_about (cracks->scene, next, bend->hinge) <
             -TURNED_BACK * bend->angle;
}

/* The width of the face on one side, in cracks, up to `limit`. */
static int
measure_face (const DwCracks *cracks, const DwBend *bend, int side, int limit,
              gboolean *is_cut_short)
{
  const int   way = 2 * side - 1;
  const float least_cosine = cosf (FLATNESS * bend->angle);

  for (int width = 0; width < limit; width++)
    {
      const DwCrack crack =
          dw_crack_along (bend->crack, way * (bend->reach[side] + 1 + width));

      *is_cut_short = has_ended (cracks, crack, way) ||
                      turns_back (cracks, bend, crack, way);
      if (*is_cut_short || dw_vec3_dot (normal_at (cracks->scene, crack, side),
                                        bend->faces[side]) < least_cosine)
        return width;
    }
  return limit;
}

/* A row that runs along another bevel sees that as flat, but it is not flat
 * across the row. One way is enough: the other may lead back into the bend. */
static gboolean
is_flat_across (const DwScene *scene, const DwBend *bend, int side)
{
  const DwCrack end =
      dw_crack_along (bend->crack, side + (2 * side - 1) * bend->reach[side]);
  const int reach = (int) (ACROSS * (float) dw_bend_width (bend));

  for (int way = -1; way <= 1; way += 2)
    {
      const DwCrack at =
          dw_crack_along ((DwCrack){ end.x, end.y, !end.axis }, way * reach);

      if (dw_vec3_dot (
              scene->normal[dw_scene_clamped_index (scene, at.x, at.y)],
              bend->faces[side]) > cosf (FLATNESS * bend->angle))
        return TRUE;
    }
  return FALSE;
}

static gboolean
eases_off (const DwCracks *cracks, const DwBend *bend, int side)
{
  const DwCrack last =
      dw_crack_along (bend->crack, (2 * side - 1) * bend->reach[side]);

  return turn_about (cracks->scene, last, bend->hinge) <
         EASED * mean_turn (bend);
}

static gboolean
has_faces (const DwCracks *cracks, const DwBend *bend)
{
  const float width = (float) dw_bend_width (bend);
  const int   broad = MAX (BROAD_PIXELS, (int) (BROAD_FACE * width));
  gboolean    has_broad_face = FALSE;

  for (int side = 0; side < 2; side++)
    {
      gboolean  is_cut_short = FALSE;
      const int face = measure_face (cracks, bend, side, broad, &is_cut_short);

      has_broad_face |= face == broad;
      if ((face < broad && bend->angle < WHOLE_ANGLE) ||
          (!is_cut_short && !is_flat_across (cracks->scene, bend, side)))
        return FALSE;
      if (face < MAX (1, (int) (NARROW_FACE * width)) &&
          !(is_cut_short && cracks->blur == 0 &&
            (face > 0 || width <= DW_SHARP_WIDTH + 1 ||
             eases_off (cracks, bend, side))))
        return FALSE;
    }
  return has_broad_face;
}

static gboolean
holds_crease (const DwCracks *cracks, const DwBend *bend)
{
  for (int i = -bend->reach[0]; i <= bend->reach[1]; i++)
    {
      const DwCrack crack = dw_crack_along (bend->crack, i);

      if (dw_crack_kind (cracks, crack) == DW_LINE_CREASE &&
          !dw_is_bump (cracks, crack))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_sharp (const DwScene *scene, const DwBend *bend)
{
  const float most_cosine =
      cosf (dw_min (SHARP_SHARE * bend->angle, SHARP_ANGLE));

  for (int i = -bend->reach[0]; i < bend->reach[1]; i++)
    if (dw_vec3_dot (normal_at (scene, bend->crack, i),
                     normal_at (scene, bend->crack, i + 2)) < most_cosine)
      return TRUE;
  return dw_bend_width (bend) == 1;
}

gboolean
dw_bend_is_edge (const DwCracks *cracks, const DwBendRules *rules,
                 const DwBend *bend)
{
  if (rules->kind == DW_LINE_CREASE)
    return holds_crease (cracks, bend) || has_faces (cracks, bend);
  return !is_sharp (cracks->scene, bend) && has_faces (cracks, bend);
}
