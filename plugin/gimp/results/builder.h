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

/* One picture, frames or slices. */
gboolean dw_builder_make_pictures (DwBuilder *work, GError **error);

/* A pass or a matte. */
gboolean dw_builder_make_numbers (DwBuilder *work, GError **error);

/* The depth that takes the place of the scene's. */
gboolean dw_builder_make_depth (DwBuilder *work, GError **error);
