/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The style that edges and outline share: the picture fades to a background,
 * and the lines are laid over that. */
#pragma once

#include "core/color.h"
#include "core/settings/param.h"

typedef struct
{
  DwColor  color;
  float    intensity;
  float    edges_only;
  DwColor  background;
  gboolean separate_paper;
} DwInkStyle;

/* The table rows for the DwInkStyle that is the member `style` of State. */
/* NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes a bare member. */
#define DW_INK_STYLE_PARAMS(State, style)                                     \
  { "color",                                                                  \
    N_ ("Colour"),                                                            \
    N_ ("The colour of the lines"),                                           \
    DW_PARAM_COLOR,                                                           \
    offsetof (State, style.color),                                            \
    "black",                                                                  \
    .group = NULL },                                                          \
      { "intensity",                                                          \
        N_ ("Intensity"),                                                     \
        N_ ("How opaque the lines are"),                                      \
        DW_PARAM_NUMBER,                                                      \
        offsetof (State, style.intensity),                                    \
        "1",                                                                  \
        .max = 1 },                                                           \
      { "edges-only",                                                         \
        N_ ("Lines only"),                                                    \
        N_ ("Fades the picture to the background colour, leaving the lines"), \
        DW_PARAM_NUMBER,                                                      \
        offsetof (State, style.edges_only),                                   \
        "0",                                                                  \
        .max = 1 },                                                           \
  {                                                                           \
    "background", N_ ("Background"),                                          \
        N_ ("The colour that the picture fades to"), DW_PARAM_COLOR,          \
        offsetof (State, style.background), "white",                          \
        .shown_when = "edges-only!=0"                                         \
  }

#define DW_SEPARATE_PAPER_PARAM(State, style)                               \
  {                                                                         \
    "separate-paper", N_ ("Paper on its own layer"),                        \
        N_ ("Keeps the background out of the ink's layer, so that the ink " \
            "can be erased and recoloured; automatic does so except in "    \
            "scripts"),                                                     \
        DW_PARAM_BOOL, offsetof (State, style.separate_paper), "auto",      \
        .shown_when = "edges-only!=0"                                       \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Clear unless it is `separate`, or not, as the style has it. */
static inline DwColor
dw_ink_style_paper (const DwInkStyle *style, gboolean separate)
{
  DwColor paper = style->background;

  paper.a *=
      separate == (style->separate_paper == TRUE) ? style->edges_only : 0.0f;
  return paper;
}

/* The layer's pixel where `ink` covers the given share of it. A clear pixel
 * keeps the ink's colour, so that scaling or blurring the layer adds no fringe.
 */
static inline DwColor
dw_ink_style_pixel (const DwInkStyle *style, DwColor ink, float coverage)
{
  const DwColor paper = dw_ink_style_paper (style, FALSE);

  ink.a *= style->intensity * coverage;
  return paper.a > 0.0f ? dw_color_over (ink, paper) : ink;
}
