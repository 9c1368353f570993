/* The settings that a dialog edits. Widgets write here, and follow its signals:
 *
 *     changed          a value
 *     units-changed    the scene that percentages refer to
 *     settled          what "auto" stands for
 *     picking-changed  the parameter that a click on the picture sets
 */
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

/* Replaces every key, also those outside the table, which have no row. NULL
 * gives the defaults. */
void dw_model_replace (DwModel *model, const DwSettings *settings);

/* Changes made between these two are announced as one. */
void dw_model_hold (DwModel *model);
void dw_model_release (DwModel *model);

gboolean dw_model_is_auto (DwModel *model, const DwParam *param);
gboolean dw_model_is_shown (DwModel *model, const DwParam *param);

/* NULL until there is a scene. */
const DwUnits *dw_model_units (DwModel *model);

/* `median_share` is dw_depth_median_share's. */
void   dw_model_set_units (DwModel *model, DwUnits units, double median_share);
double dw_model_median_share (DwModel *model);

/* The value in force, but for "auto" the one that the effect last chose. */
const char *dw_model_settled_text (DwModel *model, const DwParam *param);
void        dw_model_set_settled (DwModel *model, const DwSettings *settled);

/* NULL for none. */
const DwParam *dw_model_picking (DwModel *model);
void           dw_model_set_picking (DwModel *model, const DwParam *param);
