/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Specks and slivers take the tone of the neighbour that they touch most. */
#include "config.h"

#include <string.h>

#include "core/memory.h"
#include "effects/tone/shapes/regions.h"
#include "effects/tone/shapes/sheet.h"

/* The mean width under which a shape is a sliver, as a share of `speck`. A
 * screen needs more room than plain black or white. */
#define THINNEST_SCREEN 0.4f
#define THINNEST_PLAIN 0.25f

/* Pixels. Anti-aliasing leaves a row of a middle grey along each border. */
#define FRINGE 1.2f

/* The limits grow to their full size in rounds, so that a crowd of specks
 * gathers into clumps before the surroundings can swallow it. */
static const float rounds[] = { 0.35f, 0.6f, 1.0f, 1.0f, 1.0f };

#define STEP_WORTH 0.3f /* of a border along a step in depth */

typedef struct
{
  guint32 label, area;
  float   perimeter;
  guint32 heir;    /* the larger neighbour that it touches most */
  float   contact; /* with that; 0 if there is none */
} Shape;

static void
join (DwRegions *regions, Shape *shapes, guint32 shape, guint32 heir)
{
  shape = dw_root (regions->parents, shape);
  heir = dw_root (regions->parents, heir);
  if (shape == heir)
    return;

  regions->parents[shape] = heir;
  shapes[heir].area += shapes[shape].area;
}

static void
find_heirs (const DwRegions *regions, Shape *shapes)
{
  for (guint32 n = 0; n < regions->count; n++)
    shapes[n].perimeter = shapes[n].contact = 0.0f;

  for (size_t n = 0; n < regions->n_borders; n++)
    {
      const DwBorder border = regions->borders[n];
      const float    contact = dw_mix (border.flush, border.length, STEP_WORTH);
      const gboolean a_is_less = shapes[border.a].area < shapes[border.b].area;
      Shape         *lesser = &shapes[a_is_less ? border.a : border.b];

      shapes[border.a].perimeter += border.length;
      shapes[border.b].perimeter += border.length;
      if (contact > lesser->contact)
        {
          lesser->contact = contact;
          lesser->heir = a_is_less ? border.b : border.a;
        }
    }
}

static gboolean
is_speck (const Shape *shape, const DwSwatch *swatches, float size)
{
  const guint8 level = swatches[shape->label].level;
  const float  thinnest = level == DW_LEVEL_PAPER || level == DW_LEVEL_SOLID
                              ? THINNEST_PLAIN * size
                              : dw_max (THINNEST_SCREEN * size, FRINGE);

  return (float) shape->area < size * size ||
         2.0f * (float) shape->area < shape->perimeter * thinnest;
}

static void
sweep (DwRegions *regions, Shape *shapes, const DwSwatch *swatches, float size)
{
  find_heirs (regions, shapes);
  for (guint32 n = 0; n < regions->count; n++)
    if (!is_speck (&shapes[n], swatches, size))
      shapes[n].contact = 0.0f;
  for (guint32 n = 0; n < regions->count; n++)
    if (shapes[n].contact > 0.0f)
      join (regions, shapes, n, shapes[n].heir);

  for (size_t n = 0; n < regions->n_borders; n++)
    {
      const guint32 a = dw_root (regions->parents, regions->borders[n].a),
                    b = dw_root (regions->parents, regions->borders[n].b);

      if (shapes[a].label == shapes[b].label)
        join (regions, shapes, a, b);
    }
}

gboolean
dw_specks_remove (const DwSheet *sheet, const DwSwatch *swatches,
                  guint32 *labels, DwJob *job, GError **error)
{
  const size_t       size = dw_scene_size (sheet->scene);
  g_auto (DwRegions) regions = { 0 };
  g_autofree Shape  *shapes =
      dw_regions_find (&regions, sheet->scene, labels, FALSE, error)
           ? dw_alloc (regions.count, sizeof *shapes, error)
           : NULL;

  if (!shapes)
    return FALSE;

  memset (shapes, 0, regions.count * sizeof *shapes);
  for (size_t i = 0; i < size; i++)
    {
      shapes[regions.of_pixel[i]].label = labels[i];
      shapes[regions.of_pixel[i]].area++;
    }

  for (size_t n = 0; n < G_N_ELEMENTS (rounds); n++)
    {
      sweep (&regions, shapes, swatches,
             rounds[n] * sheet->keys->speck / sheet->zoom);
      if (!dw_job_continues (job, error) ||
          !dw_regions_contract (&regions, error))
        return FALSE;
    }

  for (size_t i = 0; i < size; i++)
    labels[i] = shapes[dw_root (regions.parents, regions.of_pixel[i])].label;
  return TRUE;
}
