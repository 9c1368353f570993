#include "config.h"

#include "ui/model.h"

#include "core/color.h"

struct _DwModel
{
  GObject        parent;
  const DwParam *table;
  DwSettings    *settings;
  DwUnits        units;
};

G_DEFINE_TYPE (DwModel, dw_model, G_TYPE_OBJECT)

static void
finalize (GObject *object)
{
  dw_settings_free (DW_MODEL (object)->settings);
  G_OBJECT_CLASS (dw_model_parent_class)->finalize (object);
}

static void
dw_model_class_init (DwModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("changed", DW_TYPE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                NULL, G_TYPE_NONE, 0);
  g_signal_new ("units-changed", DW_TYPE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL,
                NULL, NULL, G_TYPE_NONE, 0);
}

static void
dw_model_init (DwModel *model)
{
  model->settings = dw_settings_new ();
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

DwModel *
dw_model_new (const DwParam *table, const DwSettings *settings)
{
  DwModel *model = g_object_new (DW_TYPE_MODEL, NULL);

  model->table = table;
  dw_settings_merge (model->settings, settings);
  for (const DwParam *param = table; param->key; param++)
    store (model, param, dw_param_text (param, settings));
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
  g_signal_emit_by_name (model, "changed");
}

void
dw_model_reset (DwModel *model)
{
  dw_settings_free (model->settings);
  model->settings = dw_settings_new ();
  g_signal_emit_by_name (model, "changed");
}

const DwUnits *
dw_model_units (DwModel *model)
{
  return model->units.height > 0.0 ? &model->units : NULL;
}

void
dw_model_set_units (DwModel *model, DwUnits units)
{
  model->units = units;
  g_signal_emit_by_name (model, "units-changed");
}
