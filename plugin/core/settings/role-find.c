/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/settings/role-find.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "core/settings/tag.h"

/* How well a layer fits a role. */
enum
{
  FIT_NONE,
  FIT_MENTION,   /* "depth of the hall" */
  FIT_LAST_WORD, /* "ViewLayer.Depth", "hut_depth.jpg" */
  FIT_WHOLE,     /* "Depth", "depth16.png" */
  FIT_TAG,
  FIT_SETTING,
};

/* Names are compared in lower case, and never translated: an image must mean
 * the same in every language. */
static const struct
{
  DwRole      role;
  const char *words;
} vocabulary[] = {
  { DW_ROLE_COLOR, "color colour combined beauty rgb rgba 颜色 顏色 彩色" },
  { DW_ROLE_DEPTH, "depth z zdepth depthmap zbuffer depthbuffer disparity 深度 "
                   "深度图 深度圖" },
  { DW_ROLE_NORMAL, "normal normals n normalmap 法线 法線 法向 法线图" },
  { DW_ROLE_MIST, "mist 雾场" },
  { DW_ROLE_ID, "id ids objectid indexob indexma matid" },
};

/* For the extras, what a name's words end in when they are run together. */
static const struct
{
  DwRole      role;
  const char *ending;
} extras[] = {
  { DW_ROLE_ALBEDO,
    "albedo|diffcol|(diffuse|base)colou?r|diffusefilter|反照率" },
  { DW_ROLE_SHADOW, "shadows?|阴影|陰影" },
  { DW_ROLE_MATERIAL,
    "indexma|(mat|mtl|material)(id|index)|material|材质|材質" },
  { DW_ROLE_CRYPTOMATTE, "crypto(matte)?(object|asset)?" },
  { DW_ROLE_MATTE, "(?<!crypto)matte|遮罩" },
};

/* Words that say nothing about the role: file types, and GIMP's own suffix. */
static const char filler[] =
    "png exr tif tiff jpg jpeg pfm pgm webp bmp tga hdr npy npz xcf map pass "
    "buffer texture bit copy 副本";

int
dw_word_index (const char *word, const char *list)
{
  g_auto (GStrv) words = g_strsplit (list, " ", -1);

  for (int i = 0; words[i]; i++)
    if (g_ascii_strcasecmp (words[i], word) == 0)
      return i;
  return -1;
}

static gboolean
is_han (gunichar letter)
{
  return g_unichar_get_script (letter) == G_UNICODE_SCRIPT_HAN;
}

/* Splits at anything but a letter, at camelCase humps and between scripts.
 * Blender's "IndexOB" stays whole. */
static GPtrArray *
split_words (const char *name)
{
  GPtrArray          *words = g_ptr_array_new_with_free_func (g_free);
  g_autofree char    *valid = g_utf8_make_valid (name, -1);
  g_autoptr (GString) word = g_string_new (NULL);
  gunichar            previous = 0;

  for (const char *at = valid;; at = g_utf8_next_char (at))
    {
      const gunichar letter = g_utf8_get_char (at);
      const gboolean starts_word =
          (g_unichar_isupper (letter) && g_unichar_islower (previous) &&
           !g_str_equal (word->str, "index")) ||
          is_han (letter) != is_han (previous);

      if (word->len > 0 && (starts_word || !g_unichar_isalpha (letter)))
        {
          if (dw_word_index (word->str, filler) < 0)
            g_ptr_array_add (words, g_strdup (word->str));
          g_string_truncate (word, 0);
        }
      if (letter == 0)
        return words;
      if (g_unichar_isalpha (letter))
        g_string_append_unichar (word, g_unichar_tolower (letter));
      previous = letter;
    }
}

static gboolean
word_role (const char *word, DwRole *role)
{
  for (size_t i = 0; i < G_N_ELEMENTS (vocabulary); i++)
    if (dw_word_index (word, vocabulary[i].words) >= 0)
      {
        *role = vocabulary[i].role;
        return TRUE;
      }
  return FALSE;
}

static DwRole
second_object_role (DwRole role)
{
  for (DwRole other = 0; other < DW_N_ROLES; other++)
    if (dw_role_is_object (other) && dw_role_base (other) == role)
      return other;
  return role;
}

static int
guess_main_role (const char *name, DwRole *role)
{
  g_autoptr (GPtrArray) split = split_words (name);
  char                **words = (char **) split->pdata;
  int                   count = (int) split->len;

  /* In "Mist.Z" and "Normal.X" the last letter is only a channel. */
  if (count > 1 && dw_word_index (words[count - 1], "x y z") >= 0 &&
      (word_role (words[count - 2], role) ||
       dw_word_index (words[count - 2], "position vector") >= 0))
    count--;

  for (int i = count - 1; i >= 0; i--)
    {
      /* A lone letter in a longer name means too little, except as its end. */
      if (!word_role (words[i], role) ||
          (strlen (words[i]) == 1 && i < count - 1))
        continue;
      if (i + 2 < count && g_str_equal (words[i + 1], "of") &&
          g_str_equal (words[i + 2], "field"))
        continue;

      /* "DepthNormals" is a depth pass that brings its own normals. */
      if (*role == DW_ROLE_NORMAL && i > 0 &&
          g_str_equal (words[i - 1], "depth"))
        {
          *role = DW_ROLE_DEPTH;
          count--;
          i--;
        }

      const gboolean of_object = i > 0 && g_str_equal (words[i - 1], "object");

      if (of_object)
        *role = second_object_role (*role);
      if (i < count - 1)
        return FIT_MENTION;
      return count == 1 + of_object ? FIT_WHOLE : FIT_LAST_WORD;
    }
  return FIT_NONE;
}

