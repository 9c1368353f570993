/* What an effect declares, and the list of them all. */
#pragma once

#include <gegl.h>

#include "core/scene.h"

/* Rows of a result for a kernel to fill. */
typedef struct
{
  GeglRectangle area;    /* in the scene's pixels, and inside it */
  DwColor      *pixels;  /* area.width to a row */
  int           picture; /* which of the effect's pictures, from 0 */
} DwBand;

/* How a result lies on what is below it, in linear light. */
typedef enum
{
  DW_BLEND_NORMAL,
  DW_BLEND_ADDITION,
  DW_BLEND_MULTIPLY,
  DW_BLEND_REPLACE, /* it remakes the picture, alpha too */
} DwBlend;

/* Where a host with layers puts a result. All but a layer take its grey. */
typedef enum
{
  DW_OUTPUT_LAYER,
  DW_OUTPUT_LAYER_MASK, /* of the colour layer */
  DW_OUTPUT_CHANNEL,
  DW_OUTPUT_SELECTION,
} DwOutput;

/* What an effect makes. Zeros mean one picture, in Normal mode. */
typedef struct
{
  DwBlend blend;
  int n_frames; /* above 0 for an animation, whose frames are its pictures */

  /* Above 0 if its pictures are slices, the farthest first, that together
   * remake the picture when each lies on the last in Normal mode. */
  int n_slices;

  DwOutput output;
  gboolean is_matte; /* an opaque grey whose numbers are stored as they are */

  /* The depth of `render_depth` becomes a tagged layer that outranks others. */
  gboolean replaces_depth;

  /* A pass rather than a picture, if this is not NULL: the request, such as
   * "role=depth encoding=linear near=1 far=9", that tags it. Its numbers are
   * stored as they are. The DwRender frees it. */
  char    *tag_request;
  gboolean needs_float; /* its numbers pass 0..1 */
} DwProduct;

/* A built-in look. Its settings are relative, so that it suits any scene. */
typedef struct
{
  const char *name;  /* public, never translated; NULL ends the list */
  const char *label; /* N_() */
  const char *settings;
} DwPreset;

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

  /* Optional: settles "auto" in the table's own fields, where the dialog finds
   * it; refuses senseless settings; and does the work that all regions share.
   * May take the progress to 0.7. */
  gboolean (*prepare) (void *state, const DwScene *scene, DwJob *job,
                       GError **error);

  /* Runs on many threads. A pixel must not depend on the band that it is in. */
  void (*render) (const void *state, const DwScene *scene, const DwBand *band);

  /* Instead of `render`, for an effect with stages: fills a whole region, and
   * runs its own parallel loops. Takes the progress to 1. */
  gboolean (*render_region) (const void *state, const DwScene *scene,
                             const DwBand *region, DwJob *job, GError **error);

  /* Optional; called after `prepare`. */
  DwProduct (*describe) (const void *state, const DwScene *scene);

  /* Optional: for a result that has a depth of its own, such as ink. Sets each
   * pixel that it covers, in a copy of the scene's depth. */
  gboolean (*render_depth) (const void *state, const DwScene *scene,
                            float *depth, DwJob *job, GError **error);

  const DwPreset *presets; /* optional */

  /* Optional: frees what `prepare` made, even if that failed. */
  void (*clear) (void *state);
} DwEffect;

/* What an effect that remakes the picture takes as its colour. Its table has
 * this row, and hosts read the key themselves. */
typedef enum
{
  DW_SOURCE_VISIBLE,
  DW_SOURCE_COLOR,
} DwSource;

extern const DwChoice dw_sources[];

#define DW_SOURCE_PARAM(State, source, section)                                \
  {                                                                            \
    "source", N_ ("Source"),                                                   \
        N_ ("Work on all that shows below the result, or on the colour layer " \
            "alone"),                                                          \
        DW_PARAM_CHOICE, offsetof (State, source), "visible",                  \
        .choices = dw_sources, .group = (section)                              \
  }

/* NULL ends it. */
extern const DwEffect *const dw_effects[];

const DwEffect *dw_effect_find (const char *name);

/* Checks every key and value, before any pass is read, and says which passes
 * the effect needs with these settings. */
gboolean dw_effect_check (const DwEffect *effect, const DwSettings *settings,
                          DwNeeds *needs, GError **error);
