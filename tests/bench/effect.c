/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs an effect in this process. */
#include "config.h"

#include "bench/bench.h"

#include "presets/preset.h"

DwSettings *
bench_settings (const char *effect, const char *text)
{
  DwSettings        *settings = dw_test_settings (text);
  g_autoptr (GError) error = NULL;

  dw_preset_expand (dw_effect_find (effect), settings, &error);
  g_assert_no_error (error);
  return settings;
}

void
bench_run_effect (gpointer data)
{
  const BenchRun      *run = data;
  g_autoptr (GError)   error = NULL;
  g_autoptr (DwRender) render =
      dw_render_new (run->effect, run->settings, run->scene, NULL, &error);
  const DwBand band = { { 0, 0, run->scene->width, run->scene->height },
                        run->frame };

  g_assert_no_error (error);
  if (run->frame)
    dw_render_band (render, &band, NULL, &error);
  else
    g_free (dw_render_picture (render, 0, NULL, NULL, &error));
  g_assert_no_error (error);
}
