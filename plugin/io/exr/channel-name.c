/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/exr/channel-name.h"

#include <string.h>

#include "core/settings/role-find.h"

/* In lower case, without punctuation; within a kind, the likeliest first. */
static const struct
{
  DwPassKind  kind;
  const char *words;
  const char *keys;
} vocabulary[] = {
  { DW_KIND_COLOR, "rgba rgb combined beauty finalimage image color colour c" },
  { DW_KIND_DEPTH, "depth z zdepth worlddepth scenedepth cameradepth depthmap "
                   "zbuffer pz denoisingdepth" },
  { DW_KIND_DEPTH, "distance", "radial=yes" },
  { DW_KIND_NORMAL,
    "normal normals n shadingnormal shadingnormals nn normalsshading" },
  { DW_KIND_NORMAL,
    "cameranormal cameranormals normalcamera viewnormal viewnormals ncam "
    "ncamera",
    "space=view" },
  { DW_KIND_NORMAL, "worldnormal worldnormals normalworld nworld nw",
    "space=world" },
  { DW_KIND_NORMAL,
    "bumpnormals geometricnormal ng normalsgeometry denoisingnormal" },
  { DW_KIND_MIST, "mist" },
  { DW_KIND_ID, "indexob objectindex objectid id renderid" },
  { DW_KIND_MATERIAL, "indexma materialindex materialid mtlid" },
  { DW_KIND_POSITION, "p position worldposition pworld pw" },
  { DW_KIND_ALBEDO, "albedo diffcol diffusecolor diffusealbedo diffusefilter "
                    "basecolor sourcecolor denoisingalbedo" },
  { DW_KIND_SHADOW, "shadow" },
  { DW_KIND_SHADOW, "shadowmatte matteshadow rawshadow shadows", "invert=yes" },
  { DW_KIND_MATTE, "matte mask" },
};

/* What Unreal, V-Ray, Redshift, Corona and Iray put round a pass's name. */
#define DRESSING \
  "^(?:finalimage)?(?:.*movierenderqueue)?(?:rs)?(?:canvas\\d*)?(?=.)"
#define NUMBERED "^(?:vray|cgeometry|cshading|cmasking)(.+?)\\d*$"

/* Unreal's render graph starts a pass's name with its render layer's. */
#define UNREAL_JOINT "_movierenderqueue"

/* Karma's "primid.id" numbers polygons. */
#define NO_OBJECTS "primid primitiveid element elementid"

static const char *const slot_words[DW_SLOT_OTHER] = {
  "r red", "g green", "b blue", "a alpha", "x", "y", "z", "v value", "ry", "by",
};

static DwChannelSlot
find_slot (const char *component)
{
  DwChannelSlot slot = 0;

  while (slot < DW_SLOT_OTHER &&
         dw_word_index (component, slot_words[slot]) < 0)
    slot++;
  return slot;
}

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  char *replaced = g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);

  return replaced ? replaced : g_strdup (text);
}

static void
classify (DwChannelName *name, const char *pass)
{
  g_autoptr (GString) letters = g_string_new (NULL);

  for (const char *c = pass; *c; c++)
    if (!strchr (" _-", *c))
      g_string_append_c (letters, g_ascii_tolower (*c));

  g_autofree char *undressed = replace (letters->str, DRESSING, "");
  g_autofree char *word = replace (undressed, NUMBERED, "\\1");

  for (size_t i = 0; i < G_N_ELEMENTS (vocabulary); i++)
    {
      const int place = dw_word_index (word, vocabulary[i].words);

      if (place >= 0)
        {
          name->kind = vocabulary[i].kind;
          name->rank = (int) i * 100 + place;
          name->keys = vocabulary[i].keys;
        }
    }
}

/* Cuts `path` at its last dot, and returns what came after. */
static char *
cut_last (GString *path)
{
  const char  *dot = strrchr (path->str, '.');
  char        *last = g_strdup (dot ? dot + 1 : path->str);
  const size_t rest = dot ? (size_t) (dot - path->str) : 0;

  g_string_truncate (path, rest);
  return last;
}

/* "depth_left" and "depth.left" lose their end, and "left.depth" its start. */
static gboolean
cut_view (GString *path, const char *view, const char *joints)
{
  const size_t length = strlen (view);

  if (length == 0 || path->len < length)
    return FALSE;

  const size_t rest = path->len - length;

  if (g_str_has_suffix (path->str, view) &&
      (rest == 0 || strchr (joints, path->str[rest - 1])))
    g_string_truncate (path, rest ? rest - 1 : 0);
  else if (g_str_has_prefix (path->str, view) && path->str[length] == '.')
    g_string_erase (path, 0, (gssize) length + 1);
  else
    return FALSE;
  return TRUE;
}

static GString *
valid_string (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);

  return g_string_new (valid);
}

/* A name without a view is in its part's, or else in the first of the list. */
static char *
take_view (GString *path, const char *part_view, const char *const *views)
{
  for (const char *const *view = views; view && *view; view++)
    if (g_utf8_validate (*view, -1, NULL) && cut_view (path, *view, "."))
      return g_strdup (*view);

  if (!part_view)
    return g_utf8_make_valid (views && *views ? *views : "", -1);

  char *view = g_utf8_make_valid (part_view, -1);

  cut_view (path, view, ".");
  return view;
}

static char *
view_layer_of (const char *pass, const char *path)
{
  g_autofree char *lower = g_ascii_strdown (pass, -1);
  const char      *joint = strstr (lower, UNREAL_JOINT);

  return joint && !*path && !g_str_has_prefix (lower, "finalimage")
             ? g_strndup (pass, joint - lower)
             : g_strdup (path);
}

DwChannelName
dw_channel_name_parse (const char *channel, const char *part,
                       const char *part_view, const char *const *views)
{
  g_autoptr (GString) path = valid_string (channel);
  DwChannelName       name = { .component = cut_last (path) };

  name.slot = find_slot (name.component);
  name.view = take_view (path, part_view, views);
  name.is_bare = path->len == 0 && name.slot != DW_SLOT_OTHER;

  /* "ViewLayer.Depth" or "pscale": the last piece names a whole pass. */
  if (name.slot == DW_SLOT_OTHER && dw_word_index (path->str, NO_OBJECTS) < 0)
    classify (&name, name.component);
  if (name.kind != DW_KIND_UNKNOWN ||
      (name.slot == DW_SLOT_OTHER && path->len == 0))
    {
      name.slot = DW_SLOT_VALUE;
      name.pass = g_strdup (name.component);
      name.view_layer = g_strdup (path->str);
      return name;
    }

  if (name.is_bare)
    {
      g_string_free (path, TRUE);
      path = valid_string (part);
      cut_view (path, name.view, "._");
    }
  name.pass = cut_last (path);
  name.view_layer = view_layer_of (name.pass, path->str);
  classify (&name, name.pass);
  return name;
}

void
dw_channel_name_clear (DwChannelName *name)
{
  g_free (name->view_layer);
  g_free (name->pass);
  g_free (name->view);
  g_free (name->component);
}
