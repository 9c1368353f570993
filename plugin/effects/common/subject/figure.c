/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/subject/figure.h"

/* Heights, and so shares of the picture's range. */
#define LEAST_STEP 0.02f /* lower ones are noise */
#define FULL_STEP 0.25f  /* has a whole vote */
#define PICK_REACH 0.1f  /* a contour this far from the pick has under half */
#define PICK_SLACK 0.02f /* by which a pick may miss its figure */

#define STEP_SPAN 3  /* cells over which a soft map spreads a step */
#define FULL_WIDTH 6 /* cells; a narrower thing, such as a wire, votes less */
#define CENTER_SIGMA 0.3f /* of each side */
#define N_LEVELS 128

/* Of the best level's votes. The lowest level that has as many is taken, since
 * a subject that is cut short is worse than a sharp piece of background. */
#define ENOUGH_VOTES 0.7f
#define CLEARANCE                                             \
  0.3f /* of the mean step; what is lower is background still \
        */

/* A floor rises steadily towards the bottom of the picture, by at least this
 * much of the range over the picture's height. */
#define FLOOR_SLOPE 0.5f
#define FLOOR_SPAN 3 /* cells above and below over which that is measured */

/* Of a contour's mean step: a larger one parts two things, and a smaller one
 * only a hand from its body. */
#define PARTING 0.5f
#define CLIFF 0.25f /* of that, on both sides of a cell */

#define COMPANION 0.4f /* of the main figure's votes, for another to count */

/* What is cut by the picture's side, has one contour and keeps within this
 * share of the width on average, only frames the view, as a bush or a door
 * does. */
#define FRAMING 0.22f
#define ONE_SIDED 0.4f /* the weaker side's votes over the stronger's */

enum
{
  OUTSIDE = -2,
  UNLABELLED = -1
};

typedef struct
{
  int   x, y; /* of a cell on the nearer side */
  float near, far;
  float votes; /* negative if the nearer side is the left */
} Contour;

typedef struct
{
  float    from_left, from_right; /* votes of the contours on each side */
  float    near, far;             /* of its contours, summed by their votes */
  float    low, high;
  int      n_cells, sum_of_x;
  gboolean is_cut;
} Component;

static float
rise (const DwHeightMap *map, int from, int to, int y)
{
  return dw_height_map_at (map, to, y) - dw_height_map_at (map, from, y);
}

/* Between cells x and x + 1, above the slope of a wall that it may lie on. Only
 * rows are searched: a table's far edge and the horizon outline no subject. */
static float
step_after (const DwHeightMap *map, int x, int y)
{
  const float here = fabsf (rise (map, x, x + 1, y));
  const int   left = x - 1, right = left + STEP_SPAN;

  if (here <= fabsf (rise (map, x - 1, x, y)) ||
      here < fabsf (rise (map, x + 1, x + 2, y)))
    return 0.0f;

  const float step = rise (map, left, right, y);
  const float slope = dw_minmod (rise (map, left - STEP_SPAN, left, y),
                                 rise (map, right, right + STEP_SPAN, y));

  return dw_minmod (step, step - slope);
}

static float
centrality (const DwHeightMap *map, int x, int y)
{
  const float dx = (x + 0.5f) / map->width - 0.5f;
  const float dy = (y + 0.5f) / map->height - 0.5f;

  return expf (-(dx * dx + dy * dy) / (2 * CENTER_SIGMA * CENTER_SIGMA));
}

/* From 0 to 1, of what stands above `level` from cell x on. */
static float
bulk (const DwHeightMap *map, int x, int y, int pace, float level)
{
  int width = 0;

  while (width < FULL_WIDTH &&
         dw_height_map_at (map, x + width * pace, y) > level)
    width++;
  return (float) (width * width) / (FULL_WIDTH * FULL_WIDTH);
}

static gboolean
is_floor (const DwHeightMap *map, int x, int y)
{
  const float here = dw_height_map_at (map, x, y);
  const float least = FLOOR_SLOPE * FLOOR_SPAN / map->height;
  const float above = here - dw_height_map_at (map, x, y - FLOOR_SPAN);
  const float below = dw_height_map_at (map, x, y + FLOOR_SPAN) - here;

  return above > least && (below > least || y + FLOOR_SPAN >= map->height);
}

