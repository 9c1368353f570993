/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The settings that a dialog edits. Widgets write here, and follow its signals:
 *
 *     changed          a value
 *     units-changed    the scene that percentages refer to
 *     resolved         what "auto" stands for
 *     picking-changed  the parameter that a click on the picture sets
 */
#pragma once

#include <glib-object.h>

#include "core/scene/scene.h"

#define DW_TYPE_MODEL (dw_model_get_type ())
G_DECLARE_FINAL_TYPE (DwModel, dw_model, DW, MODEL, GObject)

/* Anyone may read it; only the functions below change it. */
struct _DwModel
{
  GObject        parent;
  const DwParam *table;
  DwSettings    *settings; /* without the keys that have their default */
  DwSettings    *resolved;
  DwScene       *scene; /* for its names; NULL until there is one */
  DwUnits        units;
  double         median_share; /* dw_depth_median_share's */
  const DwParam *picking;      /* NULL for none */
  gboolean       is_frozen, has_changed;
};

/* Copies `settings`, which may be NULL. `table` must outlive the model. */
DwModel *dw_model_new (const DwParam *table, const DwSettings *settings);

/* Drops the maker's reference, and disconnects all who follow the model. */
void dw_model_close (DwModel *model);

/* The value in force. */
const char *dw_model_text (DwModel *model, const DwParam *param);
void dw_model_set (DwModel *model, const DwParam *param, const char *text);

/* Replaces every key, also those outside the table, which have no row. NULL
 * gives the defaults. */
void dw_model_replace (DwModel *model, const DwSettings *settings);

/* Changes made between these two are announced as one. */
void dw_model_freeze (DwModel *model);
void dw_model_thaw (DwModel *model);

gboolean dw_model_is_shown (DwModel *model, const DwParam *param);

/* NULL until there is a scene. */
const DwUnits *dw_model_units (DwModel *model);
void dw_model_set_units (DwModel *model, DwUnits units, double median_share);

/* Call it before dw_model_set_units, which announces it. */
void dw_model_set_scene (DwModel *model, DwScene *scene);

/* The value in force, but for "auto" the one that the effect last chose. */
const char *dw_model_resolved_text (DwModel *model, const DwParam *param);
void        dw_model_set_resolved (DwModel *model, const DwSettings *resolved);

void dw_model_set_picking (DwModel *model, const DwParam *param);
