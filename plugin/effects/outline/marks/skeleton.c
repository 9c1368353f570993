/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Homotopic thinning, the faintest pixels first, so that what is left runs
 * along the crests. Unlike a ridge detector's lines, it stays joined where
 * joints or a letter's strokes meet. */
#include "config.h"

#include "effects/outline/marks/skeleton.h"

#include <string.h>

#include "core/gather.h"
#include "core/memory.h"
#include "core/vector.h"

/* A pixel of a mark has this share of the highest relief near it, and this many
 * times the grain. */
#define LEAST_SHARE 0.3f
#define ABOVE_GRAIN 3.0f

/* It lies in a gap between two marks if it has less than these shares of the
 * blurred and the highest relief. */
#define GAP_OF_BLURRED 0.98f
#define GAP_OF_HIGHEST 0.85f

#define N_LEVELS 6 /* that the shares are sorted into */

/* Peeling would eat a short arm from its tip, so crests are kept to the last.
 * One has this share of the highest relief, and falls by the other share of its
 * own to its sides: to each by at least the third, unlike a broad mark's
 * shoulder. */
#define CREST (N_LEVELS + 1)
#define CREST_SHARE 0.4f
#define CREST_FALL 0.3f
#define SHOULDER 0.15f

#define N_SIDES 4
#define GROUP 16 /* pixels */
#define GROUPS_PER_BATCH 8192

typedef struct
{
  DwSkeleton     *skeleton;
  const DwTopHat *hat;
  const gint16   *blurred, *highest;
  float           least;
} Masking;

/* Whether it is the highest, in the direction that the relief bends most. */
static gboolean
is_crest (const DwTopHat *hat, int x, int y)
{
  static const int ways[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };
  const int        own = dw_relief_at (hat, x, y);
  float            sharpest = CREST_FALL * (float) own;
  gboolean         is_highest = FALSE;

  for (size_t i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      const int dx = ways[i][0], dy = ways[i][1];
      const int reach = dx && dy ? hat->radius / 4 : (3 * hat->radius + 4) / 8;
      const int ahead = dw_relief_at (hat, x + reach * dx, y + reach * dy),
                behind = dw_relief_at (hat, x - reach * dx, y - reach * dy);
      const float fall = (float) own - 0.5f * (float) (ahead + behind);

      if (fall > sharpest)
        {
          sharpest = fall;
          is_highest =
              (float) MAX (ahead, behind) < (1.0f - SHOULDER) * (float) own &&
              own > dw_relief_at (hat, x + dx, y + dy) &&
              own >= dw_relief_at (hat, x - dx, y - dy);
        }
    }
  return is_highest;
}

static void
mask_rows (int start, int end, gpointer data)
{
  const Masking  *masking = data;
  const DwTopHat *hat = masking->hat;
  const float     least = dw_max (masking->least * DW_RELIEF_ONE, 1.0f);

  for (int y = start; y < end; y++)
    for (int x = 0; x < hat->size.width; x++)
      {
        const size_t i = (size_t) y * hat->size.width + x;
        const float  relief = hat->relief[i];

        if (relief < least || relief < ABOVE_GRAIN * DW_RELIEF_ONE *
                                           dw_ground_at (hat, x, y)->grain)
          continue;

        const float share = relief / (float) masking->highest[i];

        guint8 *level =
            &masking->skeleton->map[(y + 1) * masking->skeleton->pitch + x + 1];

        if (share > CREST_SHARE && is_crest (hat, x, y))
          *level = CREST;
        else if (share > GAP_OF_HIGHEST ||
                 (share > LEAST_SHARE &&
                  relief > GAP_OF_BLURRED * (float) masking->blurred[i]))
          *level = (guint8) MIN (1 + (int) (share * N_LEVELS), N_LEVELS);
      }
}

/* Whether it is no end, and its neighbours stay joined without it: the
 * connectivity number of Yokoi, Toriwaki and Fukumura, 1975. */
static gboolean
is_spare (const DwSkeleton *skeleton, ptrdiff_t place)
{
  guint around = 0;

  for (guint i = 0; i < 8; i++)
    around |= (guint) (skeleton->map[place + skeleton->steps[i]] != 0) << i;

  const guint twice = around | around << 8;
  const guint arcs = ~around & (twice >> 1 | twice >> 2) & 0x55;

  return (around & (around - 1)) != 0 && arcs != 0 && (arcs & (arcs - 1)) == 0;
}

typedef struct
{
  DwSkeleton *skeleton;
  size_t      size;
  int         level;
  ptrdiff_t   outwards; /* the step to the side that is peeled */

  /* For each GROUP pixels, the sides left to try since they or a neighbour last
   * changed. */
  guint8 *untried;
} Peeling;

