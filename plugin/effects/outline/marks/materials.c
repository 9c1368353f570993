/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Borders between materials. */
#include "config.h"

#include "effects/outline/marks/materials.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/outline/marks/borders.h"
#include "effects/outline/marks/edges.h"

#define LEAST_PATCH 3.0f /* pixels across; a smaller one would be a blot */
#define GOOD_SHARE 0.5f

/* In the albedo, bricks and boards differ by less than this contrast, and
 * letters are fewer pixels across and thinner. */
#define LEAST_CONTRAST 0.1f
#define LEAST_ALBEDO_PATCH 18.0f
#define LEAST_ALBEDO_WIDTH 8.0f

/* Across a border, the lead of one material's share over the other's swings
 * from 1 to −1. Through glass it only wavers about 0. */
#define LEAST_SWING 1.0f

/* Pixels by which a crossing from ranks may be off: few samples make them. */
#define RANK_TOLERANCE 0.15f

/* The share that the material of a crack's first pixel has in the pixel at
 * `offset`, less that of its second's. */
static float
lead_at (const DwScene *scene, DwCrack crack, int offset)
{
  const DwIdMap *map = scene->id_maps[DW_ROLE_MATERIAL];
  const DwCrack  at = dw_crack_along (crack, offset);
  const size_t   pixel = dw_scene_clamped_index (scene, at.x, at.y);
  const guint32  first = map->ids[dw_crack_pixel (scene, crack, 0)],
                second = map->ids[dw_crack_pixel (scene, crack, 1)];
  float lead = 0.0f;

  if (!map->ranks)
    return (float) ((map->ids[pixel] == first) - (map->ids[pixel] == second));

  for (int i = 0; i < DW_N_RANKS; i++)
    {
      const float   rank = map->ranks[pixel * DW_N_RANKS + i];
      const guint32 id = dw_rank_id (rank);

      lead += dw_rank_share (rank) * (float) ((id == first) - (id == second));
    }
  return lead;
}

static void
find_id_row (const DwCracks *cracks, int y, guint8 *borders, gconstpointer data)
{
  const DwScene *scene = cracks->scene;
  const guint32 *ids =
      &scene->id_maps[DW_ROLE_MATERIAL]->ids[dw_scene_index (scene, 0, y)];

  for (int axis = 0; axis < 2 && y + axis < scene->height; axis++)
    for (int x = 0; x < scene->width - 1 + axis; x++)
      if (ids[x] != ids[x + (axis ? scene->width : 1)])
        {
          const DwCrack crack = { x, y, axis };
          const float   swing =
              lead_at (scene, crack, -1) - lead_at (scene, crack, 2);

          borders[2 * x + axis] =
              swing > LEAST_SWING ? DW_BORDER_STRONG : DW_BORDER_WEAK;
        }
}

DwCrossing
dw_locate_material (const DwCracks *cracks, DwCrack crack)
{
  const DwScene *scene = cracks->scene;
  const DwIdMap *map = scene->id_maps[DW_ROLE_MATERIAL];

  if (!map)
    return dw_locate_paint_edge (cracks, crack, NULL);

  /* A reduced scene's ranks are those of one small pixel. */
  if (map->ranks && scene->scale >= 1.0)
    {
      const float before = lead_at (scene, crack, 0),
                  after = lead_at (scene, crack, 1);

      if (before >= 0.0f && after < 0.0f)
        return (DwCrossing){ before / (before - after), RANK_TOLERANCE };
    }
  return (DwCrossing){ 0.5f, 0.5f };
}

gboolean
dw_materials_mark (DwCracks *cracks, DwJob *job, GError **error)
{
  const DwScene       *scene = cracks->scene;
  const DwBorderSource ids = { find_id_row, NULL, DW_LINE_MATERIAL, LEAST_PATCH,
                               GOOD_SHARE };
  const DwEdgeRules    edges = { DW_LINE_MATERIAL, LEAST_CONTRAST,
                                 LEAST_ALBEDO_PATCH * dw_marks_scale (scene),
                                 LEAST_ALBEDO_WIDTH * dw_marks_scale (scene) };

  if (scene->id_maps[DW_ROLE_MATERIAL])
    return dw_borders_mark (cracks, &ids, cracks, job, error);
  return !scene->albedo ||
         dw_paint_edges_mark (cracks, edges, cracks, job, error);
}

/* Presets and looks turn on bevels too. They take what the passes allow, and
 * GIMP would show the note at every run. */
void
dw_materials_note (const DwScene *scene, const DwLineRules *rules,
                   GPtrArray *notes)
{
  if (rules->drawn[DW_LINE_MATERIAL] && !rules->drawn[DW_LINE_BEVEL] &&
      !scene->id_maps[DW_ROLE_MATERIAL] && !scene->albedo)
    dw_notes_add (notes,
                  _ ("No borders between materials were drawn. Add a "
                     "Cryptomatte material, material ID or albedo pass."));
}
