/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/planes.h"

#include "core/memory.h"

#define PLANE(name, Pixel)                   \
  {                                          \
    offsetof (DwScene, name), sizeof (Pixel) \
  }

static const struct
{
  size_t offset, size;
} members[] = {
  PLANE (depth, float),          PLANE (normal, DwVec3),
  PLANE (color, DwColor),        PLANE (light, DwColor),
  PLANE (mist, float),           PLANE (shadow, float),
  PLANE (albedo, DwColor),       PLANE (matte, float),
  PLANE (border, DwBorderPixel),
};

static void
add_plane (GArray *planes, gpointer pixels, size_t size)
{
  if (pixels)
    g_array_append_vals (planes, &(DwPlane){ pixels, size }, 1);
}

GArray *
dw_scene_list_planes (const DwScene *scene)
{
  GArray *planes = g_array_new (FALSE, FALSE, sizeof (DwPlane));

  for (size_t i = 0; i < G_N_ELEMENTS (members); i++)
    add_plane (planes, G_STRUCT_MEMBER (gpointer, scene, members[i].offset),
               members[i].size);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (scene->id_maps[role])
      {
        add_plane (planes, scene->id_maps[role]->ids, sizeof (guint32));
        add_plane (planes, scene->id_maps[role]->ranks,
                   DW_N_RANKS * sizeof (float));
      }
  return planes;
}

static DwIdMap *
map_like (const DwIdMap *map, const DwScene *to, GError **failure)
{
  DwIdMap *copy = map && !*failure ? dw_id_map_new (dw_scene_size (to),
                                                    map->ranks != NULL, failure)
                                   : NULL;

  if (copy)
    {
      g_hash_table_unref (copy->names);
      copy->names = g_hash_table_ref (map->names);
      copy->is_named = map->is_named;
    }
  return copy;
}

/* After a failure the remaining planes become NULL, so that none is shared. */
static gboolean
allocate_like (DwScene *to, const DwScene *from, GError **error)
{
  GError *failure = NULL;

  for (size_t i = 0; i < G_N_ELEMENTS (members); i++)
    {
      gpointer *plane = G_STRUCT_MEMBER_P (to, members[i].offset);

      *plane = *plane && !failure
                   ? dw_alloc (dw_scene_size (to), members[i].size, &failure)
                   : NULL;
    }
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    to->id_maps[role] = map_like (from->id_maps[role], to, &failure);

  if (failure)
    g_propagate_error (error, failure);
  return failure == NULL;
}

DwScene *
dw_scene_new_like (const DwScene *scene, int width, int height, GError **error)
{
  g_autoptr (DwScene) copy = g_atomic_rc_box_new (DwScene);

  *copy = *scene;
  copy->width = width;
  copy->height = height;
  copy->object = copy->base = NULL;
  copy->own_color = copy->own_depth = copy->own_light = copy->own_border = NULL;
  copy->own_normal = NULL;
  copy->blurring = NULL;
  copy->original = scene->original ? dw_scene_ref (scene->original) : NULL;
  copy->view = scene->view ? dw_view_transform_ref (scene->view) : NULL;
  copy->found = scene->found ? dw_found_ref (scene->found) : NULL;
  copy->resolved = scene->resolved ? dw_settings_copy (scene->resolved) : NULL;
  copy->notes = g_ptr_array_ref (scene->notes);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    copy->readings[role] = g_strdup (scene->readings[role]);
  return allocate_like (copy, scene, error) ? g_steal_pointer (&copy) : NULL;
}
