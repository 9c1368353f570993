/* A draft in the making. */
#pragma once

#include "effects/render.h"
#include "gimp/draft.h"

typedef struct
{
  const DwStack  *stack;
  const DwEffect *effect;
  DwDraft        *draft;
  DwJob          *job;

  DwScene         *scene;
  DwRender        *render;
  const DwProduct *product;

  GeglRectangle area;
  float        *shares;   /* the selection in `area`; NULL if there is none */
  DwPass       *backdrop; /* NULL until it is needed */
} DwDrafting;

/* Adds a clear layer to the draft. */
int dw_drafting_add_layer (DwDrafting *work, const char *name, GError **error);

/* One picture, frames or slices. */
gboolean dw_drafting_make_pictures (DwDrafting *work, GError **error);

/* A pass or a matte. */
gboolean dw_drafting_make_numbers (DwDrafting *work, GError **error);

/* The depth that takes the place of the scene's. */
gboolean dw_drafting_make_depth (DwDrafting *work, GError **error);
