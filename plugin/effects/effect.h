/* What an effect declares, and the list of them all. */
#pragma once

#include <gegl.h>

#include "core/scene.h"

/* Rows of a result for a kernel to fill. */
typedef struct
{
  GeglRectangle area;   /* in the scene's pixels, and inside it */
  DwColor      *pixels; /* area.width to a row */
} DwBand;

/* An effect's state is one struct: the fields that its table fills, and
 * whatever `prepare` adds to them. It starts as zeros. */
typedef struct
{
  const char *name;       /* public: in the procedure's name and the command */
  const char *title;      /* N_(); of the dialog and the layer */
  const char *menu_label; /* N_(); the title and an ellipsis, as one message */
  const char *blurb;      /* N_(); one sentence */
  const DwParam *params;
  size_t         state_size;

  /* Called before there is a scene, when percentages are still 0. */
  DwNeeds (*needs) (const void *state);

  /* Optional: settles "auto", refuses senseless settings, and does the work
   * that all regions share. May take the progress to 0.7. */
  gboolean (*prepare) (void *state, const DwScene *scene, DwJob *job,
                       GError **error);

  /* Runs on many threads. A pixel must not depend on the band that it is in. */
  void (*render) (const void *state, const DwScene *scene, const DwBand *band);

  /* Optional: frees what `prepare` made, even if that failed. */
  void (*clear) (void *state);
} DwEffect;

/* In menu order; NULL ends it. */
extern const DwEffect *const dw_effects[];

const DwEffect *dw_effect_find (const char *name);

/* Checks every key and value, before any pass is read, and says which passes
 * the effect needs with these settings. */
gboolean dw_effect_check (const DwEffect *effect, const DwSettings *settings,
                          DwNeeds *needs, GError **error);
