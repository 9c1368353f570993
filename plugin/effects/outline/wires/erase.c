/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Edge-directed interpolation: a pixel is filled along the direction in which
 * the clean pixels on its two sides agree best, so that the edges behind a wire
 * run straight through it. */
#include "config.h"

#include "effects/outline/wires/erase.h"

#include "core/memory.h"
#include "effects/outline/wires/track.h"

#define REACH 8 /* pixels to a clean one */
#define PIXELS_PER_BATCH 1024

/* What counts against a direction: each pixel between its donors, and their
 * lying on two surfaces. Their normals' difference counts as it is. */
#define SPAN_COST 0.05f
#define STEP_COST 3.0f
#define ID_COST 0.5f

#define SAME_SURFACE 1.5f /* pixel widths in depth */

typedef struct
{
  const DwScene *scene;
  const guint8  *mask;
  DwIdMap       *id_maps;
  const GArray  *tinted;
  float         *depth;
  DwVec3        *normal;
} Erasing;

typedef struct
{
  int    distance; /* 0: there is none */
  size_t index;
  float  nearness, slope; /* its own, and for each pixel towards the hole */
} Donor;

static const int ways[][2] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };

static gboolean
is_clean (const Erasing *erasing, DwCrack pixel, guint flags)
{
  return dw_pixel_exists (erasing->scene, pixel) &&
         !(erasing->mask[dw_crack_pixel (erasing->scene, pixel, 0)] & flags);
}

static Donor
find_donor (const Erasing *erasing, DwCrack from, int dx, int dy, guint flags)
{
  const DwScene *scene = erasing->scene;

  for (int i = 1; i <= REACH; i++)
    if (is_clean (erasing, (DwCrack){ from.x + i * dx, from.y + i * dy },
                  flags))
      {
        float nearness[3];

        for (int j = 0; j < 3; j++)
          nearness[j] = dw_scene_nearness (
              scene, scene->depth[dw_scene_clamped_index (
                         scene, from.x + (i + j) * dx, from.y + (i + j) * dy)]);

        const float slope =
            dw_minmod (nearness[0] - nearness[1], nearness[1] - nearness[2]);

        return (
            Donor){ i, dw_scene_index (scene, from.x + i * dx, from.y + i * dy),
                    nearness[0], isfinite (slope) ? slope : 0.0f };
      }
  return (Donor){ 0 };
}

/* 0 if the donor's surface has that nearness so many pixels on, up to 1. */
static float
mismatch (const DwScene *scene, const Donor *donor, int pixels, float nearness)
{
  if (dw_is_sky (scene->depth[donor->index]) ||
      dw_is_sky (dw_scene_depth_of_nearness (scene, nearness)))
    return donor->nearness != nearness;
  return dw_sat (
      fabsf (donor->nearness + (float) pixels * donor->slope - nearness) /
      (SAME_SURFACE * dw_pixel_nearness (scene, nearness)));
}

static float
pair_mismatch (const DwScene *scene, const Donor pair[2])
{
  const int span = pair[0].distance + pair[1].distance;

  if (pair[0].distance == 0 || pair[1].distance == 0)
    return 1.0f;
  return dw_min (mismatch (scene, &pair[0], span, pair[1].nearness),
                 mismatch (scene, &pair[1], span, pair[0].nearness));
}

static float
pair_cost (const DwScene *scene, const Donor pair[2], guint flags)
{
  if (pair[0].distance == 0 || pair[1].distance == 0)
    return 2.0f * STEP_COST;

  float cost = SPAN_COST * (float) (pair[0].distance + pair[1].distance) +
               STEP_COST * pair_mismatch (scene, pair);

  if (scene->normal && flags == DW_WIRE_TINTED)
    cost += dw_vec3_length (dw_vec3_sub (scene->normal[pair[0].index],
                                         scene->normal[pair[1].index]));
  for (DwRole role = 0; role < DW_N_ROLES && flags == DW_WIRE_TINTED; role++)
    if (scene->id_maps[role] && scene->id_maps[role]->ids[pair[0].index] !=
                                    scene->id_maps[role]->ids[pair[1].index])
      cost += ID_COST;
  return cost;
}

