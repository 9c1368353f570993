/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Seeded region growing (Adams and Bischof, 1994). Flat patches are the seeds.
 * They take the pixels round them, the most alike first, and a border pixel's
 * number then tells how two regions share it. */
#include "config.h"

#include "decode/id/unmix.h"

#include "core/memory.h"

#define UNCLAIMED G_MAXUINT32

/* A patch is a mixture if it lies between what is this far to its sides. */
#define SIDE_REACH 3
#define AT_ONE_END 0.1f /* of the way between them, as ringing leaves it */

/* In a lossy pass, a value this near to one that is this many times as common
 * is that one, with an error. The scale is 0 to 1. */
#define LOSSY_ERROR 0.12f
#define COMMONER 8

/* The priority queue has a list for each half stop of distance. */
#define N_QUEUES 96

typedef struct
{
  DwVec3  value;
  guint32 area; /* of its seeds */
} Region;

typedef struct
{
  guint32 index, id;
} Claim;

typedef struct
{
  const DwPass *pass;
  DwIdMap      *map;
  GArray       *regions; /* by ID */
  float         noise;   /* a difference that means nothing */
  GArray       *queues[N_QUEUES];
  int           first_queue; /* those before it are empty */
} Growth;

static DwVec3
value_at (const DwPass *pass, int x, int y)
{
  return dw_id_value (pass,
                      (size_t) CLAMP (y, 0, pass->height - 1) * pass->width +
                          CLAMP (x, 0, pass->width - 1));
}

static Region *
region (const Growth *growth, guint32 id)
{
  return &g_array_index (growth->regions, Region, id);
}

static gboolean
lies_between (DwVec3 value, DwVec3 a, DwVec3 b)
{
  const float span = dw_id_distance (a, b);

  return !dw_id_equal (value, a) && !dw_id_equal (value, b) &&
         dw_id_distance (value, a) + dw_id_distance (value, b) < 1.05f * span;
}

/* For the 2×2 pixels from (x, y). */
static gboolean
is_seed (const DwPass *pass, int x, int y)
{
  const DwVec3 value = value_at (pass, x, y);

  for (int i = 1; i < 4; i++)
    if (!dw_id_equal (value, value_at (pass, x + i % 2, y + i / 2)))
      return FALSE;
  return x + 1 < pass->width && y + 1 < pass->height &&
         !lies_between (value, value_at (pass, x - SIDE_REACH, y),
                        value_at (pass, x + 1 + SIDE_REACH, y)) &&
         !lies_between (value, value_at (pass, x, y - SIDE_REACH),
                        value_at (pass, x, y + 1 + SIDE_REACH));
}

static void
mark_seeds (int start, int end, gpointer data)
{
  const Growth *growth = data;
  const DwPass *pass = growth->pass;

  for (int y = start; y < end; y++)
    for (int x = 0; x < pass->width; x++)
      growth->map->ids[(size_t) y * pass->width + x] =
          is_seed (pass, x, y) ? 0 : UNCLAIMED;
}

/* Region 0 is the background, whether or not it has a seed. */
static void
number_seeds (Growth *growth)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  guint32               *ids = growth->map->ids, id = 0;

  g_array_set_size (growth->regions, 1);
  for (size_t i = 0; i < dw_pass_size (growth->pass); i++)
    {
      const Region seed = { dw_id_value (growth->pass, i) };

      if (ids[i] == UNCLAIMED)
        continue;
      if (!dw_id_equal (seed.value, region (growth, id)->value))
        {
          gpointer key = GUINT_TO_POINTER (dw_id_hash (seed.value));

          id = GPOINTER_TO_UINT (g_hash_table_lookup (known, key));
          if (key && id == 0 && growth->regions->len < DW_MAX_IDS)
            {
              id = growth->regions->len;
              g_array_append_val (growth->regions, seed);
              g_hash_table_insert (known, key, GUINT_TO_POINTER (id));
            }
        }
      ids[i] = id;
      region (growth, id)->area++;
    }
}

/* Such a value's area becomes 0. */
static void
drop_errors (const Growth *growth)
{
  const guint        count = growth->regions->len;
  g_autoptr (GArray) common = g_array_new (FALSE, FALSE, sizeof (Region));

  for (guint id = 0; id < count; id++)
    if (region (growth, id)->area >= COMMONER)
      g_array_append_val (common, *region (growth, id));
  for (guint id = 0; id < count; id++)
    {
      Region *own = region (growth, id);

      own->area = own->area < COMMONER ? 0 : own->area;
      for (guint n = 0; n < common->len && own->area > 0; n++)
        if (g_array_index (common, Region, n).area / COMMONER >= own->area &&
            dw_id_distance (g_array_index (common, Region, n).value,
                            own->value) < LOSSY_ERROR)
          own->area = 0;
    }
  for (size_t i = 0; i < dw_pass_size (growth->pass); i++)
    if (growth->map->ids[i] != UNCLAIMED &&
        region (growth, growth->map->ids[i])->area == 0)
      growth->map->ids[i] = UNCLAIMED;
}

/* A mixture can equal a third region's value, which would then creep along the
 * border. So a claim waits until last if it lies between the pixel's sides. */
