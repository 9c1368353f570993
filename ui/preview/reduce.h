/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Makes a picture on the screen smaller. Cairo's filters let a fine pattern
 * beat as moiré, and darken it, since they average codes instead of light. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* A new surface that shows `part` of this one, given in its pixels. */
cairo_surface_t *dw_surface_reduce (cairo_surface_t  *surface,
                                    cairo_rectangle_t part, int width,
                                    int height, GError **error);
