/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A pass without ranks has jagged borders. They are smoothed by morphological
 * anti-aliasing (Reshetov, 2009), which takes each stair as a sloping line. */
#include "config.h"

#include "effects/mask/picks.h"

#include "core/memory.h"
#include "effects/common/names.h"

#define SAME_SHARE 0.002f
#define MAX_STAIR 32 /* pixels that a stair is followed each way */

typedef struct
{
  const DwScene *scene;
  const DwIdMap *map;
  GHashTable    *ids; /* those picked */
  float         *own, *cover;
} Picking;

static void
pick_rows (int start, int end, gpointer data)
{
  const Picking *picking = data;
  const DwIdMap *map = picking->map;
  guint32        last = 0;
  gboolean       is_picked = g_hash_table_contains (picking->ids, NULL);

  for (size_t i = dw_scene_index (picking->scene, 0, start);
       i < dw_scene_index (picking->scene, 0, end); i++)
    {
      float sum = 0.0f;

      for (int rank = 0; rank < (map->ranks ? DW_N_RANKS : 1); rank++)
        {
          const float share =
              map->ranks ? dw_rank_share (map->ranks[i * DW_N_RANKS + rank])
                         : 1.0f;
          const guint32 id =
              map->ranks ? dw_rank_id (map->ranks[i * DW_N_RANKS + rank])
                         : map->ids[i];

          if (share > 0.0f && id != last)
            is_picked = g_hash_table_contains (picking->ids,
                                               GUINT_TO_POINTER (last = id));
          sum += is_picked ? share : 0.0f;
        }
      picking->own[i] = dw_sat (sum);
    }
}

static inline float
own_at (const Picking *picking, int x, int y)
{
  return picking->own[dw_scene_clamped_index (picking->scene, x, y)];
}

/* Follows the border between (x, y) and its neighbour at `across` by steps of
 * (dx, dy), and gives its length that way. `turn` becomes 1 if it then bends
 * round this pixel's row, −1 if round the neighbour's, and else 0. */
static int
follow (const Picking *picking, int x, int y, const int across[2], int dx,
        int dy, int *turn)
{
  const float own = own_at (picking, x, y);
  int         length = 0;

  for (*turn = 0; length < MAX_STAIR; length++)
    {
      x += dx;
      y += dy;

      const gboolean ends = own_at (picking, x, y) != own;
      const gboolean spreads =
          own_at (picking, x + across[0], y + across[1]) == own;

      if (ends || spreads)
        {
          /* A border that goes on for two rows has a corner, not a stair. */
          const int back = ends ? -1 : 2;
          const int beyond_x = x + back * across[0],
                    beyond_y = y + back * across[1];
          const gboolean is_corner =
              length > 0 && own_at (picking, beyond_x, beyond_y) !=
                                own_at (picking, beyond_x - dx, beyond_y - dy);

          *turn = is_corner ? 0 : ends - spreads;
          break;
        }
    }
  return length;
}

/* The share of a pixel that lies on its neighbour's side of the true border. */
static float
lost_share (const Picking *picking, int x, int y, const int across[2])
{
  int       turns[2];
  const int before =
      follow (picking, x, y, across, -across[1], -across[0], &turns[0]);
  const int after =
      follow (picking, x, y, across, across[1], across[0], &turns[1]);
  const float length = (float) (before + after + 1);

  if (before == after)
    return turns[0] * turns[1] < 0 ? 0.125f / length : 0.0f;
  return turns[after < before] > 0
             ? 0.5f - ((float) MIN (before, after) + 0.5f) / length
             : 0.0f;
}

static float
smoothed (const Picking *picking, int x, int y)
{
  static const int sides[4][2] = { { 0, -1 }, { 0, 1 }, { -1, 0 }, { 1, 0 } };
  const float      own = own_at (picking, x, y);
  float            lost = 0.0f;

  for (int i = 0; i < 4; i++)
    if (own_at (picking, x + sides[i][0], y + sides[i][1]) != own)
      lost = dw_max (lost, lost_share (picking, x, y, sides[i]));
  return dw_mix (own, 1.0f - own, lost);
}

/* Two passes' shares of a pixel are one thing's if they are equal, such as an
 * object's and its material's. Otherwise they lie side by side. */
static inline float
unite (float a, float b)
{
  return fabsf (a - b) < SAME_SHARE ? a : dw_sat (a + b);
}

static void
cover_rows (int start, int end, gpointer data)
{
  const Picking *picking = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < picking->scene->width; x++)
      {
        const size_t i = dw_scene_index (picking->scene, x, y);

        picking->cover[i] = unite (
            picking->cover[i],
            picking->map->ranks ? picking->own[i] : smoothed (picking, x, y));
      }
}

/* Sets `is_known` for each of the entries that this map knows. */
static gboolean
cover_from (Picking picking, GStrv entries, gboolean *is_known, DwJob *job,
            GError **error)
{
  const DwScene         *scene = picking.scene;
  g_autoptr (GHashTable) ids = picking.ids = g_hash_table_new (NULL, NULL);

  for (int i = 0; entries[i]; i++)
    if (!is_known[i])
      is_known[i] = dw_names_match (picking.map, entries[i], ids);
  if (g_hash_table_size (ids) == 0)
    return TRUE;

  g_autofree float *own = picking.own =
      dw_alloc (dw_scene_size (scene), sizeof *own, error);

  return own &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, pick_rows, &picking,
                          error) &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, cover_rows,
                          &picking, error);
}

/* Cryptomatte, the later role, is asked first. */
gboolean
dw_picks_cover (const DwScene *scene, DwRoles roles, const char *key,
                const char *list, float *cover, DwJob *job, GError **error)
{
  g_auto (GStrv)       entries = dw_names_split (list);
  g_autofree gboolean *is_known =
      g_new0 (gboolean, g_strv_length (entries) + 1);

  for (DwRole role = DW_N_ROLES; role-- > 0;)
    if (roles & DW_ROLE_BIT (role) && scene->id_maps[role] &&
        !cover_from ((Picking){ scene, scene->id_maps[role], .cover = cover },
                     entries, is_known, job, error))
      return FALSE;
  for (int i = 0; entries[i]; i++)
    if (!is_known[i])
      return dw_names_refuse (scene, roles, key, entries[i], error);
  return TRUE;
}
