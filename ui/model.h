/* The settings that a dialog edits. Widgets write here, and follow "changed"
 * (a value) and "units-changed" (the scene that percentages refer to). */
#pragma once

#include <glib-object.h>

#include "core/param.h"

#define DW_TYPE_MODEL (dw_model_get_type ())
G_DECLARE_FINAL_TYPE (DwModel, dw_model, DW, MODEL, GObject)

/* Copies `settings`, which may be NULL. `table` must outlive the model. */
DwModel *dw_model_new (const DwParam *table, const DwSettings *settings);

const DwParam *dw_model_table (DwModel *model);

/* Of the table's keys, these hold only those that differ from the default. */
const DwSettings *dw_model_settings (DwModel *model);

/* The value in force. */
const char *dw_model_text (DwModel *model, const DwParam *param);
void dw_model_set (DwModel *model, const DwParam *param, const char *text);

/* Removes every key, also those outside the table, which have no row. */
void dw_model_reset (DwModel *model);

/* NULL until there is a scene. */
const DwUnits *dw_model_units (DwModel *model);
void           dw_model_set_units (DwModel *model, DwUnits units);
