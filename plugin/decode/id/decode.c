/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/id/id.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/auto-keys.h"
#include "decode/id/cryptomatte.h"
#include "decode/id/unmix.h"
#include "decode/transfer.h"

/* Of a pass without names: a longer list would serve nobody. */
#define MAX_NAMED 20000

/* A layer's rounding moves a rank by less than this share of itself. */
#define RANK_ERROR 4e-6f

/* Scaling a layer interpolates the ranks at nearly every border. */
#define SPOILT_SHARE 0.002

typedef struct
{
  const DwPass *pass;
  DwIdMap      *map;
} Decoding;

static void
hash_rows (int start, int end, gpointer data)
{
  const Decoding *decoding = data;
  const size_t    width = decoding->pass->width;

  for (size_t i = start * width; i < end * width; i++)
    decoding->map->ids[i] = dw_id_hash (dw_id_value (decoding->pass, i));
}

static DwIdMap *
decode_clean (const DwPass *pass, DwJob *job, GError **error)
{
  g_autoptr (DwIdMap) map = dw_id_map_new (dw_pass_size (pass), FALSE, error);
  const size_t        width = pass->width;

  if (!map || !dw_parallel_for (job, pass->height, DW_BAND_ROWS, hash_rows,
                                &(Decoding){ pass, map }, error))
    return NULL;

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    if ((i == 0 || map->ids[i] != map->ids[i - 1]) &&
        (i < width || map->ids[i] != map->ids[i - width]) &&
        g_hash_table_size (map->names) < MAX_NAMED &&
        !dw_id_name (map, map->ids[i]))
      g_hash_table_insert (map->names, GUINT_TO_POINTER (map->ids[i]),
                           dw_id_value_name (pass, dw_id_value (pass, i)));
  return g_steal_pointer (&map);
}

/* Whether each is a rank of a known ID, and their shares fit in the pixel. */
static gboolean
are_ranks (const float *pixel, guint n_ids)
{
  float total = 0.0f;

  for (int rank = 0; rank < DW_N_RANKS; rank++)
    {
      if (!(pixel[rank] >= 0.0f && pixel[rank] < (float) n_ids) ||
          fabsf (pixel[rank] - floorf (pixel[rank]) - 0.5f) >
              0.251f + RANK_ERROR * pixel[rank])
        return FALSE;
      total += dw_rank_share (pixel[rank]) - 2.0f * RANK_ERROR * pixel[rank];
    }
  return total < 1.05f;
}

static gboolean
is_there (const DwPass *pass, size_t index)
{
  return !isnan (*dw_pass_pixel (pass, index)) &&
         !dw_pass_is_transparent (pass, index);
}

static size_t
count_spoilt (const DwPass *pass)
{
  const guint n_ids = g_strv_length (pass->names);
  size_t      count = 0;

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    count += is_there (pass, i) && !are_ranks (dw_pass_pixel (pass, i), n_ids);
  return count;
}

/* Takes the pass's pixels. Where the layer does not reach is background. */
static DwIdMap *
decode_ranks (DwPass *pass, GError **error)
{
  DwIdMap    *map = dw_id_map_new (dw_pass_size (pass), FALSE, error);
  const guint n_ids = g_strv_length (pass->names);

  for (size_t i = 0; map && i < dw_pass_size (pass); i++)
    {
      const float   *pixel = dw_pass_pixel (pass, i);
      const gboolean is_sound = is_there (pass, i) && are_ranks (pixel, n_ids);
      float         *ranks = pass->pixels + i * DW_N_RANKS;

      for (int rank = 0; rank < DW_N_RANKS; rank++)
        ranks[rank] = is_sound ? pixel[rank] : dw_rank (0, 0.0f);
      map->ids[i] = dw_rank_id (*ranks);
    }
  if (map)
    map->ranks = g_steal_pointer (&pass->pixels);
  for (guint id = 1; map && id < n_ids; id++)
    g_hash_table_insert (map->names, GUINT_TO_POINTER (id),
                         g_strdup (pass->names[id]));
  return map;
}

