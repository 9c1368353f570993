/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/import/folder.h"

#include "gimp/layers/parasites.h"
#include "gimp/layers/tree.h"

#define LAST_FOLDER "depthwright-import-folder"

/* Frees `file`, which may be NULL. NULL if the folder has gone. */
static char *
take_folder (char *file)
{
  g_autofree char *folder = file ? g_path_get_dirname (file) : NULL;

  g_free (file);
  return folder && g_file_test (folder, G_FILE_TEST_IS_DIR)
             ? g_steal_pointer (&folder)
             : NULL;
}

static char *
layer_folder (int image, const DwTreeLayer *layer)
{
  return take_folder (dw_parasite_read_origin (image, layer->info.id).path);
}

/* Passes lie beside the render, wherever its XCF has been saved. */
static char *
picture_folder (const DwCall *call)
{
  g_autoptr (DwTree) tree = dw_tree_list (call, NULL, NULL);
  char              *folder = NULL;

  if (!tree)
    return NULL;
  if (tree->color)
    folder = layer_folder (call->image, tree->color);
  if (!folder)
    folder = take_folder (dw_gimp_image_path (call->image));
  for (int i = 0; !folder && i < tree->count; i++)
    folder = layer_folder (call->image, &tree->layers[i]);
  return folder;
}

char *
dw_import_folder (const DwCall *call)
{
  char *folder = call->image == DW_NO_ITEM ? NULL : picture_folder (call);

  return folder ? folder : dw_gimp_get_last_values (LAST_FOLDER);
}

void
dw_import_folder_remember (const char *file)
{
  g_autofree char *folder = g_path_get_dirname (file);

  dw_gimp_set_last_values (LAST_FOLDER, folder);
}
