/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gegl/properties.h"

#include <glib/gi18n-lib.h>

#include "core/settings/typed.h"
#include "gegl/pads.h"

#define PARAM_QUARK g_quark_from_static_string ("depthwright-param")

static GType
register_enum (const DwEffect *effect, const DwParam *param)
{
  g_autofree char *name =
      g_strdup_printf ("Depthwright-%s-%s", effect->name, param->key);
  GArray *values = g_array_new (TRUE, TRUE, sizeof (GEnumValue));

  for (int i = 0; param->choices[i].name; i++)
    {
      const GEnumValue value = { i, _ (param->choices[i].label),
                                 param->choices[i].name };

      g_array_append_val (values, value);
    }
  return g_enum_register_static (name,
                                 (GEnumValue *) g_array_free (values, FALSE));
}

static GParamSpec *
new_double (const DwParam *param, const char *label, const char *tooltip)
{
  const gboolean has_slider = param->slider_max != 0;

  return gegl_param_spec_double (param->key, label, tooltip, param->min,
                                 param->max, dw_typed_default_number (param),
                                 has_slider ? param->slider_min : param->min,
                                 has_slider ? param->slider_max : param->max,
                                 1.0, G_PARAM_READWRITE);
}

static GParamSpec *
new_spec (const DwEffect *effect, const DwParam *param, const char *key,
          const char *label)
{
  const char         *tooltip = _ (param->tooltip);
  g_autoptr (GObject) color = NULL;

  switch (dw_typed_kind (param))
    {
    case DW_TYPED_BOOL:
      return g_param_spec_boolean (key, label, tooltip,
                                   dw_param_index (param, param->initial),
                                   G_PARAM_READWRITE);
    case DW_TYPED_INT:
      return g_param_spec_int (
          key, label, tooltip, (int) param->min, (int) param->max,
          (int) dw_typed_default_number (param), G_PARAM_READWRITE);
    case DW_TYPED_DOUBLE:
      return new_double (param, label, tooltip);
    case DW_TYPED_COLOR:
      color = G_OBJECT (dw_typed_default_color (param));
      return gegl_param_spec_color (key, label, tooltip, GEGL_COLOR (color),
                                    G_PARAM_READWRITE);
    case DW_TYPED_CHOICE:
      return g_param_spec_enum (
          key, label, tooltip, register_enum (effect, param),
          dw_param_index (param, param->initial), G_PARAM_READWRITE);
    default:
      return g_param_spec_string (key, label, tooltip, param->initial,
                                  G_PARAM_READWRITE);
    }
}

static void
add_spec (GPtrArray *specs, GParamSpec *spec, const DwParam *param)
{
  g_param_spec_set_qdata (spec, PARAM_QUARK, (gpointer) param);
  g_ptr_array_add (specs, spec);
}

static void
add_role (GPtrArray *specs, const DwEffect *effect, DwRole role)
{
  for (const DwParam *param = dw_role_params (role); param->key; param++)
    {
      g_autofree char *key = dw_role_key (role, param->key);
      /* Translators: a pass and one of its keys, as in "Depth: Far". */
      g_autofree char *label = g_strdup_printf (
          _ ("%s: %s"), dw_role_label (role), _ (param->label));

      add_spec (specs, new_spec (effect, param, key, label), param);
    }
}

static void
add_table (GPtrArray *specs, const DwEffect *effect, const DwParam *table)
{
  for (const DwParam *param = table; param->key; param++)
    add_spec (specs, new_spec (effect, param, param->key, _ (param->label)),
              param);
}

GPtrArray *
dw_properties_new (const DwEffect *effect)
{
  GPtrArray    *specs = g_ptr_array_new ();
  const DwRoles roles = dw_pad_roles (effect);

  /* "output" is a pad's name; as a key it only matters to a host with layers.
   */
  for (const DwParam *param = effect->params; param->key; param++)
    if (!g_str_equal (param->key, "output"))
      add_spec (specs, new_spec (effect, param, param->key, _ (param->label)),
                param);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (roles & DW_ROLE_BIT (role) && role != DW_ROLE_COLOR)
      add_role (specs, effect, role);
  add_table (specs, effect, dw_camera_params);
  if (effect != &dw_view_effect)
    add_table (specs, effect, dw_view_params);
  add_table (specs, effect, dw_resolution_params);
  return specs;
}

void
dw_property_apply (GParamSpec *spec, const GValue *value, DwSettings *settings)
{
  const DwParam *param = g_param_spec_get_qdata (spec, PARAM_QUARK);

  if (param)
    dw_typed_apply (param, spec->name, value, settings);
}
