/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The grains are the Voronoi cells of a jittered honeycomb. Each gets its ink
 * whole, when it lies in the largest void that the others have left (Ulichney
 * 1993, "The void-and-cluster method for dither array generation"). */
#include "config.h"

#include "effects/tone/screen/sand.h"

#include "core/maths.h"
#include "core/memory.h"

#define GRAINS_PER_PERIOD 3.0

/* The smallest grain's area is at least this share of the mean. */
#define LEAST_AREA 0.44

#define JITTER 0.22 /* grains, either way */
#define REACH 6     /* grains, over which one crowds the others */

/* Grains to the tile's side: enough to hide that it repeats, or for large ones
 * just enough to give every percent of ink. */
#define MOST_GRAINS 128
#define FEWEST_GRAINS 14
#define USUAL_SIDE 1024 /* pixels at most, unless there would be too few */

#define MOST_SAMPLES (3 << 18) /* that are quick to give to their grains */

typedef struct
{
  float        x, y; /* from the corner of its square in the grid, in grains */
  float        crowding; /* infinite once it has ink */
  int          area;     /* in samples */
  DwTileOffset anchor;   /* one of its pixels, from the tile's corner */
  float        threshold;
} Grain;

typedef struct
{
  int    side;
  Grain *grains;
  int    emptiest[MOST_GRAINS]; /* the column of each row's largest void */
} Sand;

/* The column and the row may be up to a side outside the tile. */
static Grain *
grain_at (const Sand *sand, int column, int row)
{
  const int side = sand->side;

  column += column < 0 ? side : column >= side ? -side : 0;
  row += row < 0 ? side : row >= side ? -side : 0;
  return &sand->grains[row * side + column];
}

static void
find_void (Sand *sand, int row)
{
  const Grain *grains = grain_at (sand, 0, row);
  int          best = 0;

  for (int column = 1; column < sand->side; column++)
    if (grains[column].crowding < grains[best].crowding)
      best = column;
  sand->emptiest[row] = best;
}

static void
scatter (Sand *sand, int seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (int row = 0; row < sand->side; row++)
    {
      for (int column = 0; column < sand->side; column++)
        {
          Grain *grain = grain_at (sand, column, row);

          *grain = (Grain){ row % 2 ? 0.75f : 0.25f, 0.5f };
          grain->x += (float) g_rand_double_range (random, -JITTER, JITTER);
          grain->y += (float) g_rand_double_range (random, -JITTER, JITTER);

          /* This only decides between voids that nothing reaches yet. */
          grain->crowding = FLT_EPSILON * (float) g_rand_double (random);
        }
      find_void (sand, row);
    }
}

/* (x, y) is in grains. */
static Grain *
nearest_grain (const Sand *sand, float x, float y)
{
  Grain *nearest = grain_at (sand, (int) x, (int) y);
  float  least = INFINITY;

  for (int row = (int) y - 1; row <= (int) y + 1; row++)
    for (int column = (int) x - 1; column <= (int) x + 1; column++)
      {
        Grain      *grain = grain_at (sand, column, row);
        const float dx = (float) column + grain->x - x;
        const float dy = (float) row + grain->y - y;

        if (dx * dx + dy * dy < least)
          {
            least = dx * dx + dy * dy;
            nearest = grain;
          }
      }
  return nearest;
}

/* Gives each sample the index of its grain, and each grain its area. */
static void
divide (const Sand *sand, const DwTile *tile, int *owners)
{
  const int   n = tile->subsamples;
  const float pace = (float) sand->side / (float) (tile->width * n);

  for (int y = 0; y < tile->height; y++)
    for (int x = 0; x < tile->width; x++)
      for (int down = y * n; down < (y + 1) * n; down++)
        for (int right = x * n; right < (x + 1) * n; right++)
          {
            Grain *grain = nearest_grain (sand, ((float) right + 0.5f) * pace,
                                          ((float) down + 0.5f) * pace);

            grain->area++;
            grain->anchor = (DwTileOffset){ (gint16) x, (gint16) y };
            *owners++ = (int) (grain - sand->grains);
          }
}

/* Close to Ulichney's Gaussian, with its σ of 1.5, but ends at the reach. */
static float
crowding_at (float dx, float dy)
{
  float weight = dw_max (1.0f - (dx * dx + dy * dy) / (REACH * REACH), 0.0f);

  weight *= weight;
  weight *= weight;
  return weight * weight;
}

static void
crowd_round (Sand *sand, int column, int row)
{
  Grain *inked = grain_at (sand, column, row);

  inked->crowding = INFINITY;
  for (int dy = -REACH; dy <= REACH; dy++)
    {
      const int    other_row = dw_wrap (row + dy, sand->side);
      const Grain *emptiest =
          grain_at (sand, sand->emptiest[other_row], other_row);
      const float before = emptiest->crowding;

      for (int dx = -REACH; dx <= REACH; dx++)
        {
          Grain *other = grain_at (sand, column + dx, other_row);

          other->crowding += crowding_at ((float) dx + other->x - inked->x,
                                          (float) dy + other->y - inked->y);
        }
      if (dy == 0 || emptiest->crowding != before)
        find_void (sand, other_row);
    }
}

static void
fill_voids (Sand *sand, size_t n_samples)
{
  double inked = 0.0;

  for (int n = 0; n < sand->side * sand->side; n++)
    {
      Grain *grain = grain_at (sand, sand->emptiest[0], 0);
      int    best = 0;

      for (int row = 1; row < sand->side; row++)
        if (grain_at (sand, sand->emptiest[row], row)->crowding <
            grain->crowding)
          {
            grain = grain_at (sand, sand->emptiest[row], row);
            best = row;
          }
      grain->threshold =
          (float) ((inked + grain->area / 2.0) / (double) n_samples);
      inked += grain->area;
      crowd_round (sand, sand->emptiest[best], best);
    }
}

/* A grain may wrap round the tile. */
static gint16
shortest_way (int offset, int side)
{
  return (gint16) (dw_wrap (offset + side / 2, side) - side / 2);
}

gboolean
dw_sand_fill (DwTile *tile, double period, int least, int seed,
              gboolean is_smooth, GError **error)
{
  const double pitch =
      MAX (period / GRAINS_PER_PERIOD, sqrt (least / LEAST_AREA));
  const int side =
      CLAMP (2 * (int) (USUAL_SIDE / pitch / 2), FEWEST_GRAINS, MOST_GRAINS);
  const int         pixels = (int) lround (side * pitch);
  g_autofree Grain *grains = g_new0 (Grain, (size_t) side * side);
  Sand              sand = { side, grains };

  *tile = (DwTile){ pixels, pixels, .subsamples = 1 };
  if (is_smooth)
    dw_tile_subsample (tile, MOST_SAMPLES);

  const size_t    size = dw_tile_size (tile);
  g_autofree int *owners = dw_alloc (size, sizeof *owners, error);

  if (!owners || !dw_tile_alloc (tile, is_smooth, error))
    return FALSE;

  scatter (&sand, seed);
  divide (&sand, tile, owners);
  fill_voids (&sand, size);
  for (size_t i = 0; i < size; i++)
    tile->thresholds[i] = grains[owners[i]].threshold;
  for (int i = 0; tile->anchors && i < pixels * pixels; i++)
    tile->anchors[i] = (DwTileOffset){
      shortest_way (grains[owners[i]].anchor.x - i % pixels, pixels),
      shortest_way (grains[owners[i]].anchor.y - i / pixels, pixels)
    };
  return TRUE;
}