static int
queue_for (const Growth *growth, Claim claim)
{
  const DwPass *pass = growth->pass;
  const int     x = (int) (claim.index % pass->width),
            y = (int) (claim.index / pass->width);
  const DwVec3 claimant = region (growth, claim.id)->value;

  for (int across = 0; across < 2; across++)
    {
      const int    dx = across * SIDE_REACH, dy = SIDE_REACH - dx;
      const DwVec3 a = value_at (pass, x - dx, y - dy),
                   b = value_at (pass, x + dx, y + dy);

      if (lies_between (claimant, a, b) &&
          dw_min (dw_id_distance (claimant, a), dw_id_distance (claimant, b)) >
              dw_max (growth->noise, AT_ONE_END * dw_id_distance (a, b)))
        return N_QUEUES - 1;
    }
  return (int) dw_clamp (
      2.0f * log2f (dw_id_distance (value_at (pass, x, y), claimant)) +
          0.5f * N_QUEUES,
      0.0f, N_QUEUES - 1);
}

static gboolean
claim_neighbours (Growth *growth, size_t index, GError **error)
{
  const size_t   width = growth->pass->width, x = index % width;
  const guint32 *ids = growth->map->ids;
  const size_t   around[] = {
      x > 0 ? index - 1 : index, x + 1 < width ? index + 1 : index,
    index >= width ? index - width : index,
    index + width < dw_pass_size (growth->pass) ? index + width : index
  };

  for (size_t n = 0; n < G_N_ELEMENTS (around); n++)
    if (ids[around[n]] == UNCLAIMED)
      {
        const Claim claim = { around[n], ids[index] };
        const int   queue = queue_for (growth, claim);

        if (!dw_array_append (growth->queues[queue], &claim, error))
          return FALSE;
        growth->first_queue = MIN (growth->first_queue, queue);
      }
  return TRUE;
}

static gboolean
grow (Growth *growth, GError **error)
{
  guint32 *ids = growth->map->ids;
  guint    taken[N_QUEUES] = { 0 };
  gboolean has_room = TRUE;

  for (int i = 0; i < N_QUEUES; i++)
    growth->queues[i] = g_array_new (FALSE, FALSE, sizeof (Claim));
  for (size_t i = 0; i < dw_pass_size (growth->pass) && has_room; i++)
    if (ids[i] != UNCLAIMED)
      has_room = claim_neighbours (growth, i, error);

  while (has_room && growth->first_queue < N_QUEUES)
    {
      const int queue = growth->first_queue;

      if (taken[queue] == growth->queues[queue]->len)
        {
          growth->first_queue++;
          continue;
        }

      const Claim claim =
          g_array_index (growth->queues[queue], Claim, taken[queue]++);

      if (ids[claim.index] == UNCLAIMED)
        {
          ids[claim.index] = claim.id;
          has_room = claim_neighbours (growth, claim.index, error);
        }
    }

  for (int i = 0; i < N_QUEUES; i++)
    g_array_unref (growth->queues[i]);
  for (size_t i = 0; i < dw_pass_size (growth->pass); i++)
    ids[i] = ids[i] == UNCLAIMED ? 0 : ids[i];
  return has_room;
}

/* Of the regions round a pixel, the one whose mixture with its own fits best.
 */
static void
rank_pixel (const Growth *growth, int x, int y, float ranks[DW_N_RANKS])
{
  const DwPass  *pass = growth->pass;
  const guint32 *ids = growth->map->ids;
  const guint32  own = ids[(size_t) y * pass->width + x];
  const DwVec3   value = value_at (pass, x, y),
               from = region (growth, own)->value;
  float   least = dw_id_distance (value, from), share = 0.0f;
  guint32 other = 0;

  for (int n = 0; n < 25 && least > 0.0f; n++)
    {
      const guint32 id =
          ids[(size_t) CLAMP (y + n / 5 - 2, 0, pass->height - 1) *
                  pass->width +
              CLAMP (x + n % 5 - 2, 0, pass->width - 1)];
      const DwVec3 to = region (growth, id)->value;
      const float  along =
          id == own ? 0.0f : dw_sat (dw_id_share (value, from, to));
      const float miss = dw_id_distance (
          value,
          dw_vec3_add (from, dw_vec3_scale (dw_vec3_sub (to, from), along)));

      if (miss < least)
        {
          least = miss;
          share = along;
          other = id;
        }
    }
  ranks[share > 0.5f] = dw_rank (own, 1.0f - share);
  ranks[share <= 0.5f] = dw_rank (other, share);
  ranks[2] = dw_rank (0, 0.0f);
}

static void
rank_rows (int start, int end, gpointer data)
{
  const Growth *growth = data;
  const int     width = growth->pass->width;

  for (int y = start; y < end; y++)
    for (int x = 0; x < width; x++)
      rank_pixel (growth, x, y,
                  growth->map->ranks + ((size_t) y * width + x) * DW_N_RANKS);
}

DwIdMap *
dw_id_unmix (const DwPass *pass, gboolean is_lossy, DwJob *job, GError **error)
{
  g_autoptr (GArray)  regions = g_array_new (FALSE, TRUE, sizeof (Region));
  g_autoptr (DwIdMap) map = dw_id_map_new (dw_pass_size (pass), TRUE, error);
  Growth growth = { pass, map, regions, is_lossy ? LOSSY_ERROR : 0.0f };

  if (!map || !dw_parallel_for (job, pass->height, DW_BAND_ROWS, mark_seeds,
                                &growth, error))
    return NULL;
  number_seeds (&growth);
  if (is_lossy)
    drop_errors (&growth);
  if (!grow (&growth, error) ||
      !dw_parallel_for (job, pass->height, DW_BAND_ROWS, rank_rows, &growth,
                        error))
    return NULL;

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    map->ids[i] = dw_rank_id (map->ranks[i * DW_N_RANKS]);
  for (guint id = 0; id < regions->len; id++)
    if (region (&growth, id)->area > 0)
      g_hash_table_insert (
          map->names, GUINT_TO_POINTER (id),
          dw_id_value_name (pass, region (&growth, id)->value));
  return g_steal_pointer (&map);
}
