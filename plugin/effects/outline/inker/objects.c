/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines by object: those of the objects and materials that a list names are
 * left out, reduced to their contour, or given another weight. */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "effects/common/names.h"
#include "effects/outline/inker/along.h"
#include "effects/outline/inker/inking.h"

/* The IDs and the depth can disagree at a border. These many points to each
 * side outvote that, and a line up to CRUMB_POINTS long goes by any trace. */
#define VOTE_POINTS 3.0f
#define CRUMB_POINTS 12
#define TRACE 0.02f /* a share of a pixel */

#define BESIDE_WIRE 3.0f /* pixels to where a wire has left no trace */

/* What a list names in one pass. */
typedef struct
{
  const DwIdMap *map;
  GHashTable    *ids;

  /* From a pair of IDs to the points at which the first hides the second. */
  GHashTable *occlusions;
} Picks;

/* In the order in which a name is looked up. */
static const DwRole naming_roles[] = { DW_ROLE_CRYPTOMATTE, DW_ROLE_ID,
                                       DW_ROLE_MATERIAL };

typedef struct
{
  Picks picks[G_N_ELEMENTS (naming_roles)];
  int   count;
  float factor; /* for their width */
} Named;

static void
named_clear (Named *named)
{
  for (int i = 0; i < named->count; i++)
    {
      g_hash_table_unref (named->picks[i].ids);
      g_hash_table_unref (named->picks[i].occlusions);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Named, named_clear)

static gboolean
is_picked (const Picks *picks, guint32 id)
{
  return g_hash_table_contains (picks->ids, GUINT_TO_POINTER (id));
}

static gint64
pair_key (guint32 front, guint32 behind)
{
  return (gint64) ((guint64) front << 32 | behind);
}

static int
count_occlusions (const Picks *picks, guint32 front, guint32 behind)
{
  return GPOINTER_TO_INT (g_hash_table_lookup (
      picks->occlusions, &(gint64){ pair_key (front, behind) }));
}

static void
list_occlusions (const Picks *picks, const DwLine *line)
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
static gboolean
look_up (Named *named, const DwInking *inking, const char *key,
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
      named->picks[named->count++] = (Picks){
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
picked_share (const Picks *picks, size_t pixel)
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

static float
share_beside (const DwScene *scene, const Picks *picks, const DwLine *line,
              int index, float distance)
{
  const DwLinePoint *point = dw_line_point (line, index);
  const DwPoint      along = dw_line_tangent (line, index);

  return picked_share (picks, dw_scene_clamped_index (
                                  scene, (int) (point->x + distance * along.y),
                                  (int) (point->y - distance * along.x)));
}

/* A wire may fill no pixel. It is picked if it adds to the picked things' share
 * of its pixels, or if that is whole. */
static gboolean
owns_wire (const DwScene *scene, const Picks *picks, const DwLine *line)
{
  int more = 0, less = 0, whole = 0;

  for (int i = 0; i < dw_line_count (line); i++)
    {
      const float own =
          picked_share (picks, dw_line_point (line, i)->pixels[DW_OWNER]);
      const float left = share_beside (scene, picks, line, i, BESIDE_WIRE),
                  right = share_beside (scene, picks, line, i, -BESIDE_WIRE);

      more += own > dw_max (left, right) + TRACE;
      less += own < dw_min (left, right) - TRACE;
      whole += own > 1.0f - TRACE;
    }

  /* A few such points are other things that it crosses. */
  return 10 * (more - less) > dw_line_count (line) ||
         (less == 0 && 2 * whole > dw_line_count (line));
}

/* A step belongs to what is in front. Where two things touch, the line belongs
 * to the one that hides the other elsewhere, as a box does its floor. */
static gboolean
owns_point (const Picks *picks, const DwLinePoint *point, gboolean is_crumb)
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

/* 1 for the points that belong to what is named. */
static float *
find_owned (const DwInking *inking, const Named *named, const DwLine *line)
{
  const int count = dw_line_count (line);
  float    *owned = dw_profile_new (line);

  for (const Picks *picks = named->picks; picks < named->picks + named->count;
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
  dw_profile_vote (owned, line, VOTE_POINTS);
  return owned;
}

/* Also takes out the short stretches that would be left between cuts. */
static void
take_out (const DwLine *line, float *unwanted)
{
  dw_profile_dilate (unwanted, line, VOTE_POINTS);
  dw_profile_erode (unwanted, line, VOTE_POINTS);
  for (int i = 0; i < dw_line_count (line); i++)
    if (unwanted[i] > 0.0f)
      dw_line_point (line, i)->kind = DW_LINE_NONE;
}

static void
exclude_line (const DwInking *inking, int index, gpointer named)
{
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *owned = find_owned (inking, named, line);

  take_out (line, owned);
}

static gboolean
is_inner (const DwScene *scene, const Picks *picks, const DwLinePoint *point)
{
  const guint32 owner = picks->map->ids[point->pixels[DW_OWNER]];

  return point->kind != DW_LINE_WIRE &&
         owner == picks->map->ids[point->pixels[DW_OTHER]] &&
         is_picked (picks, owner) &&
         !dw_is_sky (scene->depth[point->pixels[DW_OTHER]]);
}

static void
hollow_line (const DwInking *inking, int index, gpointer data)
{
  const Named      *named = data;
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *inner = dw_profile_new (line);

  for (int n = 0; n < named->count; n++)
    for (int i = 0; i < dw_line_count (line); i++)
      if (is_inner (inking->scene, &named->picks[n], dw_line_point (line, i)))
        inner[i] = 1.0f;

  /* A short lapse would break the contour. */
  dw_profile_vote (inner, line, VOTE_POINTS);
  take_out (line, inner);
}

static void
weigh_line (const DwInking *inking, int index, gpointer data)
{
  const Named      *named = data;
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *owned = find_owned (inking, named, line);

  dw_profile_blur (owned, line, VOTE_POINTS + dw_line_mean_width (line));
  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      point->width =
          dw_min (point->width * dw_mix (1.0f, named->factor, owned[i]),
                  DW_MAX_LINE_WIDTH);
    }
}

static gboolean
apply (const DwInking *inking, const char *key, const char *list,
       DwLineFunc func, float factor, GError **error)
{
  g_auto (Named) named = { .factor = factor };

  if (!*list)
    return TRUE;
  if (!look_up (&named, inking, key, list, error) ||
      !dw_inking_each (inking, func, &named, error))
    return FALSE;
  dw_inking_cut (inking);
  return TRUE;
}

gboolean
dw_drop_named (const DwInking *inking, GError **error)
{
  const DwPen *pen = inking->pen;

  return apply (inking, "exclude", pen->exclude, exclude_line, 1.0f, error) &&
         apply (inking, "contour-only", pen->contour_only, hollow_line, 1.0f,
                error);
}

gboolean
dw_weigh_named (const DwInking *inking, GError **error)
{
  const DwPen *pen = inking->pen;

  return apply (inking, "bold", pen->bold, weigh_line, pen->bold_width,
                error) &&
         apply (inking, "fine", pen->fine, weigh_line, pen->fine_width, error);
}
