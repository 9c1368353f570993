/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A region adjacency graph, whose regions can be joined (union-find). */
#pragma once

#include "core/scene/scene.h"

/* The border between two regions, in pixels' sides. */
typedef struct
{
  guint32 a, b;
  float   length;
  float   flush; /* the part of it that is no step in depth */
} DwBorder;

/* Start from zeros. Regions keep their numbers; a joined one has a parent. */
typedef struct
{
  guint32  *of_pixel;
  guint32  *parents;
  guint32   count;
  DwBorder *borders; /* between roots, as of the last dw_regions_contract */
  size_t    n_borders;
} DwRegions;

/* The connected components of equal `keys`. With `parts_depths`, those that lie
 * well apart in depth are not connected, and have no border. */
gboolean dw_regions_find (DwRegions *regions, const DwScene *scene,
                          const guint32 *keys, gboolean parts_depths,
                          GError **error);
void     dw_regions_clear (DwRegions *regions);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwRegions, dw_regions_clear)

/* After regions were joined: leaves one border for each pair of roots. */
gboolean dw_regions_contract (DwRegions *regions, GError **error);

static inline guint32
dw_root (guint32 *parents, guint32 node)
{
  while (parents[node] != node)
    node = parents[node] = parents[parents[node]];
  return node;
}
