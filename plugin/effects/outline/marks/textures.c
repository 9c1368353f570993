/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Draws a texture as an inker does: a broad shape by its outline (edges.c), and
 * a joint or a small letter by one line along its middle (top-hat.c,
 * skeleton.c, chains.c, centerlines.c). This file chooses the marks that are
 * worth a line.
 */
#include "config.h"

#include "effects/outline/marks/textures.h"

#include <string.h>

#include "core/memory.h"
#include "effects/outline/find/trace.h"
#include "effects/outline/marks/borders.h"
#include "effects/outline/marks/centerlines.h"
#include "effects/outline/marks/contrast.h"
#include "effects/outline/marks/edges.h"

#define CHAINS_PER_BATCH 64

/* Thresholds, at the least and the most detail. These are contrasts: of an
 * edge, of a mark of any shape, and of a long straight one. */
static const float edge_contrast[] = { 0.3f, 0.05f };
static const float letter_contrast[] = { 0.3f, 0.12f };
static const float joint_contrast[] = { 0.3f, 0.008f };

/* Pixels across. */
static const float least_patch[] = { 24.0f, 8.0f };

#define TRACED 0.4f /* of the joints' contrast, so that faint parts hold on */

/* Pixels over which a mark is straight if it is a scrap, and if it is a joint;
 * and the most by which it then strays. */
#define SCRAP 8.0f
#define JOINT 30.0f
#define STRAIGHT 1.0f

#define LEAST_ALONE 4.0f  /* pixels long, of a mark that meets no other */
#define ABOVE_GRAIN 12.0f /* how many times its contrast a mark has */

/* The share of the pixels round a mark that are on lines, as it begins to fade
 * and when it is gone, and the cells to each side that are counted. */
#define CROWDED 0.24f
#define CLOGGED 0.34f
#define CROWD_CELLS 3

#define MAX_JOIN 3 /* pixels from a mark's end to the line that it runs into \
                    */

typedef struct
{
  float    contrast; /* its median */
  float    needed;   /* the contrast that a mark of its shape must have */
  gboolean is_drawn;
} Verdict;

typedef struct
{
  const DwCracks *cracks, *edges;
  const DwTopHat *hat;
  const DwChain  *chains;
  const DwLink   *links;
  DwCurvePoint   *points; /* these two have one for each link */
  DwSection      *sections;
  Verdict        *verdicts; /* one for each chain */
  guint16        *crowds;   /* links in each cell */
} Marks;

static float
at_detail (const DwCracks *cracks, const float *range)
{
  return range[0] * powf (range[1] / range[0], cracks->rules.texture_detail);
}

static gboolean
is_taken (const Marks *marks, DwCrack crack)
{
  return dw_crack_is_taken (marks->cracks, crack) ||
         dw_crack_is_taken (marks->edges, crack);
}

/* Whether a line runs along the mark's side, which is then only its blur. */
static gboolean
hugs_line (const Marks *marks, DwCrack across, float half_width)
{
  const int reach = (int) (half_width + 1.75f) + marks->cracks->blur;

  for (int i = -reach; i < reach; i++)
    if (is_taken (marks, dw_crack_along (across, i)))
      return TRUE;
  return FALSE;
}

/* The longest stretch whose middle and quarters lie on its chord. */
static float
straight_length (const DwCurvePoint *points, int count, float scale)
{
  float longest = 0.0f;

  for (int from = 0, to = 1; to < count && longest < JOINT * scale; to++)
    {
      const float dx = points[to].x - points[from].x,
                  dy = points[to].y - points[from].y;
      const float length = dw_length (dx, dy);
      float       stray = 0.0f;

      for (int i = 1; i < 4; i++)
        {
          const DwCurvePoint *at = &points[from + (to - from) * i / 4];

          stray = dw_max (stray, fabsf ((at->x - points[from].x) * dy -
                                        (at->y - points[from].y) * dx));
        }
      if (stray <= STRAIGHT * length * length / JOINT)
        longest = dw_max (longest, length);
      else
        from++;
    }
  return longest;
}

static float
fade_in_crowd (const Marks *marks, DwLink link)
{
  const DwTopHat *hat = marks->hat;
  const int       column = link.x / hat->cell, row = link.y / hat->cell;
  const int       side = (2 * CROWD_CELLS + 1) * hat->cell;
  int             count = 0;

  for (int y = MAX (row - CROWD_CELLS, 0);
       y <= MIN (row + CROWD_CELLS, hat->rows - 1); y++)
    for (int x = MAX (column - CROWD_CELLS, 0);
         x <= MIN (column + CROWD_CELLS, hat->columns - 1); x++)
      count += marks->crowds[(size_t) y * hat->columns + x];
  return dw_sat ((CLOGGED - (float) count / (float) (side * side)) /
                 (CLOGGED - CROWDED));
}

