/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Turns a part of a result or a scene into pixels for the screen. */
#pragma once

#include <cairo.h>

#include "effects/render.h"

typedef enum
{
  DW_SHOW_RESULT,
  DW_SHOW_LAYER,
  DW_SHOW_DEPTH,
  DW_SHOW_NORMALS,
  DW_SHOW_TINT, /* the picture, coloured by its depth */
  DW_SHOW_BLUR, /* a mend, through a portrait lens */
  DW_N_SHOWS,
} DwShow;

/* Zeros but for the zoom and the region mean the result. */
typedef struct
{
  double        zoom;   /* screen pixels per full-size pixel, up to 1 */
  GeglRectangle region; /* of the picture at that zoom */
  DwShow        show;
  int           picture;     /* of an animation or a set of slices */
  gboolean      with_before; /* also the picture without the effect */
  gboolean      on_picture;  /* a matte too, so that things can be pointed at */
} DwView;

/* What the view asks for. `area` is in the pixels of the render's scene;
 * `selection` has a byte for each full-size pixel, or is NULL. If the result is
 * blank, `notes` gets the reason. */
cairo_surface_t *dw_screen_show (const DwRender *render, const DwView *view,
                                 GBytes *selection, const GeglRectangle *area,
                                 GPtrArray *notes, DwJob *job, GError **error);

/* The selection at the centre of each of the area's pixels. */
float *dw_screen_sample_selection (const DwScene       *scene,
                                   const GeglRectangle *area, GBytes *selection,
                                   GError **error);

/* The scene's depth, normals or tint. */
cairo_surface_t *dw_screen_show_pass (const DwScene *scene, DwShow show,
                                      const GeglRectangle *area,
                                      GError             **error);

/* The colour of `finished`, faded by `strength` and the selection to that of
 * `scene`, which it was made from. */
cairo_surface_t *dw_screen_show_faded (const DwScene *finished,
                                       const DwScene *scene, float strength,
                                       GBytes              *selection,
                                       const GeglRectangle *area,
                                       GError             **error);

cairo_surface_t *dw_screen_show_color (const DwScene       *scene,
                                       const GeglRectangle *area);

cairo_surface_t *dw_screen_show_pixels (const DwColor *pixels, int width,
                                        int height, GError **error);
