#include "config.h"

#include "gimp/procedures.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "gimp/run-effect.h"
#include "gimp/run-tag.h"

#define PREFIX "plug-in-depthwright-"

static void
append_keys (GString *help, const DwParam *table)
{
  for (const DwParam *param = table; param->key; param++)
    {
      g_autofree char *allowed = dw_param_describe (param);

      g_string_append_printf (help, "\n%s: %s. Takes %s; the default is %s.",
                              param->key, param->tooltip, allowed,
                              param->initial);
    }
}

static DwProcedure *
new_tag_procedure (void)
{
  DwProcedure *procedure = g_new (DwProcedure, 1);
  GString     *help =
      g_string_new ("The settings are a role and its keys, such as "
                    "\"role=depth encoding=linear near=0 far=500\". They "
                    "replace that role's keys; role=none removes the tags.");

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    {
      g_string_append_printf (help, "\n\nrole=%s", dw_role_name (role));
      append_keys (help, dw_role_params (role));
    }
  g_string_append (help, "\n\nThe camera's keys are stored on the image:");
  append_keys (help, dw_camera_params);

  *procedure = (DwProcedure){
    .name = g_strdup (PREFIX "tag"),
    .menu_label = N_ ("Tag Layer…"),
    .blurb = N_ ("Say which render pass a layer holds, and how to read it"),
    .help = g_string_free (help, FALSE),
    .drawable_help = "The layer to tag",
  };
  return procedure;
}

static DwProcedure *
new_effect_procedure (const DwEffect *effect)
{
  DwProcedure *procedure = g_new (DwProcedure, 1);
  GString     *help = g_string_new (
          "Adds a layer above the colour layer. A pass is found by the setting "
              "ROLE-layer=NAME, else by its tag, else by its name. Any key of " PREFIX
          "tag can be given for one run, as in depth-far=500. The effect's own "
              "keys are:\n");

  append_keys (help, effect->params);

  *procedure = (DwProcedure){
    .name = g_strconcat (PREFIX, effect->name, NULL),
    .menu_label = effect->menu_label,
    .blurb = effect->blurb,
    .help = g_string_free (help, FALSE),
    .drawable_help = "The colour layer, if no setting, tag or name gives one",
    .effect = effect,
  };
  return procedure;
}

static void
free_procedure (gpointer data)
{
  DwProcedure *procedure = data;

  g_free (procedure->name);
  g_free (procedure->help);
  g_free (procedure);
}

GPtrArray *
dw_procedures_new (void)
{
  GPtrArray *procedures = g_ptr_array_new_with_free_func (free_procedure);

  g_ptr_array_add (procedures, new_tag_procedure ());
  for (const DwEffect *const *effect = dw_effects; *effect; effect++)
    g_ptr_array_add (procedures, new_effect_procedure (*effect));
  return procedures;
}

gboolean
dw_procedure_run (const DwCall *call, int *layer, GError **error)
{
  const DwEffect *effect = dw_effect_find (call->procedure + strlen (PREFIX));

  return effect ? dw_run_effect (effect, call, layer, error)
                : dw_run_tag (call, error);
}
