/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A mark is drawn if it is bold and on even ground, as letters are, or long and
 * straight, as joints are. Grain and noise are neither. */
#include "config.h"

#include "effects/outline/marks/survey.h"

#include "core/memory.h"

#define CHAINS_PER_BATCH 64

#define TRACED 0.4f /* of the joints' contrast, so that faint parts hold on */

/* Pixels over which a mark is straight if it is a scrap, and if it is a joint;
 * and the share of that by which it may stray. */
#define SCRAP 8.0f
#define JOINT 30.0f
#define JOINT_SLACK 0.033f

/* In the colour alone, a dark joint and the shadow of a wire look the same. But
 * a wire sags, and a joint is as if ruled. */
#define RULED 80.0f
#define RULED_SLACK 0.005f

/* How many times the grain's contrast the two must have besides. */
#define SCRAP_ABOVE_GRAIN 14.0f
#define JOINT_ABOVE_GRAIN 3.0f

/* A mark has this many times the contrast of the steps in the ground beside it.
 * Otherwise it is a corner or the fringe of a broad shape. */
#define ABOVE_STEPS 2.5f

#define LEAST_ALONE 4.0f /* pixels long, of a mark that meets no other */
#define HUGGING                                                \
  1.75f /* pixels from a mark's side to a line that it repeats \
         */

/* Forks and ends have no two sides, so a mark's contrast is a little above the
 * median of its sections'. */
#define CONTRAST_QUANTILE 0.6f

#define BRANCH 0.4f /* the share of its trunk's contrast that a branch has */
#define BRANCH_ABOVE_GRAIN 3.0f
#define SERIF_ABOVE_GRAIN 25.0f
#define GENERATIONS 2 /* of branches */

static gboolean
hugs_line (const DwSurvey *survey, DwCrack across, float half_width)
{
  const int     zoom = survey->hat->zoom;
  const DwCrack at = { across.x / zoom, across.y / zoom, across.axis };
  const int     reach =
      (int) (half_width / (float) zoom + HUGGING) + survey->cracks->blur;

  for (int i = -reach; i < reach; i++)
    if (dw_survey_is_taken (survey, dw_crack_along (at, i)))
      return TRUE;
  return FALSE;
}

/* Whether a stretch's middle and quarters are no further from its chord than
 * `slack` times its length. */
static gboolean
is_straight (const DwCurvePoint *points, int from, int to, float slack)
{
  const float dx = points[to].x - points[from].x,
              dy = points[to].y - points[from].y;

  for (int i = 1; i < 4; i++)
    {
      const DwCurvePoint *at = &points[from + (to - from) * i / 4];

      if (fabsf ((at->x - points[from].x) * dy -
                 (at->y - points[from].y) * dx) > slack * (dx * dx + dy * dy))
        return FALSE;
    }
  return TRUE;
}

/* The length of the longest straight stretch, or one that is enough. */
static float
straight_length (const DwCurvePoint *points, int count, float enough)
{
  float longest = 0.0f;

  for (int from = 0, to = 1; to < count && longest < enough; to++)
    if (is_straight (points, from, to, JOINT_SLACK))
      longest = dw_max (longest, dw_length (points[to].x - points[from].x,
                                            points[to].y - points[from].y));
    else
      from++;
  return longest;
}

static gboolean
is_mostly_ruled (const DwCurvePoint *points, int count, int least_span)
{
  const int span = MAX (least_span, count / 2);
  int       n_ruled = 0;

  for (int from = 0; from + span < count; from++)
    n_ruled += is_straight (points, from, from + span, RULED_SLACK);
  return count > span && 2 * n_ruled > count - span;
}

static float
typical_contrast (const DwSection *sections, int count, gboolean trusts,
                  GArray *values)
{
  g_array_set_size (values, count);
  for (int i = 0; i < count; i++)
    g_array_index (values, float, i) =
        trusts ? sections[i].trusted : sections[i].contrast;
  return dw_quantile (values, CONTRAST_QUANTILE, 0.0f);
}

