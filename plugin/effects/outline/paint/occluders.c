/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Resampled depth has the stairs of its pixels, and so would any ink that it
 * hides. Here each pixel near a step goes to the side of the traced line that
 * it lies on. */
#include "config.h"

#include "effects/outline/paint/zoom.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/outline/find/cracks.h"

#define STAIR 1.25f /* old pixels from a line; no stair reaches farther */
#define ROWS 64     /* that one thread does at a time */

/* New pixels by which far ink reaches under the anti-aliased edge of ink that
 * lies inside a silhouette, so that no pale seam parts them. */
#define TUCK 0.7f

/* A line is before another if it is nearer by this share of their drop. */
#define CLEARLY_NEARER 0.25f

/* A pixel is on the owner, and not on a third surface, within this share of the
 * drop from it. */
#define OWNER_DROP 0.5f

/* A line's depth is its owner's to within so many old pixels of that surface's
 * slope, and this share of the distance. */
#define OWNER_PIXELS 4.0f
#define OWNER_SHARE 0.005f

typedef struct
{
  const DwScene *original, *scene;
  const GArray  *lines;
  DwZoom         zoom;
  float         *depth;
} Work;

/* The step that has most to say about a pixel. */
typedef struct
{
  const DwLinePoint *point;    /* NULL if there is none */
  float              distance; /* negative on the owner's side */
} Claim;

typedef struct
{
  const Work *work;
  int         top, bottom;
  Claim      *claims;
} Rows;

/* Where two lines meet, the one in front runs on. Else the closer decides. */
static gboolean
outranks (const DwScene *scene, Claim claim, Claim old)
{
  if (!old.point)
    return TRUE;

  const float lead = dw_scene_nearness (scene, claim.point->z) -
                     dw_scene_nearness (scene, old.point->z);
  const DwLinePoint *nearer = lead > 0.0f ? claim.point : old.point;

  if (fabsf (lead) > CLEARLY_NEARER * nearer->drop + nearer->slopes[DW_OWNER])
    return lead > 0.0f;
  return fabsf (claim.distance) < fabsf (old.distance);
}

/* The direction at a point lies between those of the segments that meet there,
 * which gives the right side round a corner too. */
static DwPoint
tangent (const DwLine *line, int i)
{
  const DwLinePoint *before = dw_line_point (line, i - 1),
                    *after = dw_line_point (line, i + 1);

  return (DwPoint){ after->x - before->x, after->y - before->y };
}

static void
claim_pixels (const Rows *rows, const DwLine *line, int i)
{
  const Work        *work = rows->work;
  const DwLinePoint *point = dw_line_point (line, i);
  const DwLinePoint  from = *point, to = *dw_line_point (line, i + 1);
  const float        dx = to.x - from.x, dy = to.y - from.y,
              reach = STAIR * work->zoom.y;
  const DwPoint ways[] = { tangent (line, i),
                           { dx, dy },
                           tangent (line, i + 1) };
  const float   per_square = 1.0f / dw_max (dx * dx + dy * dy, 1e-12f);
  const int     left = MAX ((int) (dw_min (from.x, to.x) - reach), 0),
            right = MIN ((int) (dw_max (from.x, to.x) + reach) + 1,
                         work->scene->width),
            top = MAX ((int) (dw_min (from.y, to.y) - reach), rows->top),
            bottom =
                MIN ((int) (dw_max (from.y, to.y) + reach) + 1, rows->bottom);

  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++)
      {
        const DwPoint at = { (float) x + 0.5f - from.x,
                             (float) y + 0.5f - from.y };
        const float   t = dw_sat ((at.x * dx + at.y * dy) * per_square);
        const DwPoint off = { at.x - t * dx, at.y - t * dy };
        const DwPoint way = ways[(t > 0.0f) + (t == 1.0f)];
        const float   leftwards = off.x * way.y - off.y * way.x;
        const Claim   claim = {
            point, copysignf (dw_length (off.x, off.y),
                              -leftwards * (float) point->owner_side)
        };
        Claim *old =
            &rows->claims[dw_scene_index (work->scene, x, y - rows->top)];

        if (fabsf (claim.distance) < reach &&
            outranks (work->scene, claim, *old))
          *old = claim;
      }
}