/* The first rank is level within an object, as an index would be. */
static DwIdMap *
recover_ranks (DwPass *pass, DwJob *job, GError **error)
{
  const guint n_ids = g_strv_length (pass->names);

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    pass->pixels[i] = dw_pass_is_transparent (pass, i)
                          ? 0.0f
                          : roundf (64.0f * (dw_pass_pixel (pass, i)[0] -
                                             dw_rank (0, 1.0f))) /
                                64.0f;
  pass->channels = 1;

  DwIdMap       *map = dw_id_unmix (pass, FALSE, job, error);
  GHashTableIter entries;
  gpointer       number;

  if (!map)
    return NULL;
  g_hash_table_iter_init (&entries, map->names);
  while (g_hash_table_iter_next (&entries, NULL, &number))
    {
      const double id = ceil (g_ascii_strtod (number, NULL));

      if (id >= 1.0 && id < n_ids)
        g_hash_table_iter_replace (&entries,
                                   g_strdup (pass->names[(guint) id]));
      else
        g_hash_table_iter_remove (&entries);
    }
  return map;
}

static DwIdMap *
decode_cryptomatte (DwScene *scene, DwPass *pass, DwJob *job, GError **error)
{
  if (pass->storage != DW_STORAGE_FLOAT || pass->channels < DW_N_RANKS)
    return dw_fail_null (
        error, DW_ERROR_PASS,
        _ ("“%s” is a Cryptomatte pass, and has been spoilt by a change of the "
           "image's precision or mode. Add its file again with Add Pass."),
        pass->name);

  if ((double) count_spoilt (pass) <=
      SPOILT_SHARE * (double) dw_pass_size (pass))
    return decode_ranks (pass, error);

  dw_notes_add (scene->notes,
                _ ("“%s” has been scaled or painted on, so its borders are "
                   "only estimated."),
                pass->name);
  return recover_ranks (pass, job, error);
}

static DwIdMap *
decode_numbers (const DwAutoKeys *autos, const DwPass *pass, DwJob *job,
                GError **error)
{
  const int        given = ((const DwPassKeys *) autos->given)->mixed;
  const DwIdMixing mixing = dw_id_find_mixing (pass);

  if (given == DW_AUTO ? !mixing.is_mixed : !given)
    return decode_clean (pass, job, error);
  if (given == DW_AUTO)
    dw_notes_add (
        autos->scene->notes,
        _ ("“%s” was anti-aliased, scaled or compressed, so each mixed pixel "
           "is given to one ID. If it is exact, add %s-mixed=no."),
        pass->name, dw_role_name (autos->role));
  return dw_id_unmix (pass, mixing.is_lossy, job, error);
}

gboolean
dw_id_decode (DwScene *scene, DwRole role, DwPass *pass, const DwPassKeys *keys,
              DwJob *job, GError **error)
{
  g_autoptr (DwPass) packed = NULL;

  if (!pass->names && dw_looks_like_cryptomatte (pass))
    pass = packed = dw_cryptomatte_pack (pass, NULL, NULL, error);
  if (!pass ||
      !dw_transfer_apply (pass, dw_transfer_resolve (pass, keys->transfer), job,
                          error))
    return FALSE;

  DwIdMap *map = scene->id_maps[role] =
      pass->names ? decode_cryptomatte (scene, pass, job, error)
                  : decode_numbers (&(DwAutoKeys){ scene, role, keys }, pass,
                                    job, error);

  if (!map)
    return FALSE;
  map->is_named = pass->names != NULL;

  if (pass->names)
    scene->readings[role] = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "Cryptomatte with %u name",
                     "Cryptomatte with %u names",
                     g_hash_table_size (map->names)),
        g_hash_table_size (map->names));
  return TRUE;
}
