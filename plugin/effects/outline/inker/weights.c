/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Line weight: heavier round each object, and away from the light. */
#include "config.h"

#include "effects/outline/inker/along.h"
#include "effects/outline/inker/inking.h"

/* Steps, as shares of the distance: one within an object, and one that is
 * surely between two. */
#define SHALLOW_STEP 0.01f
#define DEEP_STEP 0.08f

#define FLICKER_POINTS 5.0f /* the radius within which a contour must last */
#define SHADE_STOPS 1.1f    /* doublings of the width, in full shade */

float
dw_step_share (const DwInking *inking, const DwLinePoint *point)
{
  const DwScene *scene = inking->scene;

  if (point->owner_side == 0)
    return 0.0f;

  const float step =
      point->drop /
      dw_nearness_scale (scene, dw_scene_nearness (scene, point->z));

  return dw_smoothstep ((step - SHALLOW_STEP) / (DEEP_STEP - SHALLOW_STEP));
}

float
dw_contour_share (const DwInking *inking, const DwLinePoint *point)
{
  const DwIdMap *objects = dw_scene_id_map (inking->scene, DW_OBJECT_ID_ROLES);

  /* What is flush with a surface is drawn on it, even if it is an object. */
  if (point->kind == DW_LINE_WIRE || point->kind == DW_LINE_MATERIAL ||
      point->kind == DW_LINE_TEXTURE || point->kind == DW_LINE_FOLD)
    return 0.0f;
  if (!objects)
    return dw_step_share (inking, point);

  const guint32 owner = objects->ids[point->pixels[DW_OWNER]];

  /* An index pass leaves at 0 all that was given no index. */
  if (owner == objects->ids[point->pixels[DW_OTHER]])
    return owner == 0 ? dw_step_share (inking, point) : 0.0f;
  return 1.0f;
}

static void
weigh_contour (const DwInking *inking, int index, gpointer data)
{
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *shares = dw_profile_new (line);

  for (int i = 0; i < dw_line_count (line); i++)
    shares[i] = dw_contour_share (inking, dw_line_point (line, i));

  /* Short lapses are filled, and short bursts dropped. What is left reaches a
   * little further, so that the weight eases off beyond the contour. */
  dw_profile_dilate (shares, line, FLICKER_POINTS);
  dw_profile_erode (shares, line, 2.0f * FLICKER_POINTS);
  dw_profile_dilate (shares, line, 2.0f * FLICKER_POINTS);
  dw_profile_ease (shares, line);

  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      point->width = dw_min (
          point->width * dw_mix (1.0f, inking->pen->contour_width, shares[i]),
          DW_MAX_LINE_WIDTH);
    }
}

gboolean
dw_weigh_contours (const DwInking *inking, GError **error)
{
  return inking->pen->contour_width == 1.0f ||
         dw_inking_each (inking, weigh_contour, NULL, error);
}

/* The side that the line's object is on, from −1 (right) to 1. Where a
 * silhouette carries on as the object's foot, it keeps its side. */
static float *
find_owner_sides (const DwLine *line)
{
  const int         count = dw_line_count (line);
  float            *sides = dw_profile_new (line);
  g_autofree float *distances = dw_profile_new (line);

  for (int i = 0; i < count; i++)
    distances[i] = INFINITY;
  for (int step = -1; step <= 1; step += 2)
    {
      float side = 0.0f, distance = INFINITY;

      for (int n = 0; n < (line->is_closed ? 2 : 1) * count; n++)
        {
          const int i = step > 0 ? n % count : count - 1 - n % count;
          const int own = dw_line_point (line, i)->owner_side;

          side = own != 0 ? (float) own : side;
          distance = own != 0 ? 0.0f : distance + 1.0f;
          if (distance < distances[i])
            {
              distances[i] = distance;
              sides[i] = side;
            }
        }
    }
  dw_profile_blur (sides, line, FLICKER_POINTS);
  return sides;
}

/* The way that the surface at a line faces across the picture, with +Y up. */
static DwPoint
facing_at (const DwScene *scene, const DwLine *line, int index, float side)
{
  const DwLinePoint *point = dw_line_point (line, index);
  const DwPoint      along = dw_line_tangent (line, index);

  if (side != 0.0f)
    return (DwPoint){ -side * along.y, -side * along.x };
  if (!scene->normal ||
      (point->kind != DW_LINE_CREASE && point->kind != DW_LINE_BEVEL &&
       point->kind != DW_LINE_FOLD))
    return (DwPoint){ 0.0f, 0.0f };

  const DwVec3 sum = dw_vec3_add (scene->normal[point->pixels[DW_OWNER]],
                                  scene->normal[point->pixels[DW_OTHER]]);

  return (DwPoint){ 0.5f * sum.x, 0.5f * sum.y };
}

static void
weigh_shade (const DwInking *inking, int index, gpointer data)
{
  const DwPen      *pen = inking->pen;
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *sides = find_owner_sides (line);
  g_autofree float *lit = dw_profile_new (line);

  for (int i = 0; i < dw_line_count (line); i++)
    {
      const DwPoint facing = facing_at (inking->scene, line, i, sides[i]);

      lit[i] = facing.x * pen->light.x + facing.y * pen->light.y;
    }
  dw_profile_ease (lit, line);
  for (int i = 0; i < dw_line_count (line); i++)
    dw_inking_weigh (inking, dw_line_point (line, i),
                     exp2f (-SHADE_STOPS * pen->shade_weight * lit[i]));
}

gboolean
dw_weigh_shade (const DwInking *inking, GError **error)
{
  return inking->pen->shade_weight == 0.0f ||
         dw_inking_each (inking, weigh_shade, NULL, error);
}
