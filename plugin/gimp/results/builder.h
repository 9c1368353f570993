/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A draft in the making. */
#pragma once

#include "effects/render.h"
#include "gimp/results/draft.h"
#include "gimp/results/sketch.h"

typedef struct
{
  const DwTree   *tree;
  const DwEffect *effect;
  DwDraft        *draft;
  DwJob          *job;

  DwRender *render;
  DwSketch  sketch;

  GeglRectangle area;
  float        *shares;   /* the selection in `area`; NULL if there is none */
  DwPass       *backdrop; /* NULL until it is needed */
} DwBuilder;

/* Refuses an edited result, for an output that is no layer. */
gboolean dw_builder_check_new (const DwBuilder *work, GError **error);

/* Says so, and why, if the whole picture shows nothing. */
gboolean dw_builder_note_blank (DwBuilder *work, GError **error);

/* Shows the progress, which was `start` before the `count` things of which
 * `index` is now done. FALSE if the job was cancelled. */
gboolean dw_builder_report (const DwBuilder *work, double start, int index,
                            int count, GError **error);

/* One picture, whole or split; frames or slices. */
gboolean dw_builder_make_pictures (DwBuilder *work, GError **error);

gboolean dw_builder_make_path (DwBuilder *work, GError **error);

/* A pass or a matte. */
gboolean dw_builder_make_numbers (DwBuilder *work, GError **error);

/* The depth that takes the place of the scene's. */
gboolean dw_builder_make_depth (DwBuilder *work, GError **error);
