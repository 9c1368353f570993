/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which object or material each pixel shows. */
#pragma once

#include <string.h>

#include "core/maths.h"

/* A pixel lists this many of the things in it, the largest first. */
#define DW_N_RANKS 3

/* Of a pass with ranks. Beyond it, a float would hold too little of a share. */
#define DW_MAX_IDS (1 << 17)

typedef struct
{
  guint32 *ids; /* only equality has a meaning; 0 is the background */

  /* DW_N_RANKS for each pixel; NULL if every pixel is all of one thing. */
  float *ranks;

  GHashTable *names;    /* from an ID; it lacks those of a very long list */
  gboolean    is_named; /* by its renderer; else the names are its numbers */
} DwIdMap;

/* The IDs, and with `has_ranks` the ranks, are left for the caller to fill. */
DwIdMap *dw_id_map_new (size_t size, gboolean has_ranks, GError **error);
void     dw_id_map_free (DwIdMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwIdMap, dw_id_map_free)

static inline void
dw_id_map_copy_pixel (const DwIdMap *from, size_t source, DwIdMap *to,
                      size_t index)
{
  to->ids[index] = from->ids[source];
  if (from->ranks)
    memcpy (to->ranks + index * DW_N_RANKS, from->ranks + source * DW_N_RANKS,
            DW_N_RANKS * sizeof (float));
}

static inline const char *
dw_id_name (const DwIdMap *map, guint32 id)
{
  return g_hash_table_lookup (map->names, GUINT_TO_POINTER (id));
}

/* Sorted; free the array, but not the names. */
GPtrArray *dw_id_map_list (const DwIdMap *map);

/* A rank is an ID and its share of the pixel in one number, so that a layer can
 * hold it. The margins keep rounding from changing the ID. */
static inline float
dw_rank (guint32 id, float share)
{
  return (float) id + 0.25f + 0.5f * dw_sat (share);
}

static inline guint32
dw_rank_id (float rank)
{
  return (guint32) rank;
}

static inline float
dw_rank_share (float rank)
{
  return dw_sat (2.0f * (rank - (float) dw_rank_id (rank)) - 0.5f);
}

/* A list of names has commas between them; a backslash makes the next letter
 * an ordinary one. These keep the backslashes. */
GStrv dw_names_split (const char *list);

/* The list with the name added, or without it if it was there. */
char *dw_names_toggle (const char *list, const char *name);

/* Whether the very name is in the list. */
gboolean dw_names_hold (const char *list, const char *name);

/* For one entry of a list: ignores case, and takes * for any letters. */
GRegex *dw_names_pattern (const char *entry);