/* A soft map's ramp, by which a thing would seem to join what is behind it. */
static gboolean
is_cliff (const DwHeightMap *map, int x, int y, float parting)
{
  const float here = dw_height_map_at (map, x, y);
  const float across =
      dw_minmod (rise (map, x - 1, x, y), rise (map, x, x + 1, y));
  const float down = dw_minmod (here - dw_height_map_at (map, x, y - 1),
                                dw_height_map_at (map, x, y + 1) - here);

  return dw_max (fabsf (across), fabsf (down)) > CLIFF * parting;
}

static GArray *
find_contours (const DwHeightMap *map, float pick)
{
  GArray *contours = g_array_new (FALSE, FALSE, sizeof (Contour));

  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width - 1; x++)
      {
        const float step = step_after (map, x, y);
        const int   near_x = step > 0.0f ? x - 1 + STEP_SPAN : x - 1;
        const float near = dw_height_map_at (map, near_x, y);
        Contour     contour = {
              near_x, y, near, near - fabsf (step),
              centrality (map, x, y) *
                  copysignf (dw_sat ((fabsf (step) - LEAST_STEP) / FULL_STEP), step)
        };

        contour.votes *= bulk (map, near_x, y, step > 0.0f ? 1 : -1,
                               (near + contour.far) / 2);
        if (!isnan (pick))
          {
            const float miss = (near - pick) / PICK_REACH;

            contour.votes *= (contour.far < pick) / (1.0f + miss * miss);
          }
        if (contour.votes != 0.0f)
          g_array_append_val (contours, contour);
      }
  return contours;
}

static float
votes_for (const Contour *contour, float level)
{
  return contour->far < level && level < contour->near ? fabsf (contour->votes)
                                                       : 0.0f;
}

static float
level_at (int index)
{
  return (index + 0.5f) / N_LEVELS;
}

static float
choose_level (const GArray *contours, float pick)
{
  float votes[N_LEVELS] = { 0 };
  int   best = 0;

  for (int i = 0; i < N_LEVELS && !(level_at (i) > pick); i++)
    {
      for (guint k = 0; k < contours->len; k++)
        votes[i] +=
            votes_for (&g_array_index (contours, Contour, k), level_at (i));
      if (votes[i] > votes[best])
        best = i;
    }

  int lowest = best;

  while (lowest > 0 && votes[lowest - 1] >= ENOUGH_VOTES * votes[best])
    lowest--;
  return level_at (lowest);
}

static Contour
mean_contour (const GArray *contours, float level)
{
  Contour sum = { .votes = FLT_MIN };

  for (guint k = 0; k < contours->len; k++)
    {
      const Contour *contour = &g_array_index (contours, Contour, k);

      sum.near += votes_for (contour, level) * contour->near;
      sum.far += votes_for (contour, level) * contour->far;
      sum.votes += votes_for (contour, level);
    }
  return (Contour){ .near = sum.near / sum.votes, .far = sum.far / sum.votes };
}

/* Gives the label to all that hangs together with a cell. */
static Component
flood (const DwHeightMap *map, int *labels, int *stack, int start,
       float parting, int label)
{
  Component component = { .low = INFINITY, .high = -INFINITY };
  int       count = 0;

  stack[count++] = start;
  labels[start] = label;
  while (count > 0)
    {
      const int   at = stack[--count];
      const int   x = at % map->width, y = at / map->width;
      const float height = map->heights[at];

      component.low = dw_min (component.low, height);
      component.high = dw_max (component.high, height);
      component.n_cells++;
      component.sum_of_x += x;
      component.is_cut |= x == 0 || x == map->width - 1;
      for (int side = 0; side < 4; side++)
        {
          const int next =
              dw_height_map_index (map, x + (side == 0) - (side == 1),
                                   y + (side == 2) - (side == 3));

          if (labels[next] != UNLABELLED ||
              fabsf (map->heights[next] - height) > parting)
            continue;
          labels[next] = label;
          stack[count++] = next;
        }
    }
  return component;
}

