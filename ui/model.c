#include "config.h"

#include "ui/model.h"

#include "core/color.h"

struct _DwModel
{
  GObject        parent;
  const DwParam *table;
  DwSettings    *settings;
  DwSettings    *settled;
  DwUnits        units;
  double         median_share;
  const DwParam *picking;
  gboolean       is_held, has_changed;
};

G_DEFINE_TYPE (DwModel, dw_model, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  dw_settings_free (DW_MODEL (object)->settings);
  dw_settings_free (DW_MODEL (object)->settled);
  G_OBJECT_CLASS (dw_model_parent_class)->finalize (object);
}

static void
dw_model_class_init (DwModelClass *klass)
{
  static const char *const signals[] = { "changed", "units-changed", "settled",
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

  if (g_ascii_strcasecmp (a, b) == 0)
    return TRUE;
  if (param->type == DW_PARAM_COLOR)
    return dw_color_parse (a, &c) && dw_color_parse (b, &d) && c.r == d.r &&
           c.g == d.g && c.b == d.b && c.a == d.a;
  return dw_quantity_parse (a, &p) && dw_quantity_parse (b, &q) &&
         p.value == q.value && p.percent == q.percent;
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
  model->has_changed = model->is_held;
  if (!model->is_held)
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

const DwParam *
dw_model_table (DwModel *model)
{
  return model->table;
}

const DwSettings *
dw_model_settings (DwModel *model)
{
  return model->settings;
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
dw_model_hold (DwModel *model)
{
  model->is_held = TRUE;
}

void
dw_model_release (DwModel *model)
{
  model->is_held = FALSE;
  if (model->has_changed)
    announce_change (model);
}

gboolean
dw_model_is_auto (DwModel *model, const DwParam *param)
{
  return g_ascii_strcasecmp (dw_model_text (model, param), "auto") == 0;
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

double
dw_model_median_share (DwModel *model)
{
  return model->median_share;
}

const char *
dw_model_settled_text (DwModel *model, const DwParam *param)
{
  return dw_param_text (param, dw_model_is_auto (model, param)
                                   ? model->settled
                                   : model->settings);
}

void
dw_model_set_settled (DwModel *model, const DwSettings *settled)
{
  g_autofree char *before = dw_settings_to_string (model->settled);
  g_autofree char *after = dw_settings_to_string (settled);

  if (g_str_equal (before, after))
    return;

  dw_settings_free (model->settled);
  model->settled = dw_settings_copy (settled);
  g_signal_emit_by_name (model, "settled");
}

const DwParam *
dw_model_picking (DwModel *model)
{
  return model->picking;
}

void
dw_model_set_picking (DwModel *model, const DwParam *param)
{
  if (param == model->picking)
    return;

  model->picking = param;
  g_signal_emit_by_name (model, "picking-changed");
}
