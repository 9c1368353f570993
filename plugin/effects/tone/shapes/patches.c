/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Region fusion (Nguyen and Brown, "Fast and Effective L0 Gradient Minimization
 * by Region Fusion", 2015): two regions join when the border that this saves is
 * worth more than the error in colour. The price of a border rises in rounds,
 * so that the most alike join first. */
#include "config.h"

#include "effects/tone/shapes/patches.h"

#include <string.h>

#include "core/memory.h"
#include "effects/tone/shapes/regions.h"

#define CELLS 48.0f /* to a unit of colour; a region starts within one cell */

/* Squared colour times pixels, at the middle `smoothing`. It takes mortar and
 * bump into their wall, and leaves a window's frame. */
#define PRICE 0.04f
#define PRICE_DOUBLINGS 5.0f /* over the range of `smoothing` */
#define N_ROUNDS 10          /* each doubles the price */

/* Regions of any size join when they are closer than this, so that a mottled
 * surface does not break up where its grey lies near a step. */
#define MOTTLE 0.07f

#define STEP_WORTH 0.25f /* of a border along a step in depth */

typedef struct
{
  const DwSheet *sheet;
  guint32       *keys;
} Binning;

static guint32
material_at (const DwSheet *sheet, size_t i)
{
  const DwIdMap *map = sheet->scene->id_maps[DW_ROLE_MATERIAL];

  if (dw_is_sky (sheet->scene->depth[i]))
    return DW_MATERIAL_SKY;
  if (!map)
    return 0;
  return sheet->erased[i] ? DW_MATERIAL_ANY
                          : MIN (map->ids[i], DW_MATERIAL_ANY - 1);
}

static void
bin_rows (int start, int end, gpointer data)
{
  const Binning *work = data;
  const DwSheet *sheet = work->sheet;

  for (size_t i = dw_scene_index (sheet->scene, 0, start);
       i < dw_scene_index (sheet->scene, 0, end); i++)
    {
      const DwVec3  color = dw_luma_chroma (sheet->local[i]);
      const guint32 cell = (guint32) (color.x * CELLS) << 12 |
                           (guint32) ((color.y + 0.5f) * CELLS) << 6 |
                           (guint32) ((color.z + 0.5f) * CELLS);

      /* Fibonacci hashing */
      work->keys[i] = cell + material_at (sheet, i) * 2654435769U;
    }
}

static gboolean
find_seeds (DwRegions *regions, const DwSheet *sheet, DwJob *job,
            GError **error)
{
  const DwScene      *scene = sheet->scene;
  g_autofree guint32 *keys =
      dw_alloc (dw_scene_size (scene), sizeof *keys, error);

  return keys &&
         dw_parallel_for (job, scene->height, DW_BAND_ROWS, bin_rows,
                          &(Binning){ sheet, keys }, error) &&
         dw_regions_find (regions, scene, keys, TRUE, error);
}

static void
measure (const DwRegions *regions, const DwSheet *sheet, DwPatch *list)
{
  memset (list, 0, regions->count * sizeof *list);
  for (size_t i = 0; i < dw_scene_size (sheet->scene); i++)
    {
      DwPatch     *patch = &list[regions->of_pixel[i]];
      const DwVec3 color = dw_luma_chroma (sheet->local[i]);
      const float  depth = sheet->scene->depth[i];

      if (patch->area == 0.0)
        patch->material = material_at (sheet, i);
      patch->area++;
      patch->color[0] += color.x;
      patch->color[1] += color.y;
      patch->color[2] += color.z;
      patch->depth += dw_is_sky (depth) ? 0.0f : depth;
    }
}

static void
absorb (DwPatch *patch, const DwPatch *other)
{
  patch->area += other->area;
  patch->depth += other->depth;
  for (int i = 0; i < 3; i++)
    patch->color[i] += other->color[i];
  if (patch->material == DW_MATERIAL_ANY)
    patch->material = other->material;
}

/* `widest` is the width in pixels beyond which a region's size is ignored. */
static void
fuse (DwRegions *regions, DwPatch *list, float price, float widest)
{
  for (size_t n = 0; n < regions->n_borders; n++)
    {
      const DwBorder border = regions->borders[n];
      const guint32  first = dw_root (regions->parents, border.a),
                    second = dw_root (regions->parents, border.b);
      DwPatch *a = &list[first], *b = &list[second];

      if (a == b ||
          (a->material != b->material && a->material != DW_MATERIAL_ANY &&
           b->material != DW_MATERIAL_ANY))
        continue;

      const float area = (float) (a->area * b->area / (a->area + b->area));
      const float cost =
          dw_min (area, widest * border.length) *
          dw_distance_squared (dw_patch_mean (a), dw_patch_mean (b));

      if (cost <= price * dw_mix (border.flush, border.length, STEP_WORTH))
        {
          absorb (a, b);
          regions->parents[second] = first;
        }
    }
}

/* Keeps only the roots. */
static void
renumber (DwPatches *patches, DwRegions *regions, size_t size)
{
  for (guint32 n = 0; n < regions->count; n++)
    if (regions->parents[n] == n)
      patches->list[n].paint = patches->count++;
  for (size_t i = 0; i < size; i++)
    regions->of_pixel[i] =
        patches->list[dw_root (regions->parents, regions->of_pixel[i])].paint;
  for (guint32 n = 0; n < regions->count; n++)
    if (regions->parents[n] == n)
      patches->list[patches->list[n].paint] = patches->list[n];
  patches->of_pixel = g_steal_pointer (&regions->of_pixel);
}

gboolean
dw_patches_find (DwPatches *patches, const DwSheet *sheet, DwJob *job,
                 GError **error)
{
  const float usual = PRICE * dw_sheet_unit (sheet);
  const float price =
      usual * exp2f (PRICE_DOUBLINGS * (sheet->keys->smoothing - 0.5f));
  const float        widest = sqrtf (usual * price) / (MOTTLE * MOTTLE);
  g_auto (DwRegions) regions = { 0 };

  if (!find_seeds (&regions, sheet, job, error))
    return FALSE;

  patches->list = dw_alloc (regions.count, sizeof (DwPatch), error);
  if (!patches->list)
    return FALSE;

  measure (&regions, sheet, patches->list);

  /* The full price comes twice: borders that have grown may now be worth it. */
  for (int round = 2 - N_ROUNDS; round <= 1; round++)
    {
      fuse (&regions, patches->list, ldexpf (price, MIN (round, 0)), widest);
      if (!dw_job_continues (job, error) ||
          !dw_regions_contract (&regions, error))
        return FALSE;
    }
  renumber (patches, &regions, dw_scene_size (sheet->scene));
  return TRUE;
}

void
dw_patches_clear (DwPatches *patches)
{
  g_free (patches->of_pixel);
  g_free (patches->list);
}
