#include "config.h"

#include "cli/help.h"

#include <glib/gi18n-lib.h>

static void
print_effects (void)
{
  g_print ("%s\n", _ ("Effects:"));
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    g_print ("  %-10s %s\n", (*effect)->name, _ ((*effect)->blurb));

  g_print ("\n%s\n  depthwright outline --color c.png --depth z.exr -o out.png "
           "width=2\n\n%s\n",
           _ ("Example:"), _ ("“depthwright EFFECT --help” lists its keys."));
}

static void
print_params (const char *prefix, const DwParam *table)
{
  for (const DwParam *param = table; param->key; param++)
    {
      g_autofree char *allowed = dw_param_describe (param);

      g_print ("  %s%s=%s\n      %s\n      ", prefix, param->key,
               param->initial, _ (param->tooltip));
      g_print (_ ("Allowed: %s\n"), allowed);
      if (param->shown_when)
        g_print (_ ("      Matters when: %s\n"), param->shown_when);
    }
}

/* Those of the passes that the effect reads with its default settings. */
static void
print_reading_keys (const DwOptions *options)
{
  DwNeeds needs = { 0 };

  dw_effect_check (options->effect, options->settings, &needs, NULL);

  const DwRoles roles =
      needs.required | needs.optional | DW_ROLE_BIT (DW_ROLE_COLOR);

  g_print ("\n%s\n", _ ("Keys that describe the files and the camera:"));
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (roles & DW_ROLE_BIT (role))
      {
        g_autofree char *prefix = g_strconcat (dw_role_name (role), "-", NULL);

        print_params (prefix, dw_role_params (role));
      }
  print_params ("", dw_camera_params);
}

void
dw_help_print (const DwOptions *options)
{
  const DwEffect *effect = options->effect;

  g_print ("%s", options->usage);
  if (!effect)
    {
      print_effects ();
      return;
    }

  g_print ("%s: %s\n\n%s\n", effect->name, _ (effect->blurb),
           _ ("Keys, with their defaults:"));
  print_params ("", effect->params);
  print_reading_keys (options);
}
