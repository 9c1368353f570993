/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One line of a form: a parameter's label and controls, bound to a model.
 * Each control has the parameter's key as its widget name. */
#pragma once

#include <gtk/gtk.h>

#include "ui/model.h"
#include "ui/widgets.h"

/* What lines up the rows of a dialog. */
typedef struct
{
  GtkSizeGroup *labels, *units;
} DwColumns;

DwColumns dw_columns_new (void);
void      dw_columns_clear (DwColumns *columns);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwColumns, dw_columns_clear)

#define DW_TYPE_ROW (dw_row_get_type ())
G_DECLARE_FINAL_TYPE (DwRow, dw_row, DW, ROW, GtkBox)

/* The controls for one type of value. */
typedef struct
{
  /* Adds the label and the controls, and returns the one that it stands for. */
  GtkWidget *(*build) (DwRow *row, GtkWidget *label, const DwColumns *columns);

  /* Shows the model's value. Meanwhile dw_row_set does nothing. */
  void (*show_value) (DwRow *row, const char *text);

  /* For a row with an Auto toggle: sets the value that it shows. */
  void (*leave_auto) (DwRow *row);
} DwRowKind;

extern const DwRowKind dw_check_row, dw_choice_row, dw_color_row, dw_number_row,
    dw_pair_row, dw_offers_row, dw_entry_row, dw_brushes_row, dw_strokes_row;

struct _DwRow
{
  GtkBox           parent;
  const DwRowKind *kind;
  DwModel         *model;
  const DwParam   *param;
  GtkWidget       *control; /* what `build` returned */
  gpointer         state;   /* the kind's own; the row frees it with g_free */
  GtkWidget       *auto_toggle, *picker; /* NULL where they do not apply */
  gboolean         is_following;
};

/* The row hides while `shown_when` fails. */
GtkWidget *dw_row_new (const DwRowKind *kind, DwModel *model,
                       const DwParam *param, const DwColumns *columns);

void dw_row_set (DwRow *row, const char *text);

void dw_row_add_label (DwRow *row, GtkWidget *label, const DwColumns *columns);

/* Adds a control. `part` tells a screen reader which of several it is, and is
 * NULL for the main one. */
GtkWidget *dw_row_add (DwRow *row, GtkWidget *control, const char *part);

/* These add nothing to a row whose parameter has no use for them. */
void dw_row_add_auto (DwRow *row);
void dw_row_add_picker (DwRow *row);

void dw_row_add_unit (DwRow *row, const char *unit, const DwColumns *columns);

/* A spin button that shows the text that it is given, not its own digits. */
GtkWidget *dw_row_spin_new (int width_in_chars);
void       dw_row_spin_show (GtkWidget *spin, const char *text);
gboolean   dw_row_spin_is_edited (GtkWidget *spin);

/* Reads a number with a point or the locale's separator, and any unit. */
gboolean dw_row_spin_read (GtkWidget *spin, DwQuantity *quantity);
