/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/model.h"

#include "core/color.h"

G_DEFINE_TYPE (DwModel, dw_model, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  dw_settings_free (DW_MODEL (object)->settings);
  dw_settings_free (DW_MODEL (object)->resolved);
  g_clear_pointer (&DW_MODEL (object)->scene, dw_scene_unref);
  G_OBJECT_CLASS (dw_model_parent_class)->finalize (object);
}

static void
dw_model_class_init (DwModelClass *klass)
{
  static const char *const signals[] = { "changed", "units-changed", "resolved",
                                         "picking-changed" };

  G_OBJECT_CLASS (klass)->finalize = finalize;
  for (size_t i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], DW_TYPE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                  NULL, G_TYPE_NONE, 0);
}

static void
dw_model_init (DwModel *model)
{
}

static gboolean
same_value (const DwParam *param, const char *a, const char *b)
{
  DwQuantity p, q;
  DwColor    c, d;

  if (dw_param_is_text (param))
    return g_str_equal (a, b);
  if (g_ascii_strcasecmp (a, b) == 0)
    return TRUE;
  if (param->type == DW_PARAM_COLOR)
    return dw_color_parse (a, &c) && dw_color_parse (b, &d) && c.r == d.r &&
           c.g == d.g && c.b == d.b && c.a == d.a;
  return dw_param_quantity (param, a, &p) && dw_param_quantity (param, b, &q) &&
         p.value == q.value && p.unit == q.unit;
}

static void
store (DwModel *model, const DwParam *param, const char *text)
{
  dw_settings_set (model->settings, param->key,
                   same_value (param, text, param->initial) ? NULL : text);
}

static void
announce_change (DwModel *model)
{
  model->has_changed = model->is_frozen;
  if (!model->is_frozen)
    g_signal_emit_by_name (model, "changed");
}

DwModel *
dw_model_new (const DwParam *table, const DwSettings *settings)
{
  DwModel *model = g_object_new (DW_TYPE_MODEL, NULL);

  model->table = table;
  dw_model_replace (model, settings);
  return model;
}

void
dw_model_close (DwModel *model)
{
  g_object_run_dispose (G_OBJECT (model));
  g_object_unref (model);
}

const char *
dw_model_text (DwModel *model, const DwParam *param)
{
  return dw_param_text (param, model->settings);
}

void
dw_model_set (DwModel *model, const DwParam *param, const char *text)
{
  if (same_value (param, text, dw_model_text (model, param)))
    return;

  store (model, param, text);
  announce_change (model);
}

void
dw_model_replace (DwModel *model, const DwSettings *settings)
{
  g_autoptr (DwSettings) old = model->settings;

  model->settings = dw_settings_copy (settings);
  for (const DwParam *param = model->table; param->key; param++)
    store (model, param, dw_param_text (param, settings));
  announce_change (model);
}

void
dw_model_freeze (DwModel *model)
{
  model->is_frozen = TRUE;
}

void
dw_model_thaw (DwModel *model)
{
  model->is_frozen = FALSE;
  if (model->has_changed)
    announce_change (model);
}

gboolean
dw_model_is_shown (DwModel *model, const DwParam *param)
{
  return dw_param_is_shown (param, model->table, model->settings);
}

const DwUnits *
dw_model_units (DwModel *model)
{
  return model->units.height > 0.0 ? &model->units : NULL;
}

void
dw_model_set_units (DwModel *model, DwUnits units, double median_share)
{
  model->median_share = median_share;
  model->units = units;
  g_signal_emit_by_name (model, "units-changed");
}

const char *
dw_model_resolved_text (DwModel *model, const DwParam *param)
{
  return dw_param_text (param, dw_param_is_auto (param, model->settings)
                                   ? model->resolved
                                   : model->settings);
}

void
dw_model_set_resolved (DwModel *model, const DwSettings *resolved)
{
  g_autofree char *before = dw_settings_to_string (model->resolved);
  g_autofree char *after = dw_settings_to_string (resolved);

  if (g_str_equal (before, after))
    return;

  dw_settings_free (model->resolved);
  model->resolved = dw_settings_copy (resolved);
  g_signal_emit_by_name (model, "resolved");
}

void
dw_model_set_picking (DwModel *model, const DwParam *param)
{
  if (param == model->picking)
    return;

  model->picking = param;
  g_signal_emit_by_name (model, "picking-changed");
}

void
dw_model_set_scene (DwModel *model, DwScene *scene)
{
  dw_scene_ref (scene);
  g_clear_pointer (&model->scene, dw_scene_unref);
  model->scene = scene;
}
