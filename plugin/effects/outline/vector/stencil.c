/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/vector/stencil.h"

#include "core/memory.h"
#include "effects/outline/find/cracks.h"

#define RAY_STEP 0.5f    /* pixels */
#define STEP_SHARE 0.01f /* of the distance; less is no other object */

/* Pixels at each end of a ray that are not tested for ink, since a fitted curve
 * is not quite the painted one. */
#define LEEWAY 0.85f

typedef struct
{
  const DwStencil *stencil;
  const DwStrokes *strokes;
} Painting;

static void
paint_rows (int start, int end, gpointer data)
{
  const Painting *painting = data;
  DwBand          band = { { 0, start, painting->strokes->painter.scene->width,
                             end - start } };
  g_autofree DwColor *pixels = band.pixels =
      g_new (DwColor, dw_band_size (&band));
  guint8 *inked = painting->stencil->inked + (size_t) start * band.area.width;

  dw_strokes_paint (painting->strokes, DW_LINE_NONE, &band);
  for (size_t i = 0; i < dw_band_size (&band); i++)
    inked[i] = pixels[i].a > 0.0f;
}

gboolean
dw_stencil_paint (DwStencil *stencil, const DwStrokes *strokes, DwJob *job,
                  GError **error)
{
  const DwScene *scene = strokes->painter.scene;
  DwStrokes      bare = *strokes;

  bare.painter.pen.style = (DwInkStyle){ .color.a = 1.0f, .intensity = 1.0f };
  *stencil = (DwStencil){ &strokes->painter,
                          dw_alloc (dw_scene_size (scene), 1, error) };
  return stencil->inked &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, paint_rows,
                          &(Painting){ stencil, &bare }, error);
}

/* FALSE outside the picture. */
static gboolean
find_pixel (const DwPainter *painter, DwPoint at, size_t *index)
{
  const DwScene *scene = painter->scene;
  const float    x = at.x * painter->zoom, y = at.y * painter->zoom;

  if (!(x >= 0.0f && x < (float) scene->width && y >= 0.0f &&
        y < (float) scene->height))
    return FALSE;
  *index = dw_scene_index (scene, (int) x, (int) y);
  return TRUE;
}

DwRoom
dw_stencil_measure (const DwStencil *stencil, DwPoint from, float z,
                    DwPoint way, float reach)
{
  const DwPainter *painter = stencil->painter;
  const DwScene   *scene = painter->scene;
  const float      pixel = dw_max (1.0f, 1.0f / painter->zoom);
  const float      step = RAY_STEP * pixel, leeway = LEEWAY * pixel;
  const float      own = dw_scene_nearness (scene, z);
  const float      margin = STEP_SHARE * dw_nearness_scale (scene, own);

  /* The cut goes under the nearer object's own line, wherever that lies. */
  const float tuck = step * (float) (1 + painter->pen.align - DW_ALIGN_CENTER);
  DwRoom      room = { reach, reach };
  float       before = own;
  size_t      at;

  for (int i = 0; leeway + (float) i * step <= reach; i++)
    {
      const float distance = leeway + (float) i * step;

      if (!find_pixel (painter, dw_step (from, way, distance), &at))
        continue;

      const float nearness = dw_scene_nearness (scene, scene->depth[at]);

      if (nearness > dw_max (before, own) + margin)
        room.to_nearer = dw_clamp (distance - tuck, 0.0f, room.to_nearer);
      if (!stencil->inked[at] && distance <= reach - leeway)
        {
          room.to_bare = distance - leeway;
          break;
        }
      before = nearness;
    }
  return room;
}
