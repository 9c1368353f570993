/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/inker/named.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "effects/common/names.h"
#include "effects/outline/inker/along.h"

/* The IDs and the depth can disagree at a border, so a line this short goes by
 * any trace of what is picked. */
#define CRUMB_POINTS 12
#define TRACE 0.02f /* a share of a pixel */

#define BESIDE_WIRE 3.0f /* pixels to where a wire has left no trace */
#define CROSSINGS 0.1f   /* the share of a wire that other things may confuse */

/* In the order in which a name is looked up. */
static const DwRole naming_roles[DW_N_NAMING_ROLES] = { DW_ROLE_CRYPTOMATTE,
                                                        DW_ROLE_ID,
                                                        DW_ROLE_MATERIAL };

void
dw_named_clear (DwNamed *named)
{
  for (int i = 0; i < named->count; i++)
    {
      g_hash_table_unref (named->picks[i].ids);
      g_hash_table_unref (named->picks[i].occlusions);
    }
}

static gboolean
is_picked (const DwPicks *picks, guint32 id)
{
  return g_hash_table_contains (picks->ids, GUINT_TO_POINTER (id));
}

static gint64
pair_key (guint32 front, guint32 behind)
{
  return (gint64) ((guint64) front << 32 | behind);
}

static int
count_occlusions (const DwPicks *picks, guint32 front, guint32 behind)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (
      picks->occlusions, &(gint64){ pair_key (front, behind) }));
}

static void
list_occlusions (const DwPicks *picks, const DwLine *line)
{
  for (int i = 0; i < dw_line_count (line); i++)
    {
      const DwLinePoint *point = dw_line_point (line, i);
      const guint32      front = picks->map->ids[point->pixels[DW_OWNER]],
                    behind = picks->map->ids[point->pixels[DW_OTHER]];
      const gint64 key = pair_key (front, behind);

      if (point->owner_side != 0 &&
          is_picked (picks, front) != is_picked (picks, behind))
        g_hash_table_insert (
            picks->occlusions, g_memdup2 (&key, sizeof key),
            GINT_TO_POINTER (count_occlusions (picks, front, behind) + 1));
    }
}

/* A plain name stands for what the first pass that knows it calls so, and one
 * with a wildcard for all that it matches. */
gboolean
dw_named_init (DwNamed *named, const DwInking *inking, const char *key,
               const char *list, GError **error)
{
  const DwScene *scene = inking->cracks->wired;
  g_auto (GStrv) entries = dw_names_split (list);

  if (entries[0] && !dw_scene_id_map (scene, DW_NAMING_ROLES))
    return dw_fail (
        error, DW_ERROR_MISSING_PASS,
        _ ("“%s” needs a Cryptomatte, ID or material pass, and there "
           "is none. Render one, or add its file."),
        key);

  for (size_t i = 0; entries[0] && i < G_N_ELEMENTS (naming_roles); i++)
    if (scene->id_maps[naming_roles[i]])
      named->picks[named->count++] = (DwPicks){
        scene->id_maps[naming_roles[i]], g_hash_table_new (NULL, NULL),
        g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL)
      };

  for (char **entry = entries; *entry; entry++)
    {
      gboolean is_known = FALSE;

      for (int i = 0; i < named->count && (!is_known || strchr (*entry, '*'));
           i++)
        is_known |=
            dw_names_match (named->picks[i].map, *entry, named->picks[i].ids);
      if (!is_known)
        return dw_names_refuse (scene, DW_NAMING_ROLES, key, *entry, error);
    }

  for (int i = 0; i < named->count; i++)
    for (guint j = 0;
         g_hash_table_size (named->picks[i].ids) > 0 && j < inking->lines->len;
         j++)
      list_occlusions (&named->picks[i], dw_inking_line (inking, j));
  return TRUE;
}

/* How much of a pixel the picked things fill. */
static float
picked_share (const DwPicks *picks, size_t pixel)
{
  const DwIdMap *map = picks->map;
  float          sum = 0.0f;

  if (!map->ranks)
    return is_picked (picks, map->ids[pixel]) ? 1.0f : 0.0f;
  for (const float *rank = &map->ranks[pixel * DW_N_RANKS];
       rank < &map->ranks[(pixel + 1) * DW_N_RANKS]; rank++)
    sum += is_picked (picks, dw_rank_id (*rank)) ? dw_rank_share (*rank) : 0.0f;
  return sum;
}

static size_t
pixel_beside (const DwScene *scene, const DwLine *line, int index,
              float distance)
{
  const DwLinePoint *point = dw_line_point (line, index);
  const DwPoint      along = dw_line_tangent (line, index);

  return dw_scene_clamped_index (scene, (int) (point->x + distance * along.y),
                                 (int) (point->y - distance * along.x));
}