static DwVerdict
judge_chain (const DwSurvey *survey, DwChain chain, GArray *contrasts)
{
  const DwTopHat *hat = survey->hat;
  const DwLink   *links = dw_survey_links (survey, chain);
  const float     scale = dw_marks_scale (hat->scene) * (float) hat->zoom;
  DwCurvePoint   *points = &survey->points[chain.start];
  DwSection      *sections = &survey->sections[chain.start];
  float           grain = 0.0f, steps = 0.0f, highest = 0.0f, relief = 0.0f;

  dw_centerline_measure (hat, links, chain.count, points, sections);

  const float straight =
      straight_length (points, chain.count, JOINT * scale) / scale;
  const float    straightness = dw_sat ((straight - SCRAP) / (JOINT - SCRAP));
  const gboolean is_ruled =
      is_mostly_ruled (points, chain.count, (int) (RULED * scale));

  for (int i = 0; i < chain.count; i++)
    {
      if (hugs_line (survey, points[i].crack, sections[i].half_width))
        sections[i].contrast = sections[i].trusted = 0.0f;
      else
        relief += (float) dw_relief_at (hat, links[i].x, links[i].y);
      grain += dw_ground_at (hat, links[i].x, links[i].y)->grain;
      steps += dw_ground_at (hat, links[i].x, links[i].y)->step;
      highest =
          dw_max (highest, dw_ground_at (hat, links[i].x, links[i].y)->step);
    }

  const float trusted =
      typical_contrast (sections, chain.count, TRUE, contrasts);
  const float contrast =
      is_ruled ? trusted
               : typical_contrast (sections, chain.count, FALSE, contrasts);
  const float needed =
      survey->letter_contrast *
          powf (survey->joint_contrast / survey->letter_contrast,
                straightness) +
      dw_mix (SCRAP_ABOVE_GRAIN, JOINT_ABOVE_GRAIN, straightness) * grain /
          (float) chain.count;

  return (DwVerdict){
    contrast, trusted, relief / (float) chain.count,
    grain / (float) chain.count,
    contrast > needed &&
        (float) chain.count > LEAST_ALONE * (float) hat->zoom &&
        contrast >
            ABOVE_STEPS *
                (straight < SCRAP ? highest : steps / (float) chain.count)
  };
}

static void
judge_chains (int start, int end, gpointer data)
{
  const DwSurvey    *survey = data;
  g_autoptr (GArray) contrasts = g_array_new (FALSE, FALSE, sizeof (float));

  for (int i = start; i < end; i++)
    survey->verdicts[i] =
        judge_chain (survey, dw_survey_chain (survey, i), contrasts);
}

static gpointer
fork_key (const DwSurvey *survey, DwLink link)
{
  return GSIZE_TO_POINTER ((size_t) link.y * survey->hat->size.width + link.x);
}

/* Hysteresis: a branch is drawn if it shows nearly as well as a mark that it
 * leaves, as the upright joints of bricks and the bars of letters do. A serif
 * is too short to have two sides. */
static void
judge_branches (const DwSurvey *survey)
{
  g_autoptr (GHashTable) trunks = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < survey->chains->len; i++)
    {
      const DwChain chain = dw_survey_chain (survey, i);
      const DwLink *links = dw_survey_links (survey, chain);

      for (int j = 0; survey->verdicts[i].is_drawn && j < chain.count; j++)
        if (links[j].is_fork)
          g_hash_table_insert (trunks, fork_key (survey, links[j]),
                               &survey->verdicts[i]);
    }

  for (guint i = 0; i < survey->chains->len; i++)
    {
      const DwChain chain = dw_survey_chain (survey, i);
      const DwLink *links = dw_survey_links (survey, chain);
      DwVerdict    *verdict = &survey->verdicts[i];

      for (int j = 0; !verdict->is_drawn && j < chain.count; j++)
        {
          const DwVerdict *trunk =
              links[j].is_fork
                  ? g_hash_table_lookup (trunks, fork_key (survey, links[j]))
                  : NULL;

          verdict->is_drawn =
              trunk && verdict->relief > BRANCH * trunk->relief &&
              (chain.count <= survey->hat->radius
                   ? trunk->contrast > SERIF_ABOVE_GRAIN * verdict->grain
                   : verdict->trusted >
                         BRANCH * trunk->contrast +
                             BRANCH_ABOVE_GRAIN * verdict->grain);
          if (verdict->is_drawn)
            verdict->contrast = trunk->contrast;
        }
    }
}

gboolean
dw_survey_make (DwSurvey *survey, DwJob *job, GError **error)
{
  g_auto (DwSkeleton) skeleton = { NULL };

  survey->chains = g_array_new (FALSE, FALSE, sizeof (DwChain));
  survey->links = g_array_new (FALSE, FALSE, sizeof (DwLink));
  if (!dw_skeleton_make (&skeleton, survey->hat,
                         TRACED * survey->joint_contrast, job, error) ||
      !dw_skeleton_chain (&skeleton, survey->hat, survey->chains, survey->links,
                          job, error))
    return FALSE;
  if (survey->chains->len == 0)
    return TRUE;

  const guint n_links = survey->links->len;

  survey->points = dw_alloc (n_links, sizeof (DwCurvePoint), error);
  survey->sections =
      survey->points ? dw_alloc (n_links, sizeof (DwSection), error) : NULL;
  survey->verdicts = survey->sections ? dw_alloc (survey->chains->len,
                                                  sizeof (DwVerdict), error)
                                      : NULL;
  if (!survey->verdicts ||
      !dw_parallel_for (job, (int) survey->chains->len, CHAINS_PER_BATCH,
                        judge_chains, survey, error))
    return FALSE;

  for (int i = 0; i < GENERATIONS; i++)
    judge_branches (survey);
  return TRUE;
}

void
dw_survey_clear (DwSurvey *survey)
{
  g_clear_pointer (&survey->chains, g_array_unref);
  g_clear_pointer (&survey->links, g_array_unref);
  g_clear_pointer (&survey->verdicts, g_free);
  g_clear_pointer (&survey->points, g_free);
  g_clear_pointer (&survey->sections, g_free);
}
