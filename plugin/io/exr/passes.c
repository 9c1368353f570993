/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/exr/passes.h"

#include <string.h>

#include "io/exr/producer.h"

/* Bare channels in a part of some other name come after every known name. */
#define STRANGE_PART_RANK 10000

void
dw_exr_pass_free (gpointer data)
{
  DwExrPass *pass = data;

  g_free (pass->listed.name);
  g_free (pass->listed.view_layer);
  g_free (pass->listed.view);
  g_strfreev (pass->listed.channels);
  g_free (pass->short_name);
  g_free (pass);
}

static DwExrPass *
pass_new (const DwChannelName *name, const DwExrChannel *channel)
{
  DwExrPass *pass = g_new (DwExrPass, 1);

  *pass = (DwExrPass){
    .listed = { .view_layer = g_strdup (name->view_layer),
                .view = g_strdup (name->view),
                .channels = g_new0 (char *, 1),
                .storage =
                    channel->is_half ? DW_STORAGE_HALF : DW_STORAGE_FLOAT },
    .short_name = g_strdup (name->pass),
    .kind = name->kind,
    .rank = name->rank,
    .keys = name->keys,
    .is_bare = name->is_bare,
    .part = channel->part,
  };
  return pass;
}

/* In the order R, G, B, A, X, Y, Z, where the file's is the alphabet's. */
static void
add_channel (DwExrPass *pass, const DwChannelName *name,
             const DwExrChannel *channel)
{
  const guint count = g_strv_length (pass->listed.channels);
  char      **names = g_renew (char *, pass->listed.channels, count + 2);
  guint       place = name->slot == DW_SLOT_OTHER ? count : 0;

  for (DwChannelSlot slot = 0; slot < name->slot && place < count; slot++)
    place += pass->slots[slot] != NULL;

  memmove (names + place + 1, names + place,
           (count + 1 - place) * sizeof (char *));
  names[place] = g_strdup (name->component);
  pass->listed.channels = names;
  pass->slots[name->slot] = channel;
}

/* Bare channels, in no part or in one that is named for colour, say what they
 * are by their own letters. */
static void
classify_bare (DwExrPass *pass, gboolean is_lone_z)
{
  if (!pass->is_bare ||
      (pass->kind != DW_KIND_UNKNOWN && pass->kind != DW_KIND_COLOR))
    return;

  pass->rank = pass->kind == DW_KIND_UNKNOWN && *pass->short_name
                   ? STRANGE_PART_RANK
                   : 0;
  pass->is_plain = !is_lone_z && !pass->slots[DW_SLOT_Z];
  if (is_lone_z)
    {
      pass->kind = DW_KIND_DEPTH;
      pass->rank += STRANGE_PART_RANK / 2;
    }
  else
    pass->kind = pass->slots[DW_SLOT_Z] ? DW_KIND_NORMAL : DW_KIND_COLOR;
}

/* As Unreal's "fg_MovieRenderQueue_WorldDepth" is, in the layer "fg". */
static gboolean
is_named_for_layer (const DwExrPass *pass)
{
  g_autofree char *start =
      g_strconcat (pass->listed.view_layer, "_Movie", NULL);

  return g_ascii_strncasecmp (pass->short_name, start, strlen (start)) == 0;
}

/* Such a layer's picture has only the layer's name. */
static void
claim_layer_picture (const DwExrPass *pass, GPtrArray *passes)
{
  for (guint i = 0; is_named_for_layer (pass) && i < passes->len; i++)
    {
      DwExrPass *other = passes->pdata[i];

      if (other->kind == DW_KIND_UNKNOWN &&
          g_str_equal (other->listed.name, pass->listed.view_layer))
        {
          other->kind = DW_KIND_COLOR;
          g_free (other->listed.view_layer);
          other->listed.view_layer = g_strdup (pass->listed.view_layer);
        }
    }
}

/* V-Ray's "diffuse" is unlit, and its "shadow" is the light that was stopped.
 */
static void
classify_vray (DwExrPass *pass)
{
  if (g_ascii_strcasecmp (pass->short_name, "diffuse") == 0)
    pass->kind = DW_KIND_ALBEDO;
  if (pass->kind == DW_KIND_SHADOW)
    pass->keys = "invert=yes";
}

static void
name_pass (DwExrPass *pass, gboolean is_lone_z)
{
  g_autofree char *letters = g_strjoinv ("", pass->listed.channels);
  const char      *pieces[] = { pass->listed.view_layer, pass->short_name,
                           is_lone_z ? "Z" : "", pass->listed.view };
  GString         *name = g_string_new (NULL);

  if (!*pass->short_name)
    pieces[2] = letters;
  if (is_named_for_layer (pass))
    pieces[0] = "";
  for (size_t i = 0; i < G_N_ELEMENTS (pieces); i++)
    if (*pieces[i])
      g_string_append_printf (name, "%s%s", name->len ? "." : "", pieces[i]);
  pass->listed.name = g_string_free (name, FALSE);
}

