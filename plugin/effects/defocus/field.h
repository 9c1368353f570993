/* Each pixel's blur radius, and the edges that a lens sees round. */
#pragma once

#include "effects/defocus/blur.h"

/* The side of the squares whose range of radii is kept. */
#define DW_PATCH 4

/* The side of the larger squares whose lowest radius is kept. */
#define DW_ZONE 32

typedef struct
{
  float low, high;
} DwRadiusRange;

/* Pixels to the farther surface that passes behind this one: to the left, to
 * the right, above and below. 0 if there is none that the lens could see. */
typedef struct
{
  guint16 distance[4];
} DwBehind;

typedef struct
{
  GeglRectangle  area; /* inside the scene; it starts on a zone's corner */
  float         *radius;
  DwBehind      *behind;
  DwRadiusRange *patches;
  int            patches_across, patches_down;
  float         *zones;
  int            zones_across;

  /* How far behind an edge a surface is followed, per pixel of gap in radius.
   */
  float sight;
} DwField;

/* Makes a field that is right wherever `needed` meets the scene. */
gboolean dw_field_init (DwField *field, const DwBlur *blur,
                        const DwScene *scene, GeglRectangle needed, DwJob *job,
                        GError **error);
void     dw_field_clear (DwField *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwField, dw_field_clear)

/* The radii in the patch at pixel (x, y), and in those within `reach` pixels of
 * that patch. */
DwRadiusRange dw_field_range (const DwField *field, int x, int y, int reach);

/* Takes the scene's coordinates, and repeats the field's border. */
static inline size_t
dw_field_index (const DwField *field, int x, int y)
{
  const GeglRectangle area = field->area;

  return (size_t) CLAMP (y - area.y, 0, area.height - 1) * area.width +
         CLAMP (x - area.x, 0, area.width - 1);
}

static inline float
dw_field_radius (const DwField *field, int x, int y)
{
  return field->radius[dw_field_index (field, x, y)];
}

static inline DwRadiusRange
dw_field_patch (const DwField *field, int x, int y)
{
  const GeglRectangle area = field->area;
  const size_t        column = CLAMP (x - area.x, 0, area.width - 1) / DW_PATCH;
  const size_t        row = CLAMP (y - area.y, 0, area.height - 1) / DW_PATCH;

  return field->patches[row * field->patches_across + column];
}

static inline float
dw_field_zone_low (const DwField *field, int x, int y)
{
  const GeglRectangle area = field->area;
  const size_t        column = CLAMP (x - area.x, 0, area.width - 1) / DW_ZONE;
  const size_t        row = CLAMP (y - area.y, 0, area.height - 1) / DW_ZONE;

  return field->zones[row * field->zones_across + column];
}
