/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Draws a texture as an inker does: a broad shape by its outline (edges.c), and
 * a joint or a small letter by one line along its middle (top-hat.c,
 * skeleton.c, chains.c, centerlines.c, survey.c). */
#include "config.h"

#include "effects/outline/marks/textures.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/find/trace.h"
#include "effects/outline/marks/contrast.h"
#include "effects/outline/marks/edges.h"
#include "effects/outline/marks/survey.h"

/* At the least, the middle and the most detail: contrasts, and pixels across.
 */
static const float edge_contrast[] = { 0.3f, 0.12f, 0.015f };
static const float letter_contrast[] = { 0.28f, 0.18f, 0.1f };
static const float joint_contrast[] = { 0.28f, 0.06f, 0.008f };
static const float least_patch[] = { 24.0f, 14.0f, 10.0f };

#define OUTLINED 6.0f /* pixels; a wider stroke gets two edges */

/* The share of the pixels round a mark that are on lines, as it begins to fade
 * and when it is gone, and the cells to each side that are counted. */
#define CROWDED 0.24f
#define CLOGGED 0.34f
#define CROWD_CELLS 3

/* Letters are read by their thicks and thins. So from the one contrast to the
 * other, a line begins to follow its mark's weight: it is plain for so many
 * pixels of that, and within these bounds. */
#define PLAIN_CONTRAST 0.3f
#define BOLD_CONTRAST 0.42f
#define PLAIN_WEIGHT 1.5f
#define THINNEST 0.55f
#define THICKEST 2.0f
#define WEIGHT_REACH 2 /* pixels along the line that it is evened out over */

/* A mark this many times the radius long fades where fewer than a share of its
 * sections keep the other share of its contrast. */
#define LONG_MARK 8
#define SHOWN 0.4f
#define LOST 0.2f

#define MAX_JOIN                                                               \
  4                  /* pixels from a mark's end to the line that it runs into \
                      */
#define END_POINTS 3 /* that give an end its direction */

typedef struct
{
  const DwSurvey *survey;
  guint16        *crowds; /* the links that are drawn in each cell */
} Drawing;

static float
at_detail (const DwCracks *cracks, const float *range)
{
  const float above = 2.0f * cracks->rules.texture_detail - 1.0f;

  return range[1] *
         powf (range[above > 0.0f ? 2 : 0] / range[1], fabsf (above));
}

static void
count_crowds (const Drawing *drawing)
{
  const DwSurvey *survey = drawing->survey;

  for (guint i = 0; i < survey->chains->len; i++)
    {
      const DwChain chain = dw_survey_chain (survey, i);
      const DwLink *links = dw_survey_links (survey, chain);

      for (int j = 0; survey->verdicts[i].is_drawn && j < chain.count; j++)
        drawing
            ->crowds[dw_top_hat_cell (survey->hat, links[j].x, links[j].y)]++;
    }
}

static float
fade_in_crowd (const Drawing *drawing, DwLink link)
{
  const DwTopHat *hat = drawing->survey->hat;
  const int       column = link.x / hat->cell, row = link.y / hat->cell;
  const int       left = MAX (column - CROWD_CELLS, 0),
            top = MAX (row - CROWD_CELLS, 0);
  const int right = MIN (column + CROWD_CELLS + 1, hat->columns),
            bottom = MIN (row + CROWD_CELLS + 1, hat->rows);
  const int area =
      (MIN (right * hat->cell, hat->size.width) - left * hat->cell) *
      (MIN (bottom * hat->cell, hat->size.height) - top * hat->cell);
  int count = 0;

  for (int y = top; y < bottom; y++)
    for (int x = left; x < right; x++)
      count += drawing->crowds[(size_t) y * hat->columns + x];
  return dw_sat ((CLOGGED - (float) (count * hat->zoom) / (float) area) /
                 (CLOGGED - CROWDED));
}

/* A harmonic mean, since a section through a fork is far too heavy. */
static float
follow_weight (const DwSurvey *survey, guint index, int at)
{
  const DwChain chain = dw_survey_chain (survey, index);
  const float   scale =
      dw_marks_scale (survey->hat->scene) * (float) survey->hat->zoom;
  const int reach = (int) (WEIGHT_REACH * scale);
  float     sum = 0.0f;

  for (int i = at - reach; i <= at + reach; i++)
    sum +=
        1.0f /
        dw_clamp (survey->sections[chain.start + CLAMP (i, 0, chain.count - 1)]
                          .weight /
                      (PLAIN_WEIGHT * scale),
                  THINNEST, THICKEST);
  return dw_mix (
      1.0f, (float) (2 * reach + 1) / sum,
      dw_smoothstep ((survey->verdicts[index].contrast - PLAIN_CONTRAST) /
                     (BOLD_CONTRAST - PLAIN_CONTRAST)));
}

/* A long mark may run on beside a line, or into a broad shape. */
static float
fade_where_lost (const DwSurvey *survey, guint index, int at)
{
  const DwChain chain = dw_survey_chain (survey, index);
  const int     reach = survey->hat->radius;
  const int from = MAX (at - reach, 0), to = MIN (at + reach, chain.count - 1);
  int       n_shown = 0;

  if (chain.count < LONG_MARK * reach)
    return 1.0f;

  for (int i = from; i <= to; i++)
    n_shown += survey->sections[chain.start + i].trusted >
               LOST * survey->verdicts[index].trusted;
  return dw_smoothstep ((float) n_shown / (SHOWN * (float) (to - from + 1)));
}