static int
extra_fit (const char *name, DwRole role)
{
  g_autoptr (GPtrArray) words = split_words (name);

  g_ptr_array_add (words, NULL);

  g_autofree char *joined = g_strjoinv ("", (char **) words->pdata);

  for (size_t i = 0; i < G_N_ELEMENTS (extras); i++)
    {
      g_autofree char *whole = g_strdup_printf ("^(%s)$", extras[i].ending);

      if (extras[i].role == role &&
          g_regex_match_simple (whole + 1, joined, 0, 0))
        return g_regex_match_simple (whole, joined, 0, 0) ? FIT_WHOLE
                                                          : FIT_LAST_WORD;
    }
  return FIT_NONE;
}

int
dw_role_guess_from_name (const char *name, DwRole *role)
{
  int name_fit = guess_main_role (name, role);

  for (size_t i = 0; i < G_N_ELEMENTS (extras) && name_fit == FIT_NONE; i++)
    name_fit = extra_fit (name, *role = extras[i].role);
  return name_fit;
}

static gboolean
is_chosen_for_another_role (const DwCandidate *candidate, DwRole role,
                            const DwSettings *settings)
{
  for (DwRole other = 0; other < DW_N_ROLES; other++)
    if (other != role && g_strcmp0 (dw_role_layer_setting (other, settings),
                                    candidate->name) == 0)
      return TRUE;
  return FALSE;
}

static int
fit (const DwCandidate *candidate, DwRole role, const DwSettings *settings)
{
  const char   *wanted = dw_role_layer_setting (role, settings);
  const DwRoles tagged = dw_tag_roles (candidate->tag);
  DwRole        named;

  if (wanted)
    return g_str_equal (wanted, candidate->name) ? FIT_SETTING : FIT_NONE;
  if (role == DW_ROLE_DEPTH && tagged == DW_ROLE_BIT (DW_ROLE_NORMAL) &&
      dw_tag_has_packed_normals (candidate->tag))
    return FIT_MENTION;
  if (tagged)
    return tagged & DW_ROLE_BIT (role) ? FIT_TAG : FIT_NONE;
  if (candidate->is_result || candidate->is_group ||
      is_chosen_for_another_role (candidate, role, settings))
    return FIT_NONE;

  const int least =
      candidate->served & DW_ROLE_BIT (role) ? FIT_MENTION : FIT_NONE;

  if (dw_role_is_extra (role))
    return MAX (extra_fit (candidate->name, role), least);

  const int name_fit = guess_main_role (candidate->name, &named);

  if (name_fit == FIT_NONE || named != role)
    return name_fit > FIT_MENTION ? FIT_NONE : least;

  /* The active layer is a better guess at the colour than "colour notes". */
  return role == DW_ROLE_COLOR && name_fit == FIT_MENTION ? FIT_NONE : name_fit;
}

gboolean
dw_role_find (const DwCandidate *candidates, int count, DwRole role,
              const DwSettings *settings, int *index, GError **error)
{
  const char *wanted = dw_role_layer_setting (role, settings);
  int         best_fit = FIT_NONE;
  int         rival = DW_NO_CANDIDATE;

  *index = DW_NO_CANDIDATE;

  /* An empty name turns the role off. */
  if (wanted && *wanted == '\0')
    return TRUE;

  for (int i = 0; i < count; i++)
    {
      const int this_fit = fit (&candidates[i], role, settings);
      const int lead = this_fit == best_fit && this_fit != FIT_NONE
                           ? candidates[i].rank - candidates[*index].rank
                           : this_fit - best_fit;

      if (lead > 0)
        {
          best_fit = this_fit;
          *index = i;
          rival = DW_NO_CANDIDATE;
        }
      else if (lead == 0 && this_fit != FIT_NONE && rival == DW_NO_CANDIDATE)
        rival = i;
    }

  if (wanted && *index == DW_NO_CANDIDATE)
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("No layer is named “%s”. Correct the setting %s-layer."),
                    wanted, dw_role_name (role));
  if (rival != DW_NO_CANDIDATE)
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("Both “%s” and “%s” could be the %s pass. Tag only one "
                       "of them, or choose with %s-layer=NAME."),
                    candidates[*index].name, candidates[rival].name,
                    dw_role_name (role), dw_role_name (role));
  return TRUE;
}

gboolean
dw_candidate_is_pass (const DwCandidate *candidates, int count, int index,
                      const DwSettings *settings)
{
  const DwCandidate *candidate = &candidates[index];

  if (fit (candidate, DW_ROLE_COLOR, settings) >= FIT_TAG)
    return FALSE;

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      int found;

      if (role == DW_ROLE_COLOR || (dw_role_is_extra (role) &&
                                    fit (candidate, role, settings) < FIT_TAG &&
                                    fit (candidate, role, NULL) < FIT_TAG))
        continue;
      dw_role_find (candidates, count, role, settings, &found, NULL);
      if (found == index || fit (candidate, role, NULL) > FIT_MENTION)
        return TRUE;
    }
  return FALSE;
}
