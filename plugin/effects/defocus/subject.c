/* Autofocus: spots vote for their depth, and the largest party wins. */
#include "config.h"

#include <stdlib.h>

#include "effects/defocus/lens.h"

#define GRID 48
#define CENTER_SPREAD 0.2f /* of the picture's width and height */
#define PARTY_WIDTH 0.08f  /* of the scene's range of 1/z */
#define GROUND_VOTE 0.15f

typedef struct
{
  float nearness; /* 1/z; first, for dw_compare_floats */
  float weight;
} Vote;

static float
nearness_at (const DwScene *scene, int column, int row)
{
  const int x = (2 * column + 1) * scene->width / (2 * GRID);
  const int y = (2 * row + 1) * scene->height / (2 * GRID);

  return dw_min (1.0f / scene->depth[dw_scene_clamped_index (scene, x, y)],
                 1e30f);
}

/* A subject is central, and stands out from what is beside it, as the ground
 * and the backdrop do not. */
static Vote
cast_vote (const DwScene *scene, int column, int row, float party_width)
{
  const float nearness = nearness_at (scene, column, row);
  const float dx = (column + 0.5f) / GRID - 0.5f;
  const float dy = (row + 0.5f) / GRID - 0.5f;
  float       left = 0.0f, right = 0.0f;

  for (int step = 2; step <= GRID / 3; step *= 2)
    {
      left = dw_max (left, nearness - nearness_at (scene, column - step, row));
      right =
          dw_max (right, nearness - nearness_at (scene, column + step, row));
    }

  const float standing =
      dw_sat (left / party_width) + dw_sat (right / party_width);
  const float central =
      expf (-(dx * dx + dy * dy) / (2 * CENTER_SPREAD * CENTER_SPREAD));

  return (Vote){ nearness, central * (GROUND_VOTE + standing * standing / 4) };
}

float
dw_find_subject (const DwScene *scene)
{
  const float range = 1.0f / dw_scene_quantile (scene, 0.02f) -
                      1.0f / dw_scene_quantile (scene, 0.98f);
  const float party_width = dw_clamp (PARTY_WIDTH * range, 1e-30f, 1e30f);
  Vote        votes[GRID * GRID];
  int         count = 0, best_first = 0;
  double      party = 0.0, best = 0.0;

  for (int i = 0; i < GRID * GRID; i++)
    {
      votes[count] = cast_vote (scene, i % GRID, i / GRID, party_width);
      count += votes[count].nearness > 0.0f;
    }
  if (count == 0)
    return scene->nearest;
  qsort (votes, count, sizeof *votes, dw_compare_floats);

  for (int first = 0, last = 0; last < count; last++)
    {
      party += votes[last].weight;
      while (votes[last].nearness - votes[first].nearness > party_width)
        party -= votes[first++].weight;
      if (party > best)
        {
          best = party;
          best_first = first;
        }
    }

  int median = best_first;

  for (party = votes[median].weight; party < best / 2 && median < count - 1;)
    party += votes[++median].weight;
  return 1.0f / votes[median].nearness;
}
