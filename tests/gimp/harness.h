/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Helpers for tests that run inside GIMP. All abort on failure. */
#pragma once

#include "gimp/libgimp.h"
#include "support/support.h"

void dw_test_add_chains (void);
void dw_test_add_errors (void);
void dw_test_add_gimp_3 (void);
void dw_test_add_import (void);
void dw_test_add_products (void);
void dw_test_add_stacking (void);
void dw_test_add_update (void);
void dw_test_add_mattes (void);
void dw_test_add_photo (void);
void dw_test_add_pixels (void);
void dw_test_add_placing (void);
void dw_test_add_renders (void);
void dw_test_add_tags (void);
void dw_test_add_window (void);
void dw_test_add_old_xcf (void);

/* Runs "batch" or "window". */
void dw_test_run_suite (const char *suite);

/* A drawable of 0, or a NULL string, is an argument that the procedure lacks.
 */
typedef struct
{
  int         image, drawable;
  const char *file, *settings;
} DwTestArguments;

/* tester-N.c has these two for its GIMP. The first calls
 * plug-in-depthwright-NAME in batch, and sets `made` to what that returns, or
 * to -1. */
GimpPDBStatusType dw_test_invoke (const char *name, DwTestArguments arguments,
                                  int *made);
gboolean          dw_test_eval (const char *script);

/* Calls plug-in-depthwright-NAME in batch; returns the new layer, if any. */
int dw_test_call (const char *name, int image, int drawable,
                  const char *settings);

/* The call must fail with `words` in its message, and add no layer. */
void dw_test_refuse (const char *name, int image, int drawable,
                     const char *settings, const char *words);

/* The same with only an image; FALSE if it failed. */
gboolean dw_test_update_all (int image);

/* The layers' names from the top, as in "A, Group [B, C], D". */
char *dw_test_layer_names (int image);
void  dw_test_assert_layers (int image, const char *expected);

/* All of a drawable's pixels in a babl format. */
gpointer dw_test_pixels (int drawable, const char *format);
void     dw_test_fill (int drawable, GeglRectangle area, const char *format,
                       gconstpointer pixel);

float *dw_test_alphas (int layer);

/* What the image shows. */
DwColor *dw_test_canvas (int image);

/* A parasite's text, or NULL. */
char *dw_test_parasite (int layer, const char *name);

/* Sets what the plug-in remembers until GIMP quits. */
void dw_test_remember (const char *name, const char *text);

/* What GIMP and its plug-ins have written to standard error so far. */
char *dw_test_log (void);

/* Card: a grey "Picture", and above it a hidden "Depth" that holds a card at
 * 0.25 before a wall at 0.75 in the sRGB curve. It spans several tiles. */
#define CARD_IMAGE_WIDTH 400
#define CARD_IMAGE_HEIGHT 300
#define CARD_AREA ((GeglRectangle){ 40, 30, 120, 110 })
#define CARD_GREY 0.5f /* the picture, in linear light */
#define CARD_TAG "role=depth encoding=linear near=0 far=100 transfer=srgb"

/* Edge Detect's settings that leave only the card's step in depth. */
#define CARD_STEP "normal-threshold=-1 depth-threshold=0.00001 "

typedef struct
{
  int image, picture, depth;
} DwTestCard;

DwTestCard dw_test_card_in (GimpImageBaseType type, GimpPrecision precision);

/* 16-bit RGB. */
DwTestCard dw_test_card (void);

/* A clear layer on top, of the image's size. */
int dw_test_add_layer (int image, const char *name);

/* Adds a hidden layer like "Depth", untagged, with its card in `area`. */
int dw_test_add_depth (int image, const char *name, GeglRectangle area);

/* Whether the Roberts cross marks the pixel, for a card in `area`. */
gboolean dw_test_is_card_edge (GeglRectangle area, int x, int y);

/* The layer must be opaque on those pixels, and clear on all others. */
void dw_test_assert_card_edges (int layer, GeglRectangle area);
void dw_test_assert_clear (int layer);
