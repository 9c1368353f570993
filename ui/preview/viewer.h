/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The left half of an effect's dialog: the preview, its switches and the
 * histogram. It keeps the picture up to date with the model. */
#pragma once

#include <gtk/gtk.h>

#include "presets/look.h"
#include "ui/host.h"
#include "ui/model.h"

typedef struct DwViewer DwViewer;

typedef struct
{
  /* After each render, with NULL if it succeeded. */
  void (*on_rendered) (const GError *error, gpointer data);

  /* The answer of dw_viewer_wants_normals may have changed. */
  void (*on_switched) (gpointer data);

  gpointer data;
} DwViewerOwner;

/* Fills `box`, and lays `notice` over the picture. Without an effect it shows
 * looks, and has fewer switches. */
DwViewer *dw_viewer_new (GtkContainer *box, GtkWidget *notice,
                         const DwEffect *effect, DwModel *model,
                         const DwHost *host, DwViewerOwner owner);
void      dw_viewer_free (DwViewer *viewer);

/* Changes to another look, or to none, and to a model of its controls. Both
 * must last until the next change. It waits for dw_viewer_show. */
void dw_viewer_set_look (DwViewer *viewer, const DwLook *look, DwModel *model);

gboolean dw_viewer_wants_normals (const DwViewer *viewer);

/* Whether the last result was an animation or a set of slices. */
gboolean dw_viewer_has_several_pictures (const DwViewer *viewer);

/* Renders the model's settings on a scene that suits them, as they will be on
 * the page. NULL shows nothing. */
void dw_viewer_show (DwViewer *viewer, DwScene *scene, DwPage page);

/* Keeps the picture as it is, and looks busy, until dw_viewer_show. */
void dw_viewer_wait (DwViewer *viewer);