static void
list_exposed (int start, int end, GArray *exposed, gpointer data)
{
  const Peeling *peeling = data;
  const guint8  *map = peeling->skeleton->map;

  for (int group = dw_skip_zeros (peeling->untried, start, end); group < end;
       group = dw_skip_zeros (peeling->untried, group + 1, end))
    {
      const guint32 first = (guint32) group * GROUP;
      const int     count = (int) MIN (GROUP, peeling->size - first);

      peeling->untried[group]--;
      for (int i = dw_skip_zeros (map + first, 0, count); i < count;
           i = dw_skip_zeros (map + first, i + 1, count))
        {
          const guint32 place = first + i;

          if (map[place] <= peeling->level &&
              map[place + peeling->outwards] == 0 &&
              is_spare (peeling->skeleton, place))
            g_array_append_val (exposed, place);
        }
    }
}

/* Takes a layer off each side in turn, until none is left at its level. */
static gboolean
peel (Peeling *peeling, DwJob *job, GError **error)
{
  static const int   sides[N_SIDES] = { 0, 4, 2, 6 };
  DwSkeleton        *skeleton = peeling->skeleton;
  const int          n_groups = (int) ((peeling->size + GROUP - 1) / GROUP);
  g_autoptr (GArray) exposed = g_array_new (FALSE, FALSE, sizeof (guint32));

  memset (peeling->untried, N_SIDES, n_groups);
  for (int turn = 0; dw_skip_zeros (peeling->untried, 0, n_groups) < n_groups;
       turn++)
    {
      peeling->outwards = skeleton->steps[sides[turn % N_SIDES]];
      g_array_set_size (exposed, 0);
      if (!dw_parallel_gather (job, n_groups, GROUPS_PER_BATCH, list_exposed,
                               peeling, exposed, error))
        return FALSE;

      for (guint i = 0; i < exposed->len; i++)
        {
          const guint32 place = g_array_index (exposed, guint32, i);

          if (!is_spare (skeleton, place))
            continue;
          skeleton->map[place] = 0;
          for (int way = 0; way < 8; way++)
            peeling->untried[(place + skeleton->steps[way]) / GROUP] = N_SIDES;
        }
    }
  return TRUE;
}

static void
list_pixels (int start, int end, GArray *pixels, gpointer data)
{
  const DwSkeleton *skeleton = data;
  const int         length = (int) skeleton->pitch;

  for (int y = start; y < end; y++)
    {
      const guint8 *row = skeleton->map + y * skeleton->pitch;

      for (int x = dw_skip_zeros (row, 0, length); x < length;
           x = dw_skip_zeros (row, x + 1, length))
        g_array_append_vals (pixels, &(guint32){ row + x - skeleton->map }, 1);
    }
}

static gboolean
mask (DwSkeleton *skeleton, const DwTopHat *hat, float least, DwJob *job,
      GError **error)
{

  g_autofree gint16 *blurred = dw_plane_new (hat->size, error);
  g_autofree gint16 *highest = blurred ? dw_plane_new (hat->size, error) : NULL;

  return highest &&
         dw_plane_filter (hat->size, hat->relief, blurred, DW_FILTER_BINOMIAL,
                          2 * hat->zoom, job, error) &&
         dw_plane_filter (hat->size, hat->relief, highest, DW_FILTER_MAX,
                          hat->radius / 2, job, error) &&
         dw_parallel_for (job, hat->size.height, DW_BAND_ROWS, mask_rows,
                          &(Masking){ skeleton, hat, blurred, highest, least },
                          error);
}

gboolean
dw_skeleton_make (DwSkeleton *skeleton, const DwTopHat *hat, float least,
                  DwJob *job, GError **error)
{
  const ptrdiff_t pitch = hat->size.width + 2;
  const size_t    size = pitch * (hat->size.height + 2);

  *skeleton = (DwSkeleton){
    dw_alloc (size, 1, error),
    pitch,
    { 1, pitch + 1, pitch, pitch - 1, -1, -pitch - 1, -pitch, 1 - pitch },
    g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  if (!skeleton->map)
    return FALSE;

  memset (skeleton->map, 0, size);
  if (!mask (skeleton, hat, least, job, error))
    return FALSE;

  g_autofree guint8 *untried = dw_alloc (size / GROUP + 1, 1, error);

  if (!untried)
    return FALSE;

  for (int level = 1 + (int) (LEAST_SHARE * N_LEVELS); level <= CREST; level++)
    if (!peel (&(Peeling){ skeleton, size, level, .untried = untried }, job,
               error))
      return FALSE;
  return dw_parallel_gather (job, hat->size.height + 2, DW_BAND_ROWS,
                             list_pixels, skeleton, skeleton->pixels, error);
}

void
dw_skeleton_clear (DwSkeleton *skeleton)
{
  g_clear_pointer (&skeleton->map, g_free);
  g_clear_pointer (&skeleton->pixels, g_array_unref);
}
