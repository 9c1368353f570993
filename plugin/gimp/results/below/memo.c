/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/below/memo.h"

/* Effects decode the depth in a few ways. Each entry holds a whole scene. */
#define N_ENTRIES 3

typedef struct
{
  char    *recipe;
  DwScene *decoded, *stacked;
} Entry;

struct DwStackMemo
{
  GArray *entries; /* the oldest first */
};

static void
clear_entry (gpointer data)
{
  const Entry *entry = data;

  g_free (entry->recipe);
  dw_scene_unref (entry->decoded);
  dw_scene_unref (entry->stacked);
}

DwStackMemo *
dw_stack_memo_new (void)
{
  DwStackMemo *memo = g_new (DwStackMemo, 1);

  memo->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (memo->entries, clear_entry);
  return memo;
}

void
dw_stack_memo_free (DwStackMemo *memo)
{
  g_array_unref (memo->entries);
  g_free (memo);
}

static gboolean
same_plane (gconstpointer a, gconstpointer b, size_t size)
{
  return a && b ? memcmp (a, b, size) == 0 : a == b;
}

static Entry *
find (const DwStackMemo *memo, const char *recipe, const DwScene *decoded)
{
  const size_t size = dw_scene_size (decoded);

  for (guint i = 0; memo && i < memo->entries->len; i++)
    {
      Entry         *entry = &g_array_index (memo->entries, Entry, i);
      const DwScene *old = entry->decoded;

      if (g_str_has_prefix (recipe, entry->recipe) &&
          dw_scene_size (old) == size &&
          same_plane (old->depth, decoded->depth, size * sizeof *old->depth) &&
          same_plane (old->border, decoded->border, size * sizeof *old->border))
        return entry;
    }
  return NULL;
}

void
dw_stack_memo_keep (DwStackMemo *memo, const char *recipe, DwScene *decoded,
                    DwScene *stacked)
{
  if (!memo)
    return;

  const Entry *outgrown = find (memo, recipe, decoded);
  const Entry  entry = { g_strdup (recipe), dw_scene_ref (decoded),
                         dw_scene_ref (stacked) };

  if (outgrown || memo->entries->len == N_ENTRIES)
    g_array_remove_index (
        memo->entries,
        outgrown ? outgrown - &g_array_index (memo->entries, Entry, 0) : 0);
  g_array_append_val (memo->entries, entry);
}

DwScene *
dw_stack_memo_recall (DwStackMemo *memo, const char *recipe, DwScene *decoded,
                      size_t *done, GError **error)
{
  const Entry *entry = find (memo, recipe, decoded);

  *done = entry ? strlen (entry->recipe) : 0;
  return entry ? dw_scene_adopt_stack (decoded, entry->stacked, error)
               : dw_scene_derive (decoded);
}
