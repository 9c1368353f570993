/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A mark's middle is the centroid of its section. */
#include "config.h"

#include "effects/outline/marks/centerlines.h"

#include "effects/outline/marks/contrast.h"

#define TANGENT_LINKS 3 /* to each side */

/* Of the peak: relief below this is left out of the centroid, and where it has
 * sunk to the other, the ground has been reached. */
#define FOOT 0.3f
#define GROUND 0.1f
#define LEAST_SUNK 0.3f

/* Pixels from the skeleton: where another mark joins, a section is lopsided. */
#define MAX_SHIFT 1.0f

/* Pixels that a centroid may be off: in a hairline, and more for each pixel of
 * half its width. */
#define TOLERANCE 0.05f
#define TOLERANCE_PER_WIDTH 0.15f

/* The same, within so many pixels of a fork. */
#define FORK_TOLERANCE 0.9f
#define FORK_REACH 2
#define LEAST_JOINT \
  10.0f /* times the radius; a shorter mark may truly bend there */

/* The shadow of a thing this many pixels thin is mostly penumbra, and has no
 * more than this contrast. */
#define HAIRLINE 3.0f
#define THIN_SHADOW 0.2f

static int
relief_along (const DwTopHat *hat, DwCrack at, int offset)
{
  const DwCrack moved = dw_crack_along (at, offset);

  return dw_relief_at (hat, moved.x, moved.y);
}

static DwSwatch
swatch_along (const DwTopHat *hat, DwCrack at, int offset)
{
  const DwCrack moved = dw_crack_along (at, offset);

  return dw_swatch_at (hat->scene,
                       dw_scene_clamped_index (hat->scene, moved.x / hat->zoom,
                                               moved.y / hat->zoom));
}

/* The offset at which the mark has sunk to the ground, or to a gap. */
static int
find_side (const DwTopHat *hat, DwCrack at, int way)
{
  const float peak = (float) relief_along (hat, at, 0);
  int         offset = way;

  for (; ABS (offset) <= hat->radius + 2 * hat->zoom; offset += way)
    {
      const int here = relief_along (hat, at, offset);

      if ((float) here <= GROUND * peak ||
          ((float) here < (1.0f - GROUND) * peak &&
           relief_along (hat, at, offset + way) > here))
        break;
    }
  return offset;
}

static float
highest_near (const DwTopHat *hat, DwCrack at)
{
  const int stride = hat->radius / 3;
  int       highest = 0;

  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      highest = MAX (
          highest, dw_relief_at (hat, at.x + dx * stride, at.y + dy * stride));
  return (float) highest;
}

/* Across the mark, along the axis of `point->crack`. */
static DwSection
measure_section (const DwTopHat *hat, DwCurvePoint *point)
{
  const DwCrack at = point->crack;
  const float   zoom = (float) hat->zoom;
  const int     sides[] = { find_side (hat, at, -1), find_side (hat, at, 1) };
  const float   peak = (float) MAX (relief_along (hat, at, 0), 1);
  const float   foot =
      dw_max (FOOT * peak, (float) MAX (relief_along (hat, at, sides[0]),
                                        relief_along (hat, at, sides[1])));
  float mass = 0.0f, moment = 0.0f, width = 0.0f;

  for (int i = sides[0] + 1; i < sides[1]; i++)
    {
      const float relief = (float) relief_along (hat, at, i);

      mass += dw_max (relief - foot, 0.0f);
      moment += dw_max (relief - foot, 0.0f) * (float) i;
      width += dw_sat (relief / peak);
    }

  const float shift =
      mass > 0.0f ? dw_clamp (moment / mass, -MAX_SHIFT, MAX_SHIFT) : 0.0f;
  const gboolean is_dark = dw_ground_at (hat, at.x, at.y)->has_dark_marks;
  const gboolean is_hairline = width < HAIRLINE * zoom;
  const float    shadow = !is_dark      ? 0.0f
                          : is_hairline ? THIN_SHADOW
                                        : DW_DEEP_SHADOW;
  DwSection      section = { INFINITY, INFINITY, 0.5f * width,
                             width * peak / dw_max (highest_near (hat, at), peak) };

  point->x = (float) at.x + 0.5f + (at.axis ? 0.0f : shift);
  point->y = (float) at.y + 0.5f + (at.axis ? shift : 0.0f);
  point->tolerance =
      TOLERANCE * zoom + TOLERANCE_PER_WIDTH * section.half_width;
  for (int side = 0; side < 2; side++)
    {
      /* A narrow gap does not sink all the way to the ground. */
      const float sunk =
          dw_max (1.0f - (float) relief_along (hat, at, sides[side]) / peak,
                  LEAST_SUNK);
      const DwSwatch middle = swatch_along (hat, at, 0),
                     beside = swatch_along (hat, at, sides[side]);

      section.contrast = dw_min (
          section.contrast,
          dw_paint_contrast (hat->scene, middle, beside, shadow) / sunk);
      section.trusted = dw_min (
          section.trusted, dw_paint_contrast (hat->scene, middle, beside,
                                              is_hairline ? 0.0f : shadow) /
                               sunk);
    }
  return section;
}

void
dw_centerline_measure (const DwTopHat *hat, const DwLink *links, int count,
                       DwCurvePoint *points, DwSection *sections)
{
  for (int i = 0; i < count; i++)
    {
      const DwLink from = links[MAX (i - TANGENT_LINKS * hat->zoom, 0)],
                   to = links[MIN (i + TANGENT_LINKS * hat->zoom, count - 1)];

      points[i] = (DwCurvePoint){ .crack = { links[i].x, links[i].y,
                                             ABS (to.x - from.x) >
                                                 ABS (to.y - from.y) } };
      sections[i] = measure_section (hat, &points[i]);

      const float dx = fabsf ((float) (to.x - from.x)),
                  dy = fabsf ((float) (to.y - from.y));

      sections[i].weight *= dw_max (dx, dy) / dw_max (dw_length (dx, dy), 1.0f);
    }

  /* A branch draws the skeleton towards it. */
  const int reach = (float) count > LEAST_JOINT * (float) hat->radius
                        ? FORK_REACH * hat->zoom
                        : 0;

  for (int i = 0; i < count; i++)
    for (int j = MAX (i - reach, 0);
         links[i].is_fork && j <= MIN (i + reach, count - 1); j++)
      points[j].tolerance =
          dw_max (points[j].tolerance, FORK_TOLERANCE * (float) hat->zoom);

  dw_curve_smooth (&(DwCurve){ points, count });
}
