/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the inker's steps share, and the steps in their order. */
#pragma once

#include "effects/outline/find/cracks.h"
#include "effects/outline/pen.h"

typedef struct
{
  GArray         *lines; /* DwLine */
  const DwCracks *cracks;
  const DwScene  *scene; /* the cracks' */
  const DwPen    *pen;
  DwJob          *job;
} DwInking;

static inline DwLine *
dw_inking_line (const DwInking *inking, guint index)
{
  return &g_array_index (inking->lines, DwLine, index);
}

/* Calls `func` for each line, on many threads. */
typedef void (*DwLineFunc) (const DwInking *inking, int index, gpointer data);

gboolean dw_inking_each (const DwInking *inking, DwLineFunc func, gpointer data,
                         GError **error);

/* Takes out the points whose kind is DW_LINE_NONE, and splits lines there. */
void dw_inking_cut (const DwInking *inking);

/* Moves a point, and brings it before what would hide its ink only there. */
void dw_inking_move (const DwInking *inking, DwLinePoint *point, DwPoint by);

/* Multiplies a point's width, but does not thin solid ink until it is grey. */
void dw_inking_weigh (const DwInking *inking, DwLinePoint *point, float factor);

/* The size of a pixel of the full-size result. */
static inline float
dw_result_pixel (const DwInking *inking)
{
  return (float) inking->scene->scale / inking->pen->zoom;
}

/* The finest ink that looks solid. One anti-aliased pixel is too often two grey
 * ones. */
static inline float
dw_solid_width (const DwInking *inking)
{
  return (inking->pen->antialias ? 1.3f : 1.0f) * dw_result_pixel (inking);
}

/* From 0 to 1: how deep a step the point lies on, and how surely it is on the
 * outer contour of an object. */
float dw_step_share (const DwInking *inking, const DwLinePoint *point);
float dw_contour_share (const DwInking *inking, const DwLinePoint *point);

/* These shape the lines, before they have a width. */
gboolean dw_close_gaps (const DwInking *inking, GError **error);
gboolean dw_drop_named (const DwInking *inking, GError **error);

/* Drops what is shorter than `least` pixels and holds nothing together. With
 * `is_suspect`, only such lines go. */
typedef gboolean (*DwLineTest) (const DwInking *inking, const DwLine *line,
                                gconstpointer data);

gboolean dw_drop_scraps (const DwInking *inking, float least,
                         DwLineTest is_suspect, gconstpointer data,
                         GError **error);

/* These need the width. */
gboolean dw_settle_kinds (const DwInking *inking, GError **error);
gboolean dw_smooth_strokes (const DwInking *inking, GError **error);
gboolean dw_weigh_contours (const DwInking *inking, GError **error);
gboolean dw_weigh_shade (const DwInking *inking, GError **error);
gboolean dw_weigh_named (const DwInking *inking, GError **error);
gboolean dw_declutter (const DwInking *inking, GError **error);
gboolean dw_point_ends (const DwInking *inking, GError **error);
gboolean dw_wobble (const DwInking *inking, GError **error);
