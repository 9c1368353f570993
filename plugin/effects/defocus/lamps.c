#include "config.h"

#include "effects/defocus/lamps.h"

#include <string.h>

typedef struct
{
  const DwLamp  *lamp;
  const DwField *field;
  int            pace;   /* pixels between the spots that are looked at */
  float          radius; /* the lamp's, in cells */
  float          limit;  /* what casts a shadow has a lower radius */
  float          sight;  /* pixels seen round, per pixel of gap in radius */
  int            side;
  float         *shadow;
} Casting;

/* Covers a square, whose centre is given from the shadow's centre. */
static void
cover_square (const Casting *casting, float x, float y, float size)
{
  const float side = casting->side, corner = (side - size) / 2;
  const float left = dw_clamp (x + corner, 0.0f, side);
  const float right = dw_clamp (x + corner + size, 0.0f, side);
  const float top = dw_clamp (y + corner, 0.0f, side);
  const float bottom = dw_clamp (y + corner + size, 0.0f, side);

  for (int row = (int) top; row < bottom; row++)
    for (int column = (int) left; column < right; column++)
      casting->shadow[row * casting->side + column] +=
          (dw_min (column + 1, right) - dw_max (column, left)) *
          (dw_min (row + 1, bottom) - dw_max (row, top));
}

/* Seen from the spot u of the lens, everything moves by its radius times u. So
 * a pixel hides the lamp where u is their distance over their gap in radius. */
static void
cast_square (const Casting *casting, int left, int top, int size)
{
  const DwLamp *lamp = casting->lamp;
  const int     pace = casting->pace;

  for (int y = top; y < top + size; y += pace)
    for (int x = left; x < left + size; x += pace)
      {
        const float radius =
            dw_field_radius (casting->field, x + pace / 2, y + pace / 2);

        if (radius >= casting->limit || fabsf (radius) < DW_SHARP_RADIUS)
          continue;

        const float scale = casting->radius / (lamp->radius - radius);

        cover_square (casting, (x + 0.5f * pace - lamp->x) * scale,
                      (y + 0.5f * pace - lamp->y) * scale,
                      pace * fabsf (scale));
      }
}

/* Whether anything in a square can come between the lamp and the lens. */
static inline gboolean
may_cast (const Casting *casting, int left, int top, int size, float nearest)
{
  const DwLamp *lamp = casting->lamp;
  const float   dx = lamp->x - dw_clamp (lamp->x, left, left + size);
  const float   dy = lamp->y - dw_clamp (lamp->y, top, top + size);
  const float   reach = casting->sight * (lamp->radius - nearest);

  return nearest < casting->limit && dx * dx + dy * dy < reach * reach;
}

static void
cast_zone (const Casting *casting, int left, int top)
{
  const int size = MAX (DW_PATCH, casting->pace);

  for (int y = top; y < top + DW_ZONE; y += size)
    for (int x = left; x < left + DW_ZONE; x += size)
      {
        const DwRadiusRange patch = dw_field_patch (casting->field, x, y);

        if (dw_max (-patch.low, patch.high) >= DW_SHARP_RADIUS &&
            may_cast (casting, x, y, size, patch.low))
          cast_square (casting, x, y, size);
      }
}

void
dw_lamp_shadow (const DwLamp *lamp, const DwBlur *blur, const DwField *field,
                const DwStamp *stamp, float *shadow)
{
  const int     cell = 1 << blur->layers.layer[lamp->layer].level;
  const Casting casting = {
    .lamp = lamp,
    .field = field,
    .pace = MAX (cell / 2, 1),
    .radius = lamp->radius / cell,
    .limit = lamp->radius - 2 * DW_BLUR_STEP - 0.05f * fabsf (lamp->radius),
    .sight = blur->iris.stretch * (1.0f + cell / fabsf (lamp->radius)),
    .side = 2 * stamp->reach + 1,
    .shadow = shadow,
  };
  const int around =
      DW_ZONE *
      (1 + (int) (casting.sight * (lamp->radius + blur->lens.max_radius)) /
               DW_ZONE);
  const int left = (int) lamp->x / DW_ZONE * DW_ZONE;
  const int top = (int) lamp->y / DW_ZONE * DW_ZONE;

  memset (shadow, 0, sizeof *shadow * casting.side * casting.side);
  for (int y = top - around; y <= top + around; y += DW_ZONE)
    for (int x = left - around; x <= left + around; x += DW_ZONE)
      if (may_cast (&casting, x, y, DW_ZONE, dw_field_zone_low (field, x, y)))
        cast_zone (&casting, x, y);
}
