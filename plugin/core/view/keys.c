/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/view/keys.h"

#include <glib/gi18n-lib.h>

#include "core/view/configs.h"

static const DwChoice views[] = {
  { "standard", N_ ("Standard") },
  { "filmic", N_ ("Filmic (Blender 2.8 to 3.6)") },
  { "agx", N_ ("AgX (Blender 4 and later)") },
  { "aces", N_ ("ACES") },
  { NULL, NULL },
};

static const DwChoice looks[] = { { "none", N_ ("None") }, { NULL, NULL } };

static const char *
value_of (const char *key, const DwSettings *settings)
{
  return dw_param_text (dw_params_find (dw_view_params, key), settings);
}

static void
offer_views (const DwSettings *settings, GPtrArray *names)
{
  dw_configs_list (value_of ("ocio", settings), NULL, names);
}

static void
offer_looks (const DwSettings *settings, GPtrArray *names)
{
  dw_configs_list (value_of ("ocio", settings), value_of ("view", settings),
                   names);
}

#define FIELD(name) offsetof (DwViewKeys, name)

const DwParam dw_view_params[] = {
  { "view", N_ ("View"),
    N_ ("How the render's light is shown: choose what the renderer used. Any "
        "view of the OpenColorIO config will do"),
    DW_PARAM_TEXT, FIELD (view), "standard", .choices = views,
    .offer = offer_views },
  { "look", N_ ("Look"),
    N_ ("A look of the OpenColorIO config, such as Blender's High Contrast"),
    DW_PARAM_TEXT, FIELD (look), "none", .choices = looks,
    .offer = offer_looks },
  { "exposure", N_ ("Exposure"),
    N_ ("Brightens or darkens the light before the view"), DW_PARAM_NUMBER,
    FIELD (exposure), "0", -32, 32, -6, 6, .unit = N_ ("stops") },
  { "ocio", N_ ("Config"),
    N_ ("An OpenColorIO config file. “auto” takes $OCIO or an installed "
        "Blender's; “none” keeps to the built-in views"),
    DW_PARAM_TEXT, FIELD (ocio), "auto", .group = N_ ("OpenColorIO") },
  { NULL },
};

gboolean
dw_view_keys_have_look (const DwViewKeys *keys)
{
  return *keys->look && g_ascii_strcasecmp (keys->look, "none") != 0;
}

gboolean
dw_view_keys_are_plain (const DwViewKeys *keys)
{
  return g_ascii_strcasecmp (keys->view, "standard") == 0 &&
         !dw_view_keys_have_look (keys) && keys->exposure == 0.0f;
}