/* Not so where the inker has brought the point before something else. */
static gboolean
is_on_step (const Work *work, const DwLinePoint *point)
{
  const DwScene *original = work->original;
  const float    lead =
      dw_scene_nearness (original, point->z) -
      dw_scene_nearness (original, original->depth[point->pixels[DW_OWNER]]);

  return point->owner_side != 0 &&
         lead <= OWNER_PIXELS * work->zoom.y * point->slopes[DW_OWNER] +
                     OWNER_SHARE *
                         dw_nearness_scale (
                             original, dw_scene_nearness (original, point->z));
}

static void
claim_rows (const Rows *rows)
{
  const Work *work = rows->work;

  for (guint n = 0; n < work->lines->len; n++)
    {
      const DwLine *line = &g_array_index (work->lines, DwLine, n);

      for (int i = 0; i < dw_line_count (line) - !line->is_closed; i++)
        {
          const DwLinePoint *point = dw_line_point (line, i);
          const float y = point->y, next_y = dw_line_point (line, i + 1)->y;
          const float reach = STAIR * work->zoom.y;

          if (dw_max (y, next_y) + reach > (float) rows->top &&
              dw_min (y, next_y) - reach < (float) rows->bottom &&
              is_on_step (work, point))
            claim_pixels (rows, line, i);
        }
    }
}

/* A pixel that is on the right side already keeps its depth. */
static float
settle (const DwScene *scene, float depth, Claim claim)
{
  const float    owner = dw_scene_nearness (scene, claim.point->z);
  const float    drop = claim.point->drop;
  const float    lead = dw_scene_nearness (scene, depth) - owner;
  const gboolean is_behind = dw_is_sky (depth) || lead < -OWNER_DROP * drop;

  const gboolean is_inside = claim.point->side == claim.point->owner_side;

  if (claim.distance < (is_inside ? -TUCK : 0.0f))
    return is_behind ? claim.point->z : depth;
  if (is_behind || lead > OWNER_DROP * drop)
    return depth;

  const float behind = dw_scene_depth_of_nearness (scene, owner - drop);

  return behind > 0.0f ? behind : DW_SKY;
}

static void
fill_rows (int start, int end, gpointer data)
{
  const Work       *work = data;
  const DwScene    *original = work->original, *scene = work->scene;
  const DwZoom     *zoom = &work->zoom;
  g_autofree Claim *claims =
      g_new0 (Claim, (size_t) scene->width * (end - start));
  const Claim *claim = claims;

  if (zoom->y > 1.0f)
    claim_rows (&(Rows){ work, start, end, claims });
  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++, claim++)
      {
        const double old_x = (x + 0.5 - zoom->shift.x) / zoom->x,
                     old_y = (y + 0.5 - zoom->shift.y) / zoom->y;
        const float depth = dw_depth_sample (
            original, CLAMP (old_x, 0.0, original->width - 0.01),
            CLAMP (old_y, 0.0, original->height - 0.01));

        work->depth[dw_scene_index (scene, x, y)] =
            claim->point ? settle (scene, depth, *claim) : depth;
      }
}

DwScene *
dw_occluders_new (const DwScene *scene, const DwScene *original,
                  const GArray *lines, DwJob *job, GError **error)
{
  g_autofree float *depth =
      dw_alloc (dw_scene_size (scene), sizeof *depth, error);
  Work work = { original, scene, lines, dw_zoom_between (original, scene),
                depth };

  if (!depth ||
      !dw_parallel_for (job, scene->height, ROWS, fill_rows, &work, error))
    return NULL;

  DwScene *occluders = dw_scene_derive ((DwScene *) scene);

  dw_scene_take_depth (occluders, g_steal_pointer (&depth));
  return occluders;
}
