/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/dialogs/layer-chooser.h"

#include <glib/gi18n-lib.h>

#include "ui/dialogs/readings.h"
#include "ui/number-range.h"

/* In pixels, with the 16:9 shape of most renders. */
#define THUMBNAIL_WIDTH 64
#define THUMBNAIL_HEIGHT 36

/* Marks a thumbnail that the host has not been asked for. */
#define BLANK "dw-blank"

enum
{
  COLUMN_ID,
  COLUMN_TEXT,
  COLUMN_PICTURE,
  N_COLUMNS,
};

GtkComboBox *
dw_layer_chooser_new (void)
{
  g_autoptr (GtkListStore) store = gtk_list_store_new (
      N_COLUMNS, G_TYPE_STRING, G_TYPE_STRING, GDK_TYPE_PIXBUF);
  GtkCellLayout *chooser =
      g_object_new (GTK_TYPE_COMBO_BOX, "model", store, "id-column", COLUMN_ID,
                    "hexpand", TRUE, "visible", TRUE, NULL);
  GtkCellRenderer *picture = gtk_cell_renderer_pixbuf_new ();
  GtkCellRenderer *text =
      g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize",
                    PANGO_ELLIPSIZE_MIDDLE, "xpad", 8, NULL);

  gtk_cell_renderer_set_fixed_size (picture, THUMBNAIL_WIDTH,
                                    THUMBNAIL_HEIGHT + 6);
  gtk_cell_layout_pack_start (chooser, picture, FALSE);
  gtk_cell_layout_pack_start (chooser, text, TRUE);
  gtk_cell_layout_add_attribute (chooser, picture, "pixbuf", COLUMN_PICTURE);
  gtk_cell_layout_add_attribute (chooser, text, "text", COLUMN_TEXT);
  return GTK_COMBO_BOX (chooser);
}

GHashTable *
dw_thumbnails_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
}

static guint8 *
draw_depth (const DwScene *scene, int *width, int *height)
{
  const DwNumberRange range = dw_depth_range (scene);
  const double        pace =
      MAX ((double) scene->width / *width, (double) scene->height / *height);

  *width = MAX (1, (int) (scene->width / pace));
  *height = MAX (1, (int) (scene->height / pace));

  guint8 *pixels = g_malloc_n ((size_t) *width * *height, 4);
  guint8 *pixel = pixels;

  for (int y = 0; y < *height; y++)
    for (int x = 0; x < *width; x++, pixel += 4)
      {
        const float depth = scene->depth[dw_scene_index (
            scene, (int) (x * pace), (int) (y * pace))];

        pixel[0] = pixel[1] = pixel[2] =
            (guint8) (255.0 * dw_number_range_position (&range, depth));
        pixel[3] = 255;
      }
  return pixels;
}

/* Over checks, since black text on a clear ground would vanish in a dark list.
 * Frees `pixels`. */
static void
paint (GdkPixbuf *thumbnail, guint8 *pixels, int width, int height)
{
  g_autofree guint8    *owned = pixels;
  g_autoptr (GdkPixbuf) picture = gdk_pixbuf_new_from_data (
      owned, GDK_COLORSPACE_RGB, TRUE, 8, width, height, 4 * width, NULL, NULL);
  const int x = (THUMBNAIL_WIDTH - width) / 2,
            y = (THUMBNAIL_HEIGHT - height) / 2;

  gdk_pixbuf_fill (thumbnail, 0);
  gdk_pixbuf_composite_color (picture, thumbnail, x, y, width, height, x, y,
                              1.0, 1.0, GDK_INTERP_NEAREST, 255, 0, 0, 4,
                              0x666666, 0x999999);
}

/* A new one is blank. */
static GdkPixbuf *
thumbnail_of (GHashTable *thumbnails, int id)
{
  GdkPixbuf *thumbnail = g_hash_table_lookup (thumbnails, GINT_TO_POINTER (id));

  if (thumbnail)
    return thumbnail;

  thumbnail = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, THUMBNAIL_WIDTH,
                              THUMBNAIL_HEIGHT);
  gdk_pixbuf_fill (thumbnail, 0);
  g_object_set_data (G_OBJECT (thumbnail), BLANK, thumbnail);
  g_hash_table_insert (thumbnails, GINT_TO_POINTER (id), thumbnail);
  return thumbnail;
}

