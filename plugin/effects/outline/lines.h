/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines as polylines: what the finders make, the inker shapes, and the painter
 * and the vector writer draw. */
#pragma once

#include "core/scene/scene.h"
#include "effects/common/points.h"

typedef enum
{
  DW_LINE_NONE,
  DW_LINE_SILHOUETTE,
  DW_LINE_CREASE,
  DW_LINE_ID,
  DW_LINE_MATERIAL,
  DW_LINE_BEVEL,
  DW_LINE_WIRE,
  DW_LINE_TEXTURE,
  DW_LINE_FOLD,
  DW_N_LINE_KINDS,
} DwLineKind;

/* Which lines to find. Wires are drawn with the silhouettes. */
typedef struct
{
  float    step_threshold;              /* a share of the distance */
  float    crease_angle;                /* degrees */
  float    texture_detail, fold_detail; /* 0 to 1 */
  gboolean drawn[DW_N_LINE_KINDS];
} DwLineRules;

/* The two surfaces at a line. The nearer one owns it. */
enum
{
  DW_OWNER,
  DW_OTHER,
};

/* "Left" is as seen on the screen, looking along the line. */
typedef struct
{
  float      x, y; /* pixel coordinates */
  DwLineKind kind;
  float      strength; /* multiplies the width, as where a line dies away */

  float z;          /* the owner's depth; finite */
  float drop;       /* in nearness, to what lies behind a step; else infinite */
  int   owner_side; /* of a step: left (1) or right (−1); else 0 */

  /* Of each surface: nearness per pixel, and the index of a pixel that is clear
   * of the border. */
  float   slopes[2];
  guint32 pixels[2];

  /* The inker sets these. */
  float   width;
  DwColor color; /* its alpha holds the fade, but not the pen's own opacity */
  int     side;  /* ink to the left only (1), the right only (−1), or both */
} DwLinePoint;

typedef enum
{
  DW_END_LOOSE,
  DW_END_JOINED, /* it meets another line */
  DW_END_BORDER, /* it leaves the picture */
} DwLineEnd;

/* At least two points, about a pixel apart. */
typedef struct
{
  GArray   *points; /* DwLinePoint */
  gboolean  is_closed;
  DwLineEnd ends[2]; /* of an open line */
} DwLine;

/* An empty array of DwLines, which frees the points of those that leave it. */
GArray *dw_lines_new (void);

/* Whether there is memory for lines of so many points more. */
gboolean dw_lines_expect (size_t n_points, GError **error);

/* The points of all the lines. */
size_t dw_lines_count_points (const GArray *lines);

/* An open line with loose ends, and room for `count` points. */
DwLine dw_line_new (int count);

static inline int
dw_line_count (const DwLine *line)
{
  return (int) line->points->len;
}

/* Index `i` wraps round a closed line, and is clamped to an open one. */
static inline DwLinePoint *
dw_line_point (const DwLine *line, int i)
{
  const int count = MAX (dw_line_count (line), 1);

  if (i < 0 || i >= count)
    i = line->is_closed ? (i % count + count) % count : CLAMP (i, 0, count - 1);
  return &g_array_index (line->points, DwLinePoint, i);
}
