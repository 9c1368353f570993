/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes a picture on the screen smaller. Cairo's filters let a fine pattern
 * beat as moiré, and darken it, since they average codes instead of light. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* The filter's size, in new pixels. Only the wide one stops all moiré, and it
 * softens the picture. */
#define DW_REDUCE_SHARPLY 0.5
#define DW_REDUCE_SCREEN 1.0

/* A new surface that shows `part` of this one, given in its pixels. */
cairo_surface_t *dw_surface_reduce (cairo_surface_t  *surface,
                                    cairo_rectangle_t part, int width,
                                    int height, double breadth, GError **error);
