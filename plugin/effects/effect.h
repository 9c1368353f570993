/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an effect declares, and the list of them all. */
#pragma once

#include <gegl.h>

#include "core/drawing.h"
#include "core/scene/scene.h"

/* Rows of a result for a kernel to fill. */
typedef struct
{
  GeglRectangle area;    /* in the scene's pixels, and inside it */
  DwColor      *pixels;  /* area.width to a row */
  int           picture; /* which of the effect's pictures, from 0 */
} DwBand;

static inline size_t
dw_band_size (const DwBand *band)
{
  return (size_t) band->area.width * band->area.height;
}

static inline DwColor *
dw_band_pixel_at (const DwBand *band, int x, int y)
{
  return band->pixels + (size_t) (y - band->area.y) * band->area.width +
         (x - band->area.x);
}

/* Runs on many threads. A pixel must not depend on the band that it is in. */
typedef void (*DwBandShader) (const void *state, const DwScene *scene,
                              const DwBand *band);

/* Fills `count` pixels from (x, y): DW_SPAN at most, to fit on the stack. */
typedef void (*DwSpanShader) (const void *state, const DwScene *scene, int x,
                              int y, int count, DwColor *pixels);

#define DW_SPAN 256 /* pixels at most, so that a span fits on the stack */

/* Defines `shader`_fast for a DwSpanShader; see core/vector.h. */
#define DW_VECTORISED_SPAN(shader)                                       \
  DW_VECTORISED (static, shader##_fast, shader,                          \
                 (const void *state, const DwScene *scene, int x, int y, \
                  int count, DwColor *pixels),                           \
                 (state, scene, x, y, count, pixels))

static inline void
dw_band_fill (const DwBand *band, const DwScene *scene, DwSpanShader shader,
              const void *state)
{
  const int end = band->area.x + band->area.width;

  for (int y = band->area.y; y < band->area.y + band->area.height; y++)
    for (int x = band->area.x; x < end; x += DW_SPAN)
      shader (state, scene, x, y, MIN (DW_SPAN, end - x),
              dw_band_pixel_at (band, x, y));
}

/* How a result lies on what is below it, in linear light. */
typedef enum
{
  DW_BLEND_NORMAL,
  DW_BLEND_ADDITION,
  DW_BLEND_MULTIPLY,
  DW_BLEND_REPLACE, /* it remakes the picture, alpha too */
} DwBlend;

/* Light is added only where there is a picture to add it to. */
static inline DwColor
dw_blend (DwColor top, DwColor below, DwBlend blend)
{
  if (blend == DW_BLEND_ADDITION)
    return (DwColor){ below.r + top.r * top.a, below.g + top.g * top.a,
                      below.b + top.b * top.a, below.a };
  if (blend == DW_BLEND_MULTIPLY)
    return (DwColor){ below.r * dw_mix (1.0f, top.r, top.a),
                      below.g * dw_mix (1.0f, top.g, top.a),
                      below.b * dw_mix (1.0f, top.b, top.a), below.a };
  return blend == DW_BLEND_NORMAL ? dw_color_over (top, below) : top;
}

/* Where a host with layers puts a matte, or line art. */
typedef enum
{
  DW_OUTPUT_LAYER,
  DW_OUTPUT_LAYER_MASK, /* of the colour layer */
  DW_OUTPUT_CHANNEL,
  DW_OUTPUT_SELECTION,
  DW_OUTPUT_PATHS, /* of dw_render_drawing; a preview shows the picture */
} DwOutput;

typedef enum
{
  DW_PRODUCT_PICTURE,
  DW_PRODUCT_FRAMES, /* of an animation */

  /* The farthest first. Each laid on the last in Normal mode, they remake the
   * picture. */
  DW_PRODUCT_SLICES,

  DW_PRODUCT_MATTE, /* an opaque grey */
  DW_PRODUCT_PASS,  /* data that other effects can read */
} DwProductKind;

/* What an effect makes. Zeros mean one picture, in Normal mode. */
typedef struct
{
  DwProductKind kind;
  DwBlend       blend;
  int           n_pictures; /* frames or slices; a DwRender makes 0 into 1 */

  /* Of a picture: the depth of `render_depth` outranks the scene's passes. */
  gboolean replaces_depth;

  /* Of a picture: a plain colour that lies under it, and that a host with
   * layers makes a layer of. Clear if there is none. Its shape is how many
   * 255ths of each of the scene's pixels it covers, which the state owns; or
   * NULL for all. */
  DwColor       paper;
  const guint8 *paper_shape;

  /* Of a picture that a host with layers splits: N_() labels, which NULL ends
   * and the state owns; else NULL. A DwBand's picture 0 is then the whole, and
   * 1 + i is part i alone. The first part lies on top. */
  const char *const *parts;

  /* Optional: translated names, where the labels only tell the parts apart. */
  char *const *part_names;

  /* Bit i is set if part i has a mask, which is the alpha of picture −1 − i. */
  guint masked_parts;

  /* It is made for these very pixels, as a screen or two-level ink is, and
   * must not be resampled. */
  gboolean fits_pixels;

  DwOutput output; /* of a matte, or of an effect that can `draw` */

  /* Of a pass: the request that tags it, such as "role=depth encoding=linear
   * near=1 far=9", which the DwRender frees; and whether it passes 0..1. */
  char    *tag_request;
  gboolean needs_float;

  const GPtrArray *notes; /* for the user, or NULL; the state owns them */
} DwProduct;