/* Z is a vector's only beside X, or where a data pass's name claims it. */
static gboolean
stands_alone (const DwChannelName *name, const DwExrChannel *channel,
              const DwExrInfo *info)
{
  if (name->slot != DW_SLOT_Z || !name->is_bare ||
      (name->kind != DW_KIND_UNKNOWN && name->kind != DW_KIND_COLOR))
    return FALSE;

  for (int i = 0; i < info->n_channels; i++)
    if (info->channels[i].part == channel->part &&
        g_ascii_strcasecmp (info->channels[i].name, "X") == 0)
      return FALSE;
  return TRUE;
}

void
dw_exr_list_passes (const DwExr *exr, GPtrArray *passes)
{
  const DwExrInfo       *info = dw_exr_info (exr);
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) lone_zs = g_hash_table_new (NULL, NULL);
  g_auto (GStrv)         views = dw_exr_views (exr);
  const gboolean         is_vray = dw_exr_producer (exr) == DW_PRODUCER_VRAY;

  for (int i = 0; i < info->n_channels; i++)
    {
      const DwExrChannel    *channel = &info->channels[i];
      g_auto (DwChannelName) name = dw_channel_name_parse (
          channel->name, dw_exr_text (exr, channel->part, "name"),
          dw_exr_text (exr, channel->part, "view"),
          (const char *const *) views);
      const gboolean is_lone_z = stands_alone (&name, channel, info);
      char          *key =
          g_strdup_printf ("%d %d\n%s\n%s\n%s", channel->part, is_lone_z,
                           name.view_layer, name.pass, name.view);
      DwExrPass *pass = g_hash_table_lookup (groups, key);

      if (!pass)
        g_ptr_array_add (passes, pass = pass_new (&name, channel));
      if (is_lone_z)
        g_hash_table_add (lone_zs, pass);
      g_hash_table_insert (groups, key, pass);
      add_channel (pass, &name, channel);
    }

  for (guint i = 0; i < passes->len; i++)
    {
      DwExrPass     *pass = passes->pdata[i];
      const gboolean is_lone_z = g_hash_table_contains (lone_zs, pass);

      classify_bare (pass, is_lone_z);
      name_pass (pass, is_lone_z);
      if (is_vray || g_ascii_strncasecmp (pass->short_name, "vray", 4) == 0)
        classify_vray (pass);
      pass->is_plain |= passes->len == 1 && (pass->kind == DW_KIND_UNKNOWN ||
                                             dw_kind_is_extra (pass->kind));
    }
  for (guint i = 0; i < passes->len; i++)
    claim_layer_picture (passes->pdata[i], passes);
  dw_exr_find_cryptomattes (exr, passes);
}

/* Takes `count` slots from `first` on, if the pass has them all. */
static int
take (const DwExrPass *pass, DwChannelSlot first, int count,
      gboolean with_alpha, const DwExrChannel *channels[4])
{
  for (int i = 0; i < count; i++)
    {
      channels[i] = pass->slots[first + i];
      if (!channels[i])
        return 0;
    }
  if (with_alpha && pass->slots[DW_SLOT_A])
    channels[count++] = pass->slots[DW_SLOT_A];
  return count;
}

static int
take_single (const DwExrPass *pass, const DwExrChannel *channels[4])
{
  static const DwChannelSlot order[] = { DW_SLOT_VALUE, DW_SLOT_Z, DW_SLOT_R,
                                         DW_SLOT_Y, DW_SLOT_X };

  for (size_t i = 0; i < G_N_ELEMENTS (order); i++)
    if (take (pass, order[i], 1, FALSE, channels))
      return 1;

  /* Such as "matte.A" or "whitebar.mask". */
  return g_strv_length (pass->listed.channels) == 1 &&
         (take (pass, DW_SLOT_A, 1, FALSE, channels) ||
          take (pass, DW_SLOT_OTHER, 1, FALSE, channels));
}

int
dw_exr_pass_channels (const DwExrPass *pass, DwRole role,
                      const DwExrChannel *channels[4])
{
  const DwRole   base = dw_role_base (role);
  const gboolean is_color = dw_role_is_color (role);
  const gboolean wants_vector =
      base == DW_ROLE_NORMAL || pass->kind == DW_KIND_POSITION;

  /* Unreal's depth is in red alone, with other data beside it. */
  const gboolean wants_one =
      base == DW_ROLE_DEPTH && pass->kind == DW_KIND_DEPTH;
  const gboolean with_alpha =
      is_color || pass->is_plain || dw_exr_pass_is_cryptomatte (pass);
  int count =
      wants_vector ? take (pass, DW_SLOT_X, 3, pass->is_bare, channels) : 0;

  if (!count && !wants_one)
    count = take (pass, DW_SLOT_R, 3, with_alpha, channels);
  if (!count && !wants_vector && !wants_one && !pass->slots[DW_SLOT_X])
    count = take (pass, DW_SLOT_Y, 1, with_alpha, channels);
  if (!count && !wants_vector && !is_color)
    count = take_single (pass, channels);
  return count;
}
