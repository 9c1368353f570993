/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/inker.h"

#include "effects/outline/inker/inking.h"
#include "effects/outline/marks/lettering.h"

/* Points to each side over which width and colour are evened out. */
#define FILTER_RADIUS 4

#define CENTRED_BELOW 5 /* ink is centred if under 1 point in 5 is a step */

static float
width_at (const DwPen *pen, DwLineKind kind, float z)
{
  const float relative = pen->relative_width[kind];
  const float width = pen->width * relative;

  if (!(pen->taper > 0.0f))
    return dw_min (width, DW_MAX_LINE_WIDTH);

  /* Finer kinds stop in proportion, so that they stay finer close by. */
  const float greatest = isnan (pen->max_width)
                             ? DW_MAX_LINE_WIDTH
                             : pen->max_width * dw_min (relative, 1.0f);

  return dw_clamp (width * powf (pen->taper_distance / z, pen->taper),
                   dw_min (pen->min_width, width), greatest);
}

/* Its alpha is a share of the main colour's. */
static DwColor
color_at (const DwScene *scene, const DwPen *pen, const DwLinePoint *point)
{
  DwColor color = pen->colors[point->kind];

  if (!isnan (color.a))
    {
      color.a =
          color.a < pen->style.color.a ? color.a / pen->style.color.a : 1.0f;
      return color;
    }

  color = pen->style.color;
  color.a = 1.0f;
  if (pen->surface_color > 0.0f)
    {
      const DwColor surface = scene->color[point->pixels[DW_OWNER]];
      const float   kept = (float) dw_srgb_decode (1.0f - pen->darken);

      color.r = dw_mix (color.r, dw_sat (surface.r) * kept, pen->surface_color);
      color.g = dw_mix (color.g, dw_sat (surface.g) * kept, pen->surface_color);
      color.b = dw_mix (color.b, dw_sat (surface.b) * kept, pen->surface_color);
    }
  return color;
}

static float
opacity_at (const DwPen *pen, float z)
{
  return 1.0f - pen->fade * dw_sat ((z - pen->fade_start) /
                                    (pen->fade_end - pen->fade_start));
}

/* Where a silhouette carries on as a crease, as at the foot of an object, the
 * ink keeps its side. A curve that is mostly crease stays centred. */
static void
unify_sides (DwLinePoint *points, int count)
{
  int votes = 0, n_sided = 0;

  for (int i = 0; i < count; i++)
    {
      votes += points[i].side;
      n_sided += points[i].side != 0;
    }

  for (int i = 0; i < count; i++)
    if (n_sided * CENTRED_BELOW < count)
      points[i].side = 0;
    else if (points[i].side == 0)
      points[i].side = votes < 0 ? -1 : 1;
}

/* Without this, a line beads wherever its kind or its owner flickers. */
static void
box_filter (const DwLine *raw, int index, DwLinePoint *point)
{
  const int n = 2 * FILTER_RADIUS + 1;
  DwColor   change = { 0 };
  float     widening = 0.0f;
  int       sides = 0;

  for (int i = index - FILTER_RADIUS; i <= index + FILTER_RADIUS; i++)
    {
      const DwLinePoint *other = dw_line_point (raw, i);

      widening += other->width - point->width;
      change.r += other->color.r - point->color.r;
      change.g += other->color.g - point->color.g;
      change.b += other->color.b - point->color.b;
      change.a += other->color.a - point->color.a;
      sides += other->side;
    }

  point->width += widening / (float) n;
  point->color.r += change.r / (float) n;
  point->color.g += change.g / (float) n;
  point->color.b += change.b / (float) n;
  point->color.a += change.a / (float) n;
  point->side = (sides > 0) - (sides < 0);
}

static void
ink_line (const DwInking *inking, int index, gpointer data)
{
  const DwPen  *pen = inking->pen;
  const DwLine *line = dw_inking_line (inking, index);
  const int     count = dw_line_count (line);

  for (int i = 0; i < count; i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      point->width = point->strength * width_at (pen, point->kind, point->z);
      point->color = color_at (
          point->kind == DW_LINE_WIRE ? inking->cracks->wired : inking->scene,
          pen, point);
      point->side = point->owner_side * (DW_ALIGN_CENTER - pen->align);
    }
  unify_sides (dw_line_point (line, 0), count);

  g_autoptr (GArray) raw = g_array_copy (line->points);

  for (int i = 0; i < count; i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      box_filter (&(DwLine){ raw, line->is_closed }, i, point);
      point->color.a *= opacity_at (pen, point->z);
    }
}

gboolean
dw_lines_ink (GArray *lines, const DwCracks *cracks, const DwPen *pen,
              DwJob *job, GError **error)
{
  const DwInking inking = { lines, cracks, cracks->scene, pen, job };

  /* Gaps come first, lest one be closed across what is left out. */
  return dw_close_gaps (&inking, error) && dw_drop_named (&inking, error) &&
         dw_drop_lettering (&inking, error) &&
         dw_drop_scraps (&inking, pen->min_length, NULL, NULL, error) &&
         dw_settle_kinds (&inking, error) &&
         dw_inking_each (&inking, ink_line, NULL, error) &&
         dw_smooth_strokes (&inking, error) &&
         dw_weigh_contours (&inking, error) &&
         dw_weigh_shade (&inking, error) && dw_weigh_named (&inking, error) &&
         dw_declutter (&inking, error) && dw_point_ends (&inking, error) &&
         dw_wobble (&inking, error);
}

DwRoles
dw_inker_roles (const DwPen *pen)
{
  if (dw_pen_has_names (pen))
    return DW_NAMING_ROLES;
  return pen->contour_width != 1.0f || pen->declutter > 0.0f
             ? DW_OBJECT_ID_ROLES
             : 0;
}
