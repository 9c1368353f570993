/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/id/cryptomatte.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/scene/id-map.h"
#include "decode/probes.h"

/* A hash's exponent is random, so most lie beyond this factor from 1. */
#define WILD 1e6f

#define MOST_COVERAGE 1.01f

typedef struct
{
  GHashTable *manifest, *ids; /* both from a hash */
  GPtrArray  *names;          /* by ID */
} Numbering;

gboolean
dw_looks_like_cryptomatte (const DwPass *pass)
{
  int n_wild = 0, n_covered = 0;

  for (int n = 0; n < DW_N_PROBES && pass->channels == 4; n++)
    {
      const float *pixel = dw_probe_pixel (pass, n);
      const float  size = fabsf (pixel[0]);

      if (pixel[1] < 0.0f || pixel[3] < 0.0f ||
          pixel[1] + pixel[3] > MOST_COVERAGE)
        return FALSE;
      n_covered += pixel[1] > 0.0f;
      n_wild += pixel[1] > 0.0f && (pixel[0] < 0.0f || size > WILD ||
                                    (size > 0.0f && size < 1.0f / WILD));
    }
  return n_wild > n_covered / 20;
}

static guint32
id_of (Numbering *numbering, guint32 hash)
{
  gpointer key = GUINT_TO_POINTER (hash);
  guint32  id = GPOINTER_TO_UINT (g_hash_table_lookup (numbering->ids, key));

  if (id != 0 || hash == 0)
    return id;

  const char *name = numbering->manifest
                         ? g_hash_table_lookup (numbering->manifest, key)
                         : NULL;

  id = numbering->names->len;
  g_ptr_array_add (numbering->names,
                   name ? g_strdup (name) : g_strdup_printf ("#%08x", hash));
  g_hash_table_insert (numbering->ids, key, GUINT_TO_POINTER (id));
  return id;
}

/* FALSE if there are too many things. */
static gboolean
pack_rank (Numbering *numbering, const DwPass *level, int rank, DwPass *packed)
{
  guint32 last_hash = 0, id = 0;

  for (size_t i = 0; i < dw_pass_size (packed) && id < DW_MAX_IDS; i++)
    {
      const float *pair =
          level ? dw_pass_pixel (level, i) + (rank % 2 ? 2 : 0) : NULL;
      const float share = pair ? dw_sat (pair[1]) : 0.0f;
      guint32     hash = 0;

      if (pair && share > 0.0f)
        memcpy (&hash, pair, sizeof hash);
      if (hash != last_hash)
        id = id_of (numbering, last_hash = hash);
      packed->pixels[i * DW_N_RANKS + rank] = dw_rank (id, share);
    }
  return id < DW_MAX_IDS;
}

/* What is out of sight in this frame can still be named. */
static void
add_unseen (Numbering *numbering)
{
  GHashTableIter entries;
  gpointer       hash;

  g_hash_table_iter_init (&entries, numbering->manifest);
  while (g_hash_table_iter_next (&entries, &hash, NULL) &&
         numbering->names->len < DW_MAX_IDS)
    id_of (numbering, GPOINTER_TO_UINT (hash));
}

/* PXR24 compression rounds a float's last byte away, so the manifest's hashes
 * must follow. NULL if the pass has kept that byte. */
static GHashTable *
round_like_pass (GHashTable *manifest, const DwPass *pass)
{
  GHashTableIter entries;
  gpointer       key, name;
  guint32        hash;

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    {
      memcpy (&hash, dw_pass_pixel (pass, i), sizeof hash);
      if (hash & 0xff)
        return NULL;
    }

  GHashTable *rounded = g_hash_table_new (NULL, NULL);

  g_hash_table_iter_init (&entries, manifest);
  while (g_hash_table_iter_next (&entries, &key, &name))
    g_hash_table_insert (
        rounded, GUINT_TO_POINTER ((GPOINTER_TO_UINT (key) + 0x80) & ~0xffU),
        name);
  return rounded;
}

DwPass *
dw_cryptomatte_pack (const DwPass *first, const DwPass *second,
                     GHashTable *manifest, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray)  names =
      g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GHashTable) rounded =
      manifest ? round_like_pass (manifest, first) : NULL;
  Numbering numbering = { rounded ? rounded : manifest, ids, names };

  if (first->storage != DW_STORAGE_FLOAT)
    return dw_fail_null (
        error, DW_ERROR_PASS,
        _ ("“%s” is a Cryptomatte pass, which needs 32-bit floats. Save it at "
           "full precision, and add it again."),
        first->name);

  g_autoptr (DwPass) packed =
      dw_pass_new (first->name, first->width, first->height, DW_N_RANKS, error);

  if (!packed)
    return NULL;

  g_ptr_array_add (names, g_strdup (""));
  for (int rank = 0; rank < DW_N_RANKS; rank++)
    if (!pack_rank (&numbering, rank < 2 ? first : second, rank, packed))
      return dw_fail_null (
          error, DW_ERROR_PASS,
          _ ("“%s” shows more than %d things, or was scaled or compressed. Use "
             "a lossless file, or its asset pass."),
          first->name, DW_MAX_IDS);
  if (manifest)
    add_unseen (&numbering);

  packed->is_file = TRUE;
  packed->names = g_strdupv ((GStrv) names->pdata);
  return g_steal_pointer (&packed);
}