/* Carries an end on to the line or the border that it runs into. */
static void
finish_end (const DwSurvey *survey, DwLine *line, int which)
{
  const DwScene     *scene = survey->cracks->scene;
  const DwLinePoint *points = (DwLinePoint *) line->points->data;
  const int last = dw_line_count (line) - 1, back = MIN (END_POINTS, last);
  const DwLinePoint tip = points[which ? last : 0],
                    inner = points[which ? last - back : back];
  const DwVec3 way =
      dw_vec3_normalize ((DwVec3){ tip.x - inner.x, tip.y - inner.y, 0.0f });
  DwCrack at = { (int) tip.x, (int) tip.y };

  for (int i = 1; i <= MAX_JOIN; i++)
    {
      const int x = (int) floorf (tip.x + way.x * (float) i),
                y = (int) floorf (tip.y + way.y * (float) i);
      const gboolean is_outside =
          x < 0 || y < 0 || x >= scene->width || y >= scene->height;

      if (is_outside ||
          (x != at.x &&
           dw_survey_is_taken (survey, (DwCrack){ MIN (x, at.x), at.y, 0 })) ||
          (y != at.y &&
           dw_survey_is_taken (survey, (DwCrack){ x, MIN (y, at.y), 1 })))
        {
          for (int j = 1; j <= i; j++)
            {
              DwLinePoint point = tip;

              point.x += way.x * ((float) j - 0.5f);
              point.y += way.y * ((float) j - 0.5f);
              g_array_insert_val (line->points, which ? line->points->len : 0,
                                  point);
            }
          line->ends[which] = is_outside ? DW_END_BORDER : DW_END_JOINED;
          return;
        }
      at = (DwCrack){ x, y };
    }
}

static void
add_line (const Drawing *drawing, guint index, GArray *lines)
{
  const DwSurvey *survey = drawing->survey;
  const int       zoom = survey->hat->zoom;
  const DwChain   chain = dw_survey_chain (survey, index);
  const DwLink   *links = dw_survey_links (survey, chain);
  const DwLink    ends[] = { links[0], links[chain.count - 1] };
  const int       n_steps = MAX ((chain.count - 1) / zoom, 1);
  DwLine          line = dw_line_new (n_steps + 1);
  float           strongest = 0.0f;

  line.is_closed =
      n_steps > 2 && ends[0].x == ends[1].x && ends[0].y == ends[1].y;
  for (int step = 0; step <= n_steps - line.is_closed; step++)
    {
      const int           i = step < n_steps ? step * zoom : chain.count - 1;
      const DwCurvePoint *at = &survey->points[chain.start + i];
      DwLinePoint         point =
          dw_point_on_surface (survey->cracks, at->x / (float) zoom,
                               at->y / (float) zoom, DW_LINE_TEXTURE);

      point.strength = fade_in_crowd (drawing, links[i]) *
                       follow_weight (survey, index, i) *
                       fade_where_lost (survey, index, i);
      strongest = dw_max (strongest, point.strength);
      g_array_append_val (line.points, point);
    }

  for (int which = 0; which < 2 && !line.is_closed; which++)
    if (ends[which].is_fork)
      line.ends[which] = DW_END_JOINED;
    else
      finish_end (survey, &line, which);

  if (strongest > 0.0f)
    g_array_append_val (lines, line);
  else
    g_array_unref (line.points);
}

static gboolean
draw_marks (const DwCracks *cracks, const DwCracks *edges, GArray *lines,
            DwJob *job, GError **error)
{
  g_auto (DwTopHat) hat = { NULL };
  g_auto (DwSurvey) survey = { cracks, edges, &hat,
                               at_detail (cracks, letter_contrast),
                               at_detail (cracks, joint_contrast) };

  if (!dw_top_hat_make (&hat, cracks, edges, job, error) ||
      !dw_survey_make (&survey, job, error))
    return FALSE;

  const size_t        n_cells = (size_t) hat.columns * hat.rows;
  g_autofree guint16 *crowds = dw_alloc (n_cells, sizeof *crowds, error);
  const Drawing       drawing = { &survey, crowds };

  if (!crowds || !dw_lines_expect (survey.links->len / hat.zoom, error))
    return FALSE;

  memset (crowds, 0, n_cells * sizeof *crowds);
  count_crowds (&drawing);
  for (guint i = 0; i < survey.chains->len && dw_job_continues (job, NULL); i++)
    if (survey.verdicts[i].is_drawn)
      add_line (&drawing, i, lines);
  return dw_job_continues (job, error);
}

gboolean
dw_textures_find (const DwCracks *cracks, GArray *lines, DwJob *job,
                  GError **error)
{
  const DwScene *scene = cracks->scene;

  if (!dw_paint_of (scene))
    return TRUE;

  g_autofree guint8 *map = dw_alloc (dw_scene_size (scene), 2, error);
  DwCracks           edges = *cracks;
  const DwEdgeRules  rules = { DW_LINE_TEXTURE,
                               at_detail (cracks, edge_contrast),
                               at_detail (cracks, least_patch) *
                                   dw_marks_scale (scene),
                               OUTLINED * dw_marks_scale (scene) };

  if (!map)
    return FALSE;

  edges.map = memset (map, 0, 2 * dw_scene_size (scene));
  return dw_paint_edges_mark (cracks, rules, &edges, job, error) &&
         dw_cracks_trace (&edges, dw_locate_paint_edge, NULL, lines, job,
                          error) &&
         draw_marks (cracks, &edges, lines, job, error);
}