static void
judge_chains (int start, int end, gpointer data)
{
  const Marks    *marks = data;
  const DwTopHat *hat = marks->hat;
  const float     scale = dw_marks_scale (hat->scene);
  const float     letter = at_detail (marks->cracks, letter_contrast),
              joint = at_detail (marks->cracks, joint_contrast);
  g_autoptr (GArray) contrasts = g_array_new (FALSE, FALSE, sizeof (float));

  for (int i = start; i < end; i++)
    {
      const DwChain chain = marks->chains[i];
      const DwLink *links = &marks->links[chain.start];
      DwCurvePoint *points = &marks->points[chain.start];
      DwSection    *sections = &marks->sections[chain.start];
      float         grain = 0.0f;

      dw_centerline_measure (hat, links, chain.count, points, sections);
      g_array_set_size (contrasts, 0);
      for (int j = 0; j < chain.count; j++)
        {
          if (hugs_line (marks, points[j].crack, sections[j].half_width))
            sections[j].contrast = 0.0f;
          g_array_append_val (contrasts, sections[j].contrast);
          grain += hat->grain[dw_top_hat_cell (hat, links[j].x, links[j].y)];
        }

      const float straightness = dw_sat (
          (straight_length (points, chain.count, scale) / scale - SCRAP) /
          (JOINT - SCRAP));
      const gboolean is_alone =
          !links[0].is_fork && !links[chain.count - 1].is_fork;
      Verdict *verdict = &marks->verdicts[i];

      verdict->contrast = dw_quantile (contrasts, 0.6f, 0.0f);
      verdict->needed = letter * powf (joint / letter, straightness) +
                        ABOVE_GRAIN * (1.0f - 0.75f * straightness) * grain /
                            (float) chain.count;
      verdict->is_drawn = verdict->contrast > verdict->needed &&
                          (!is_alone || (float) chain.count > LEAST_ALONE);
    }
}

/* Hysteresis: a branch is drawn if it shows nearly as well as a mark that it
 * leaves, as the upright joints of bricks and the bars of letters do. A short
 * one is drawn only so. */
static void
judge_branches (const Marks *marks, guint n_chains)
{
  g_autoptr (GHashTable) forks = g_hash_table_new (NULL, NULL);
  const DwScene         *scene = marks->hat->scene;

  for (guint i = 0; i < n_chains; i++)
    for (int j = 0; marks->verdicts[i].is_drawn && j < marks->chains[i].count;
         j++)
      {
        const DwLink link = marks->links[marks->chains[i].start + j];

        if (link.is_fork)
          g_hash_table_insert (
              forks, GSIZE_TO_POINTER (dw_scene_index (scene, link.x, link.y)),
              &marks->verdicts[i]);
      }

  for (guint i = 0; i < n_chains; i++)
    for (int j = 0; !marks->verdicts[i].is_drawn && j < marks->chains[i].count;
         j++)
      {
        const DwLink   link = marks->links[marks->chains[i].start + j];
        const Verdict *trunk =
            link.is_fork
                ? g_hash_table_lookup (forks, GSIZE_TO_POINTER (dw_scene_index (
                                                  scene, link.x, link.y)))
                : NULL;

        if (trunk && marks->verdicts[i].contrast > 0.4f * trunk->contrast)
          {
            marks->verdicts[i].is_drawn = TRUE;
            marks->verdicts[i].needed = 0.4f * trunk->needed;
          }
      }
}