void
dw_thumbnails_update (GHashTable *thumbnails, const GPtrArray *layers,
                      const DwScene *scene)
{
  for (guint i = 0; i < layers->len; i++)
    {
      const DwHostLayer *layer = layers->pdata[i];
      GdkPixbuf         *thumbnail = thumbnail_of (thumbnails, layer->id);
      int                width = THUMBNAIL_WIDTH, height = THUMBNAIL_HEIGHT;

      if (scene && scene->depth && (layer->roles & DW_ROLE_BIT (DW_ROLE_DEPTH)))
        {
          guint8 *pixels = draw_depth (scene, &width, &height);

          paint (thumbnail, pixels, width, height);
          g_object_set_data (G_OBJECT (thumbnail), BLANK, NULL);
        }
    }
}

static gboolean
fetch (GHashTable *thumbnails, int id, const DwHost *host)
{
  GdkPixbuf *thumbnail = thumbnail_of (thumbnails, id);
  int        width = THUMBNAIL_WIDTH, height = THUMBNAIL_HEIGHT;

  if (!g_object_steal_data (G_OBJECT (thumbnail), BLANK))
    return FALSE;

  guint8 *pixels = host->thumbnail (id, &width, &height, host->data);

  if (pixels)
    paint (thumbnail, pixels, width, height);
  return TRUE;
}

gboolean
dw_thumbnails_fetch_one (GHashTable *thumbnails, const GPtrArray *layers,
                         const DwHost *host)
{
  for (guint i = 0; host->thumbnail && i < layers->len; i++)
    {
      const DwHostLayer *layer = layers->pdata[i];

      if (fetch (thumbnails, layer->id, host) ||
          (layer->mask_label && fetch (thumbnails, layer->mask, host)))
        return TRUE;
    }
  return FALSE;
}

static GdkPixbuf *
picture_for (const DwHostLayer *layer, DwRole role, GHashTable *thumbnails)
{
  return thumbnail_of (thumbnails, dw_host_layer_gives_mask (layer, role)
                                       ? layer->mask
                                       : layer->id);
}

static void
add_entry (GtkListStore *store, const char *id, const char *text,
           GdkPixbuf *picture)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_list_store_insert_with_values (store, NULL, -1, COLUMN_ID, id,
                                     COLUMN_TEXT, valid, COLUMN_PICTURE,
                                     picture, -1);
}

void
dw_layer_chooser_fill (GtkComboBox *chooser, const GPtrArray *layers,
                       GHashTable *thumbnails, DwRole role,
                       const DwSettings *settings)
{
  GtkListStore      *store = GTK_LIST_STORE (gtk_combo_box_get_model (chooser));
  const char        *chosen = dw_role_layer_setting (role, settings);
  const DwHostLayer *found = chosen ? NULL : dw_readings_layer (layers, role);
  g_autofree char   *automatic =
      found
            ? g_strdup_printf (_ ("%s (auto)"), dw_host_layer_label (found, role))
            : g_strdup (chosen ? _ ("Automatic") : _ ("None"));

  gtk_list_store_clear (store);
  add_entry (store, "", automatic,
             found ? picture_for (found, role, thumbnails) : NULL);
  for (guint i = 0; i < layers->len; i++)
    {
      const DwHostLayer *layer = layers->pdata[i];

      if (role == DW_ROLE_MATTE || !layer->is_only_mask)
        add_entry (store, layer->name, dw_host_layer_label (layer, role),
                   picture_for (layer, role, thumbnails));
    }

  if (!gtk_combo_box_set_active_id (chooser, chosen ? chosen : ""))
    {
      add_entry (store, chosen, chosen, NULL);
      gtk_combo_box_set_active_id (chooser, chosen);
    }
}
