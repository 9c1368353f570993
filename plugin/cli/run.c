#include "config.h"

#include "cli/run.h"

#include "cli/inputs.h"
#include "cli/output.h"
#include "io/contents.h"

gboolean
dw_run (const DwOptions *options, GPtrArray *notes, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_copy (options->settings);
  DwNeeds                needs;
  g_autoptr (DwSettings) camera = dw_settings_new ();
  DwInherited            inherited = { .camera = camera };

  /* These are for the files alone. */
  dw_settings_set (settings, DW_KEY_VIEW_LAYER, NULL);
  dw_settings_set (settings, DW_KEY_STEREO_VIEW, NULL);
  if (!dw_effect_check (options->effect, settings, &needs, error) ||
      !dw_output_check (options, error))
    return FALSE;

  if (options->depth_output)
    needs.required |= DW_ROLE_BIT (DW_ROLE_DEPTH);

  g_autoptr (DwScene) scene =
      dw_inputs_load (options, needs, &inherited, notes, error);
  g_autoptr (DwRender) render =
      scene ? dw_render_new (options->effect, settings, scene, NULL, error)
            : NULL;

  return render && dw_output_write (options, scene, render, &inherited, error);
}
