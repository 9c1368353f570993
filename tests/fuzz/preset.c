/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Any bytes as a user's preset file, under XDG_CONFIG_HOME. */
#include "config.h"

#include <glib/gstdio.h>

#include "fuzz/fuzz.h"
#include "presets/preset.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const DwEffect  *effect = dw_effect_find ("outline");
  g_autofree char *folder = g_build_filename (
      g_get_user_config_dir (), "depthwright", "presets", effect->name, NULL);
  g_autofree char   *path = g_build_filename (folder, "fuzz.txt", NULL);
  g_autoptr (GError) error = NULL;
  DwNeeds            needs;

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  dw_fuzz_write (path, data, size);

  g_autoptr (DwSettings) settings = dw_preset_load (effect, "fuzz", &error);

  dw_fuzz_check_outcome (settings != NULL, error);
  g_assert_true (!settings || dw_effect_check (effect, settings, &needs, NULL));
  return 0;
}
