/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/load.h"
#include "support/support.h"

DwScene *
dw_test_load (const DwTestPasses *passes, const char *settings, GError **error)
{
  g_autoptr (DwSettings) parsed = dw_test_settings (settings);
  DwNeeds                needs = { 0 };

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (passes->role[role])
      needs.required |= DW_ROLE_BIT (role);
  if (passes->role[DW_ROLE_DEPTH] && !passes->role[DW_ROLE_NORMAL])
    needs.optional = DW_ROLE_BIT (DW_ROLE_NORMAL);

  return dw_scene_load (needs, parsed, dw_test_read_pass, (gpointer) passes,
                        NULL, error);
}

DwColor *
dw_test_render (const char *effect, const DwTestPasses *passes,
                const char *settings, GError **error)
{
  const DwEffect        *found = dw_effect_find (effect);
  g_autoptr (DwSettings) parsed = dw_test_settings (settings);
  g_autoptr (DwScene)    scene = NULL;
  g_autoptr (DwRender)   render = NULL;
  DwNeeds                needs;

  g_assert_nonnull (found);
  if (!dw_effect_check (found, parsed, &needs, error))
    return NULL;

  scene = dw_scene_load (needs, parsed, dw_test_read_pass, (gpointer) passes,
                         NULL, error);
  if (!scene)
    return NULL;

  render = dw_render_new (found, parsed, scene, NULL, error);
  return render ? dw_render_picture (render, 0, NULL, NULL, error) : NULL;
}

DwColor *
dw_test_layer (const char *effect, const DwTestPasses *passes,
               const char *settings)
{
  g_autoptr (GError) error = NULL;
  DwColor           *pixels = dw_test_render (effect, passes, settings, &error);

  g_assert_no_error (error);
  return pixels;
}

DwChain *
dw_test_chain (const char *steps)
{
  DwChain       *chain = dw_chain_new ();
  g_auto (GStrv) texts = g_strsplit (steps, " + ", -1);

  for (char **text = texts; *text; text++)
    {
      g_auto (GStrv)         parts = g_strsplit (*text, " ", 2);
      g_autoptr (DwSettings) keys = dw_test_settings (parts[1]);

      g_assert_true (
          dw_chain_add (chain, dw_effect_find (parts[0]), keys, NULL));
    }
  return chain;
}