/* What the wire is fixed to must not grow along it. */
static float
depth_behind (const Erasing *erasing, DwCrack pixel)
{
  const DwScene *scene = erasing->scene;
  const float    own = dw_crack_depth (scene, pixel, 0);
  float          least = INFINITY, depth = own;

  for (size_t i = 0; i < 2 * G_N_ELEMENTS (ways); i++)
    {
      const int sign = i % 2 ? -1 : 1, dx = sign * ways[i / 2][0],
                dy = sign * ways[i / 2][1];
      const Donor pair[] = { find_donor (erasing, pixel, dx, dy, DW_WIRE_HOLE),
                             find_donor (erasing, pixel, -dx, -dy,
                                         DW_WIRE_HOLE) };
      const float cost = pair_cost (scene, pair, DW_WIRE_HOLE) +
                         SPAN_COST * (float) pair->distance;

      if (pair->distance == 0 || cost >= least ||
          dw_covers_rod (scene, pair->index, dw_scene_nearness (scene, own)))
        continue;

      const float slope =
          pair_mismatch (scene, pair) < 1.0f
              ? (pair[1].nearness - pair[0].nearness) /
                    (float) (pair[0].distance + pair[1].distance)
              : pair->slope;
      const float z = dw_scene_depth_of_nearness (
          scene, pair->nearness + slope * (float) pair->distance);

      least = cost;
      depth = z > own ? z : scene->depth[pair->index];
    }
  return depth;
}

/* The clean pixel that is most likely on the same surface, or this one. */
static size_t
find_source (const Erasing *erasing, DwCrack pixel)
{
  const DwScene *scene = erasing->scene;
  size_t         source = dw_crack_pixel (scene, pixel, 0);
  const float    own = dw_scene_nearness (scene, erasing->depth[source]);
  float          least = INFINITY;

  for (size_t i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      const Donor pair[] = {
        find_donor (erasing, pixel, ways[i][0], ways[i][1], DW_WIRE_TINTED),
        find_donor (erasing, pixel, -ways[i][0], -ways[i][1], DW_WIRE_TINTED)
      };
      const float shared = pair_cost (scene, pair, DW_WIRE_TINTED);

      for (const Donor *donor = pair; donor < pair + 2; donor++)
        {
          const float cost =
              donor->distance == 0
                  ? INFINITY
                  : shared + SPAN_COST * (float) donor->distance +
                        3.0f * STEP_COST *
                            mismatch (scene, donor, donor->distance, own);

          if (cost < least)
            {
              least = cost;
              source = donor->index;
            }
        }
    }
  return source;
}

static void
erase_pixels (int start, int end, gpointer data)
{
  const Erasing *erasing = data;
  const DwScene *scene = erasing->scene;

  for (int i = start; i < end; i++)
    {
      const DwCrack pixel = g_array_index (erasing->tinted, DwCrack, i);
      const size_t  index = dw_crack_pixel (scene, pixel, 0);

      if (erasing->mask[index] & DW_WIRE_HOLE)
        erasing->depth[index] = depth_behind (erasing, pixel);
      else if (erasing->mask[index] & DW_WIRE_COVERING)
        continue;

      const size_t source = find_source (erasing, pixel);

      if (scene->normal)
        erasing->normal[index] = scene->normal[source];
      for (DwRole role = 0; role < DW_N_ROLES; role++)
        if (scene->id_maps[role])
          erasing->id_maps[role].ids[index] = scene->id_maps[role]->ids[source];
    }
}

gboolean
dw_wires_erase (const DwScene *scene, const guint8 *mask, const GArray *tinted,
                DwScene *bare, DwIdMap id_maps[DW_N_ROLES], DwJob *job,
                GError **error)
{
  const size_t size = dw_scene_size (scene);
  Erasing      erasing = { scene, mask, id_maps, tinted,
                           dw_alloc_copy (scene->depth, size, sizeof (float),
                                          error) };

  if (!erasing.depth)
    return FALSE;
  dw_scene_take_depth (bare, erasing.depth);

  if (scene->normal)
    {
      erasing.normal =
          dw_alloc_copy (scene->normal, size, sizeof (DwVec3), error);
      if (!erasing.normal)
        return FALSE;
      dw_scene_take_normal (bare, erasing.normal);
    }

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (scene->id_maps[role])
      {
        DwIdMap *map = &id_maps[role];

        *map = *scene->id_maps[role];
        map->ids = dw_alloc_copy (map->ids, size, sizeof *map->ids, error);
        if (!map->ids)
          return FALSE;
        dw_scene_use_id_map (bare, role, map);
      }
  return dw_parallel_for (job, (int) tinted->len, PIXELS_PER_BATCH,
                          erase_pixels, &erasing, error);
}
