/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/folds/scraps.h"

#include "core/scene/geometry.h"

/* Lengths in units. */
#define LONGEST_SCRAP 40.0f
#define LONGEST_SPECK 16.0f
#define LONGEST_STEP 10.0f

/* Beside a fold, the surface turns back by this share of the fold's own turn,
 * within so many units and so many times that turn's width. Beside a box's edge
 * it is flat, and beside a seam between round bodies it turns back slowly. */
#define TURNING_BACK 0.4f
#define NARROW_WAVE 7.0f
#define WAVE_WIDTHS 3
#define WIDEST_WAVE 30.0f

#define CLEAR_PIXELS 1.5f /* from a crease, past its anti-aliasing */
#define N_PROBES 9

typedef enum
{
  SIDE_FLAT,
  SIDE_ENDS,
  SIDE_TURNS_BACK,
} Side;

static DwCrack
pixel_at (const DwScene *scene, DwPoint at)
{
  return (DwCrack){ (int) dw_clamp (at.x, 0.0f, (float) scene->width - 1.0f),
                    (int) dw_clamp (at.y, 0.0f, (float) scene->height - 1.0f) };
}

static DwVec3
normal_at (const DwScene *scene, DwPoint at)
{
  return scene->normal[dw_crack_pixel (scene, pixel_at (scene, at), 0)];
}

static gboolean
is_by_step (const DwCracks *cracks, DwPoint at)
{
  const DwCrack right = pixel_at (cracks->scene, at);
  const DwCrack below = { right.x, right.y, 1 };

  return ((dw_crack_bits (cracks, right) | dw_crack_bits (cracks, below) |
           dw_crack_bits (cracks, dw_crack_along (right, -1)) |
           dw_crack_bits (cracks, dw_crack_along (below, -1))) &
          DW_CRACK_STEP) != 0;
}

static Side
look_aside (const DwRelief *relief, DwPoint at, DwPoint way)
{
  const DwScene *scene = relief->cracks->scene;
  const DwVec3   before = normal_at (scene, dw_step (at, way, -CLEAR_PIXELS));
  const DwVec3   turn = dw_vec3_normalize (
        dw_vec3_sub (normal_at (scene, dw_step (at, way, CLEAR_PIXELS)), before));
  const float pixels = relief->unit * (float) relief->pace;
  float       most = 0.0f, level = 0.0f;
  int         level_since = 0, width = 0;

  for (int i = 0; i < (int) (WIDEST_WAVE * pixels); i++)
    {
      const DwPoint next = dw_step (at, way, CLEAR_PIXELS + (float) i);
      const float   turned =
          dw_vec3_dot (dw_vec3_sub (normal_at (scene, next), before), turn);

      if (i > 0 && is_by_step (relief->cracks, next))
        return SIDE_ENDS;
      if (turned < (1.0f - TURNING_BACK) * most)
        return SIDE_TURNS_BACK;
      width = turned > most ? i : width;
      most = dw_max (most, turned);
      if (fabsf (turned - level) > DW_FACE_TURN)
        {
          level = turned;
          level_since = i;
        }
      if ((float) (i - level_since) >= DW_FACE_WIDTH * pixels ||
          (float) (i - WAVE_WIDTHS * width) > NARROW_WAVE * pixels)
        break;
    }
  return SIDE_FLAT;
}

/* Whether it is one crest or trough among others. */
static gboolean
is_in_waves (const DwRelief *relief, const DwLine *line, DwScrap run)
{
  int n_wavy = 0;

  for (int n = 0; n < N_PROBES; n++)
    {
      const int i = run.first + (2 * n + 1) * run.count / (2 * N_PROBES);
      const DwLinePoint *before = dw_line_point (line, i - 2),
                        *after = dw_line_point (line, i + 2);
      const DwPoint at = { dw_line_point (line, i)->x,
                           dw_line_point (line, i)->y };
      const DwPoint way = dw_across (dw_heading_or_zero (
          (DwPoint){ before->x, before->y }, (DwPoint){ after->x, after->y }));
      const Side    left = look_aside (relief, at, way);
      const Side right = look_aside (relief, at, (DwPoint){ -way.x, -way.y });

      n_wavy += MIN (left, right) != SIDE_FLAT &&
                MAX (left, right) == SIDE_TURNS_BACK;
    }
  return n_wavy > N_PROBES / 2;
}

static gboolean
is_turn (const DwLinePoint *point)
{
  return point->kind == DW_LINE_CREASE || point->kind == DW_LINE_BEVEL;
}

static gboolean
is_shallow (const DwRelief *relief, const DwLinePoint *point)
{
  const float *depth = relief->cracks->scene->depth;

  return is_turn (point) ||
         (point->kind == DW_LINE_SILHOUETTE &&
          !dw_relief_is_deep (relief, depth[point->pixels[DW_OWNER]],
                              depth[point->pixels[DW_OTHER]]));
}

static gboolean
is_dash (const DwRelief *relief, const DwLine *line, float units)
{
  if (units > LONGEST_SCRAP ||
      (line->ends[0] != DW_END_LOOSE && line->ends[1] != DW_END_LOOSE))
    return FALSE;
  for (int i = 0; i < dw_line_count (line); i++)
    if (!is_shallow (relief, dw_line_point (line, i)))
      return FALSE;
  return TRUE;
}

/* The points at one end that are a turn, but for short and shallow steps. */
static int
count_turn (const DwRelief *relief, const DwLine *line, int end, int most)
{
  const int longest_step = (int) (LONGEST_STEP * relief->unit) * relief->pace;
  int       count = 0;

  for (int i = 0; i < most; i++)
    {
      const DwLinePoint *point =
          dw_line_point (line, end ? dw_line_count (line) - 1 - i : i);

      if (is_turn (point))
        count = i + 1;
      else if (i - count >= longest_step || !is_shallow (relief, point))
        return count;
    }
  return count > 0 ? most : 0;
}

void
dw_line_find_scraps (const DwRelief *relief, const DwLine *line,
                     DwScrap scraps[2])
{
  const int   count = dw_line_count (line);
  const float units = (float) count / (relief->unit * (float) relief->pace);
  const int   head = count_turn (relief, line, 0, count);
  const int   tail = count_turn (relief, line, 1, count - head);

  scraps[0] = (DwScrap){ 0, head, TRUE };
  scraps[1] = (DwScrap){ count - tail, tail, TRUE };
  for (int end = 0; end < 2; end++)
    if (scraps[end].count > 0 &&
        (line->is_closed ||
         (head < count && line->ends[end] != DW_END_LOOSE &&
          (float) scraps[end].count <
              LONGEST_SPECK * relief->unit * (float) relief->pace) ||
         !is_in_waves (relief, line, scraps[end])))
      scraps[end].count = 0;

  if (scraps[0].count < count && !line->is_closed &&
      is_dash (relief, line, units))
    {
      scraps[0] = (DwScrap){ 0, count, units < LONGEST_SPECK };
      scraps[1].count = 0;
    }
}
