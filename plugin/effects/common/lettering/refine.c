/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the marks in a small copy of a render to those in the render. */
#include "config.h"

#include "core/memory.h"
#include "effects/common/lettering/lettering.h"

static GeglRectangle
enlarge_area (GeglRectangle area, const DwScene *copy, const DwScene *scene)
{
  const gint64 width = scene->width, height = scene->height;
  const int    left = (int) (area.x * width / copy->width),
            top = (int) (area.y * height / copy->height);

  return (GeglRectangle){
    left, top, (int) ((area.x + area.width) * width / copy->width) - left,
    (int) ((area.y + area.height) * height / copy->height) - top
  };
}

/* The copy has blurred a thin stroke, so its peak is sought anew. */
static void
claim_pixels (DwLettering *fine, const DwLettering *coarse, guint index,
              const DwScene *copy, const DwScene *scene)
{
  DwMark        *mark = &g_array_index (fine->marks, DwMark, index);
  const DwColor  ink = coarse->colors[mark->peak], ground = mark->ground;
  const gboolean is_larger = dw_scene_size (scene) > dw_scene_size (copy);
  float          boldest = -INFINITY;

  mark->area = enlarge_area (mark->area, copy, scene);
  mark->thickness *= (float) scene->height / (float) copy->height;
  if (is_larger)
    mark->peak = dw_scene_index (scene, mark->area.x, mark->area.y);
  for (int y = mark->area.y; y < mark->area.y + mark->area.height; y++)
    for (int x = mark->area.x; x < mark->area.x + mark->area.width; x++)
      {
        const size_t  pixel = dw_scene_index (scene, x, y);
        const DwColor color = fine->colors[pixel];
        const float   lead = (color.r - ground.r) * (ink.r - ground.r) +
                           (color.g - ground.g) * (ink.g - ground.g) +
                           (color.b - ground.b) * (ink.b - ground.b);

        if (coarse->owners[dw_scene_index (
                copy, (int) ((x + 0.5) * copy->width / scene->width),
                (int) ((y + 0.5) * copy->height / scene->height))] != index + 1)
          continue;

        fine->owners[pixel] = (guint16) (index + 1);
        if (is_larger && lead > boldest)
          {
            boldest = lead;
            mark->peak = pixel;
          }
      }
}

gboolean
dw_lettering_refine (DwLettering *fine, const DwLettering *coarse,
                     const DwScene *copy, const DwScene *scene, GError **error)
{
  *fine = (DwLettering){
    scene->albedo ? scene->albedo : scene->color, g_array_copy (coarse->marks),
    dw_alloc_zeros (dw_scene_size (scene), sizeof *fine->owners, error)
  };
  for (guint i = 0; fine->owners && i < fine->marks->len; i++)
    claim_pixels (fine, coarse, i, copy, scene);
  return fine->owners != NULL;
}