static float
share_beside (const DwScene *scene, const DwPicks *picks, const DwLine *line,
              int index, float distance)
{
  return picked_share (picks, pixel_beside (scene, line, index, distance));
}

/* A wire may fill no pixel. It is picked if it adds to the picked things' share
 * of its pixels; or if they fill most of those, and it takes nothing away or is
 * short. */
static gboolean
owns_wire (const DwScene *scene, const DwPicks *picks, const DwLine *line)
{
  const float count = (float) dw_line_count (line);
  float       lead = 0.0f, sum = 0.0f;

  for (int i = 0; i < dw_line_count (line); i++)
    {
      const float own =
          picked_share (picks, dw_line_point (line, i)->pixels[DW_OWNER]);
      const float left = share_beside (scene, picks, line, i, BESIDE_WIRE),
                  right = share_beside (scene, picks, line, i, -BESIDE_WIRE);

      lead += (float) ((own > dw_max (left, right) + TRACE) -
                       (own < dw_min (left, right) - TRACE));
      sum += own;
    }
  if (2.0f * sum <= count)
    return lead > CROSSINGS * count;
  return lead > -CROSSINGS * count || count <= 2 * CRUMB_POINTS;
}

/* A step belongs to what is in front. Where two things touch, the line belongs
 * to the one that hides the other elsewhere, as a box does its floor. */
static gboolean
owns_point (const DwPicks *picks, const DwLinePoint *point, gboolean is_crumb)
{
  const guint32 owner = picks->map->ids[point->pixels[DW_OWNER]],
                other = picks->map->ids[point->pixels[DW_OTHER]];

  if (point->owner_side != 0)
    {
      /* What is in front may be too thin to come first in its own pixel. */
      const gboolean is_unsure =
          (owner == other || is_crumb) && !is_picked (picks, other);

      return is_picked (picks, owner) ||
             (is_unsure &&
              picked_share (picks, point->pixels[DW_OWNER]) > TRACE);
    }
  if (is_picked (picks, owner) == is_picked (picks, other))
    return is_picked (picks, owner);

  const guint32 picked = is_picked (picks, owner) ? owner : other,
                rest = owner ^ other ^ picked;

  return count_occlusions (picks, rest, picked) <=
         2 * count_occlusions (picks, picked, rest);
}

float *
dw_named_owned (const DwNamed *named, const DwInking *inking,
                const DwLine *line)
{
  const int count = dw_line_count (line);
  float    *owned = dw_profile_new (line);

  for (const DwPicks *picks = named->picks; picks < named->picks + named->count;
       picks++)
    {
      if (g_hash_table_size (picks->ids) == 0)
        continue;

      const gboolean is_wire =
          dw_line_point (line, count / 2)->kind == DW_LINE_WIRE;
      const gboolean is_own_wire =
          is_wire && owns_wire (inking->scene, picks, line);

      for (int i = 0; i < count; i++)
        if (is_wire ? is_own_wire
                    : owns_point (picks, dw_line_point (line, i),
                                  count <= CRUMB_POINTS))
          owned[i] = 1.0f;
    }
  dw_profile_vote (owned, line, DW_VOTE_POINTS);
  return owned;
}

static gboolean
is_inner (const DwScene *scene, const DwPicks *picks, const DwLine *line,
          int index)
{
  const DwLinePoint *point = dw_line_point (line, index);
  const guint32      owner = picks->map->ids[point->pixels[DW_OWNER]];

  if (!is_picked (picks, owner))
    return FALSE;

  /* A wire is its own contour, unless it lies before more of the same. */
  if (point->kind == DW_LINE_WIRE)
    return picks->map->ids[pixel_beside (scene, line, index, BESIDE_WIRE)] ==
               owner &&
           picks->map->ids[pixel_beside (scene, line, index, -BESIDE_WIRE)] ==
               owner;
  return owner == picks->map->ids[point->pixels[DW_OTHER]] &&
         !dw_is_sky (scene->depth[point->pixels[DW_OTHER]]);
}

float *
dw_named_inner (const DwNamed *named, const DwInking *inking,
                const DwLine *line)
{
  float *inner = dw_profile_new (line);

  for (int n = 0; n < named->count; n++)
    for (int i = 0; i < dw_line_count (line); i++)
      if (is_inner (inking->scene, &named->picks[n], line, i))
        inner[i] = 1.0f;
  dw_profile_vote (inner, line, DW_VOTE_POINTS);
  return inner;
}

gboolean
dw_named_touches (const DwNamed *named, const DwInking *inking,
                  const DwLine *line)
{
  for (int n = 0; n < named->count; n++)
    for (int i = 0; i < dw_line_count (line); i++)
      for (int side = -1; side <= 1; side++)
        if (share_beside (inking->scene, &named->picks[n], line, i,
                          (float) side) > TRACE)
          return TRUE;
  return FALSE;
}