/* Data is not light: no curve, dither or blend may touch its numbers. */
static inline gboolean
dw_product_is_data (const DwProduct *product)
{
  return product->kind == DW_PRODUCT_MATTE || product->kind == DW_PRODUCT_PASS;
}

/* Built-in settings with a name. They are relative, so as to suit any scene. */
typedef struct
{
  const char *name;  /* public, never translated; NULL ends the list */
  const char *label; /* N_() */
  const char *settings;
} DwPreset;

/* The jobs by which a menu is grouped, in its order. */
typedef enum
{
  DW_MENU_LOOKS,
  DW_MENU_PASSES,
  DW_MENU_INK,
  DW_MENU_LENS, /* and atmosphere */
  DW_MENU_LIGHT,
  DW_MENU_DATA, /* and masks */
  DW_MENU_RESULTS,
  DW_N_MENU_GROUPS,
} DwMenuGroup;

/* An effect's state is one struct: the fields that its table fills, and
 * whatever `prepare` adds to them. It starts as zeros. */
typedef struct
{
  const char *name;       /* public: in the procedure's name and the command */
  const char *title;      /* N_(); of the dialog and the layer */
  const char *menu_label; /* N_(); the title and an ellipsis, as one message */
  const char *blurb;      /* N_(); one command, as "Draw lines", with no stop */
  DwMenuGroup menu_group;

  const DwParam *params;
  size_t         state_size;

  /* Called before there is a scene, when percentages are still 0. */
  DwNeeds (*needs) (const void *state);

  /* Optional: resolves "auto" in the table's own fields, where the dialog finds
   * it; refuses senseless settings; and does the work that all regions share.
   * May take the progress to 0.7. */
  gboolean (*prepare) (void *state, const DwScene *scene, DwJob *job,
                       GError **error);

  DwBandShader render;

  /* Instead of `render`, for an effect with stages: fills a whole region, and
   * runs its own parallel loops. Takes the progress to 1. */
  gboolean (*render_region) (const void *state, const DwScene *scene,
                             const DwBand *region, DwJob *job, GError **error);

  /* One picture in this mode, unless `describe`, after `prepare`, says more. */
  DwBlend blend;
  DwProduct (*describe) (const void *state, const DwScene *scene);

  /* Optional: for a result that has a depth of its own, such as ink. Sets each
   * pixel that it covers, in a copy of the scene's depth. */
  gboolean (*render_depth) (const void *state, const DwScene *scene,
                            float *depth, DwJob *job, GError **error);

  /* Optional: for a result that is made of strokes, the same as curves. It
   * needs the setting output=paths, which keeps them. */
  DwDrawing *(*draw) (const void *state, const DwScene *scene, DwJob *job,
                      GError **error);

  /* Optional, for a result that came out empty: the likely reason and its
   * remedy, in translated sentences that the caller frees; or NULL. */
  char *(*explain_empty) (const void *state, const DwScene *scene);

  gboolean makes_screens; /* fine patterns, which beat when they are reduced */

  const DwPreset *presets; /* optional */

  /* Optional: the settings that the dialog starts from when it has no last
   * values, and that Reset returns to. Scripts never get them. */
  const char *first_use;

  /* Optional, for an effect that `blurs`: settings that leave out what it adds
   * to the blur, for when another effect goes through its lens. */
  const char *bare_lens;

  /* Optional: frees what `prepare` made, even if that failed. */
  void (*clear) (void *state);
} DwEffect;

/* For `prepare`: gives a field that is "auto" its value. */
static inline void
dw_resolve (float *field, float automatic)
{
  if (isnan (*field))
    *field = automatic;
}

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

/* It makes the picture that the others work on, so it sees no view in force. */
extern const DwEffect dw_view_effect;

/* It changes only the depth that the others work on; its picture is clear. */
extern const DwEffect dw_mend_effect;

/* Its picture is the object's colour through a mask, which is the alpha of the
 * picture DW_PLACING_MASK. A host with layers gives that to the object. */
extern const DwEffect dw_place_effect;

#define DW_PLACING_MASK (-1)

const DwEffect *dw_effect_find (const char *name);

/* Checks every key and value, before any pass is read, and says which passes
 * the effect needs with these settings. */
gboolean dw_effect_check (const DwEffect *effect, const DwSettings *settings,
                          DwNeeds *needs, GError **error);
