/* Finds the small lights in a picture, and how bright they really are. */
#pragma once

#include "effects/defocus/field.h"

#define DW_LAMP_SIZE 0.025f /* of the picture's height, at most */

typedef struct
{
  DwColor color;      /* the pixel's, with any boost */
  float   lamp_share; /* of the colour, that stands out from its surroundings */
  float   lamp_radius;
} DwHighlight;

static inline float
dw_highlight_level (DwColor color)
{
  return 0.5f * (dw_max (color.r, dw_max (color.g, color.b)) +
                 dw_color_luminance (color));
}

/* A quick test, which most pixels fail. */
static inline gboolean
dw_may_be_highlight (const DwBlur *blur, DwColor color)
{
  return dw_max (color.r, dw_max (color.g, color.b)) >
         (blur->highlight_gain > 1.0f ? blur->highlight_threshold : 1.0f);
}

/* FALSE if the pixel needs neither a boost nor a lamp. */
gboolean dw_find_highlight (const DwBlur *blur, const DwScene *scene,
                            const DwField *field, int x, int y,
                            DwHighlight *highlight);