/* Carries an end on to the line that it runs into. */
static void
finish_end (const Marks *marks, DwLine *line, int which)
{
  const int         last = which ? dw_line_count (line) - 1 : 0;
  const DwLinePoint tip = *dw_line_point (line, last),
                    inner = *dw_line_point (line, last + (which ? -3 : 3));
  const DwVec3 way =
      dw_vec3_normalize ((DwVec3){ tip.x - inner.x, tip.y - inner.y, 0.0f });
  DwCrack at = { (int) tip.x, (int) tip.y };

  for (int i = 1; i <= MAX_JOIN + 1; i++)
    {
      const int x = (int) floorf (tip.x + way.x * (float) i),
                y = (int) floorf (tip.y + way.y * (float) i);
      const gboolean is_outside = x < 0 || y < 0 ||
                                  x >= marks->hat->scene->width ||
                                  y >= marks->hat->scene->height;

      if (is_outside ||
          (x != at.x &&
           is_taken (marks, (DwCrack){ MIN (x, at.x), at.y, 0 })) ||
          (y != at.y && is_taken (marks, (DwCrack){ x, MIN (y, at.y), 1 })))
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
add_line (const Marks *marks, guint index, GArray *lines)
{
  const DwChain chain = marks->chains[index];
  const DwLink *links = &marks->links[chain.start];
  const DwLink  ends[] = { links[0], links[chain.count - 1] };
  DwLine        line = dw_line_new (chain.count);
  float         strongest = 0.0f;

  line.is_closed =
      chain.count > 3 && ends[0].x == ends[1].x && ends[0].y == ends[1].y;
  for (int i = 0; i < chain.count - line.is_closed; i++)
    {
      const DwCurvePoint *at = &marks->points[chain.start + i];
      DwLinePoint         point =
          dw_point_on_surface (marks->cracks, (float) links[i].x,
                               (float) links[i].y, DW_LINE_TEXTURE);

      point.x = at->x;
      point.y = at->y;
      point.strength = fade_in_crowd (marks, links[i]);
      strongest = dw_max (strongest, point.strength);
      g_array_append_val (line.points, point);
    }

  for (int which = 0; which < 2 && !line.is_closed; which++)
    if (ends[which].is_fork)
      line.ends[which] = DW_END_JOINED;
    else
      finish_end (marks, &line, which);

  if (strongest > 0.0f)
    g_array_append_val (lines, line);
  else
    g_array_unref (line.points);
}

static gboolean
draw_marks (const DwCracks *cracks, const DwCracks *edges, GArray *lines,
            DwJob *job, GError **error)
{
  g_auto (DwTopHat)   hat = { NULL };
  g_auto (DwSkeleton) skeleton = { NULL };
  g_autoptr (GArray)  chains = g_array_new (FALSE, FALSE, sizeof (DwChain));
  g_autoptr (GArray)  links = g_array_new (FALSE, FALSE, sizeof (DwLink));

  if (!dw_top_hat_make (&hat, cracks, edges, job, error) ||
      !dw_skeleton_make (&skeleton, &hat,
                         TRACED * at_detail (cracks, joint_contrast), job,
                         error) ||
      !dw_skeleton_chain (&skeleton, &hat, chains, links, job, error))
    return FALSE;
  if (chains->len == 0)
    return TRUE;

  const size_t             n_cells = (size_t) hat.columns * hat.rows;
  g_autofree DwCurvePoint *points =
      dw_alloc (links->len, sizeof *points, error);
  g_autofree DwSection *sections =
      points ? dw_alloc (links->len, sizeof *sections, error) : NULL;
  g_autofree Verdict *verdicts =
      sections ? dw_alloc (chains->len, sizeof *verdicts, error) : NULL;
  g_autofree guint16 *crowds =
      verdicts ? dw_alloc (n_cells, sizeof *crowds, error) : NULL;
  Marks marks = { cracks,
                  edges,
                  &hat,
                  (DwChain *) chains->data,
                  (DwLink *) links->data,
                  points,
                  sections,
                  verdicts,
                  crowds };

  if (!crowds || !dw_parallel_for (job, (int) chains->len, CHAINS_PER_BATCH,
                                   judge_chains, &marks, error))
    return FALSE;

  judge_branches (&marks, chains->len);
  memset (crowds, 0, n_cells * sizeof *crowds);
  for (guint i = 0; i < chains->len; i++)
    for (int j = 0; verdicts[i].is_drawn && j < marks.chains[i].count; j++)
      {
        const DwLink link = marks.links[marks.chains[i].start + j];

        crowds[dw_top_hat_cell (&hat, link.x, link.y)]++;
      }

  for (guint i = 0; i < chains->len && dw_job_continues (job, NULL); i++)
    if (verdicts[i].is_drawn)
      add_line (&marks, i, lines);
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
                                   dw_marks_scale (scene) };

  if (!map)
    return FALSE;

  edges.map = memset (map, 0, 2 * dw_scene_size (scene));
  return dw_paint_edges_mark (cracks, rules, &edges, job, error) &&
         dw_cracks_trace (&edges, dw_locate_paint_edge, NULL, lines, job,
                          error) &&
         draw_marks (cracks, &edges, lines, job, error);
}