static GArray *
find_components (const DwHeightMap *map, float level, float parting,
                 int *labels)
{
  const int       size = dw_height_map_size (map);
  g_autofree int *stack = g_new (int, size);
  GArray         *components = g_array_new (FALSE, FALSE, sizeof (Component));

  for (int i = 0; i < size; i++)
    labels[i] = map->heights[i] > level &&
                        !is_floor (map, i % map->width, i / map->width) &&
                        !is_cliff (map, i % map->width, i / map->width, parting)
                    ? UNLABELLED
                    : OUTSIDE;
  for (int i = 0; i < size; i++)
    if (labels[i] == UNLABELLED)
      {
        const Component component =
            flood (map, labels, stack, i, parting, (int) components->len);

        g_array_append_val (components, component);
      }
  return components;
}

static gboolean
only_frames (const DwHeightMap *map, const Component *component)
{
  const float left = component->from_left, right = component->from_right;
  const float middle =
      ((float) component->sum_of_x / component->n_cells + 0.5f) / map->width;

  return component->is_cut && dw_min (middle, 1.0f - middle) < FRAMING &&
         dw_min (left, right) < ONE_SIDED * dw_max (left, right);
}

/* A thing with two sides counts for more than a wall with one. */
static float
score (const DwHeightMap *map, const Component *component, float pick)
{
  if (isnan (pick) && only_frames (map, component))
    return 0.0f;

  if (pick < component->low - PICK_SLACK || pick > component->high + PICK_SLACK)
    return 0.0f;
  return component->from_left + component->from_right +
         4 * dw_min (component->from_left, component->from_right);
}

/* Of the component that a contour outlines, and does not lie within. A round
 * thing's rim slopes and is left out, so this looks further in. */
static int
label_of (const DwHeightMap *map, const int *labels, const Contour *contour)
{
  const int pace = contour->votes > 0.0f ? 1 : -1;
  int       label = OUTSIDE;

  for (int i = 0; i < FULL_WIDTH && label == OUTSIDE; i++)
    {
      const int at =
          dw_height_map_index (map, contour->x + i * pace, contour->y);

      if (map->heights[at] < (contour->near + contour->far) / 2)
        break;
      label = labels[at];
    }
  return label == labels[dw_height_map_index (
                      map, contour->x - STEP_SPAN * pace, contour->y)]
             ? OUTSIDE
             : label;
}

/* One who stands beside the main figure, and not far behind or before it. */
static gboolean
keeps_company (const Component *other, const Component *chief)
{
  const float votes = chief->from_left + chief->from_right;
  const float gap = other->near / (other->from_left + other->from_right) -
                    chief->near / votes;

  return fabsf (gap) <= PARTING * (chief->near - chief->far) / votes;
}

guint8 *
dw_find_figure (const DwHeightMap *map, float pick)
{
  const int          size = dw_height_map_size (map);
  g_autoptr (GArray) contours = find_contours (map, pick);
  const float        voted = choose_level (contours, pick);
  const Contour      mean = mean_contour (contours, voted);
  const float level = dw_max (voted, dw_mix (mean.far, mean.near, CLEARANCE));
  g_autofree int    *labels = g_new (int, size);
  g_autoptr (GArray) found =
      find_components (map, level, PARTING * (mean.near - mean.far), labels);
  Component       *components = (Component *) found->data;
  guint8          *figure = g_new (guint8, size);
  const Component *chief = components;

  for (guint k = 0; k < contours->len; k++)
    {
      const Contour *contour = &g_array_index (contours, Contour, k);
      const int      label = label_of (map, labels, contour);

      if (label == OUTSIDE)
        continue;

      Component *owner = components + label;

      *(contour->votes > 0.0f ? &owner->from_left : &owner->from_right) +=
          fabsf (contour->votes);
      owner->near += contour->near * fabsf (contour->votes);
      owner->far += contour->far * fabsf (contour->votes);
    }
  for (guint k = 0; k < found->len; k++)
    if (score (map, components + k, pick) > score (map, chief, pick))
      chief = components + k;
  for (int i = 0; i < size; i++)
    figure[i] = labels[i] != OUTSIDE &&
                score (map, components + labels[i], pick) >
                    COMPANION * score (map, chief, pick) &&
                keeps_company (components + labels[i], chief);
  return figure;
}
