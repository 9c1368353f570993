/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/looks/shelf.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "ui/preview/worker.h"
#include "ui/widgets.h"

/* In pixels. Three across and four down fit a 1366x768 screen. */
#define THUMBNAIL_WIDTH 176
#define THUMBNAIL_HEIGHT 118

/* Rendered pixels to each of those, or wires and thin ink would break up. */
#define OVERSAMPLING 2.0

struct DwShelf
{
  GtkFlowBox *box;
  GPtrArray  *cards; /* in the box's order */
  DwNeeds     needs;
  DwWorker   *worker;
  DwScene    *scene;
  guint       turn; /* the card whose thumbnail is being rendered */
};

static void
card_free (gpointer data)
{
  DwCard *card = data;

  gtk_widget_destroy (card->child);
  g_free (card->name);
  dw_look_free (card->look);
  g_clear_error (&card->damage);
  dw_settings_free (card->settings);
  g_free (card);
}

static void
show_failure (const DwCard *card, const GError *error)
{
  g_autofree char *text = g_utf8_make_valid (error->message, -1);

  gtk_image_set_from_icon_name (GTK_IMAGE (card->thumbnail),
                                "dialog-warning-symbolic", GTK_ICON_SIZE_DND);
  gtk_widget_set_tooltip_text (card->thumbnail, text);
}

static DwCard *
card_new (const char *name)
{
  DwCard    *card = g_new0 (DwCard, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 3);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                    "max-width-chars", 1, NULL);

  card->name = g_strdup (name);
  card->look = dw_look_load (name, &card->damage);
  card->child =
      g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "name", name, "child", box, NULL);
  card->thumbnail = g_object_new (GTK_TYPE_IMAGE, "name", name, "width-request",
                                  THUMBNAIL_WIDTH, "height-request",
                                  THUMBNAIL_HEIGHT, "parent", box, NULL);
  dw_add_class (card->thumbnail, "dw-placeholder");
  dw_label_show (label, card->look ? card->look->title : name);
  gtk_container_add (GTK_CONTAINER (box), label);
  atk_object_set_name (gtk_widget_get_accessible (card->child),
                       gtk_label_get_text (GTK_LABEL (label)));
  gtk_widget_show_all (card->child);

  if (!card->look)
    show_failure (card, card->damage);
  else if (*card->look->description)
    gtk_widget_set_tooltip_text (card->child, card->look->description);
  return card;
}

static DwNeeds
needs_of (const DwCard *card)
{
  DwNeeds needs = { 0 };

  if (card->look)
    dw_chain_check (card->look->chain, &needs, NULL);
  return needs;
}

DwNeeds
dw_shelf_needs (const DwShelf *shelf, DwNeeds more)
{
  DwNeeds needs = dw_needs_join (shelf->needs, more);

  needs.optional = (needs.optional | needs.required) & ~DW_SHELF_ROLES;
  needs.required = DW_SHELF_ROLES;
  needs.stacked = TRUE;
  return needs;
}

DwRole
dw_shelf_find_lack (const DwScene *scene, DwNeeds needs, GError **error)
{
  const DwRoles present = scene->passes | DW_SHELF_ROLES |
                          (scene->normal ? DW_ROLE_BIT (DW_ROLE_NORMAL) : 0);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (needs.required & ~present & DW_ROLE_BIT (role))
      {
        dw_fail (error, DW_ERROR_MISSING_PASS,
                 _ ("This look needs the pass “%s”, which no layer holds."),
                 dw_role_label (role));
        return role;
      }
  return DW_NO_ROLE;
}

static double
fitting_zoom (int width, int height)
{
  return MIN ((double) THUMBNAIL_WIDTH / width,
              (double) THUMBNAIL_HEIGHT / height);
}

static DwView
thumbnail_view (const DwScene *scene)
{
  const int    width = scene->width, height = scene->height;
  const double zoom = MIN (1.0, OVERSAMPLING * fitting_zoom (width, height));

  return (DwView){ zoom,
                   { 0, 0, MAX (1, (int) lround (zoom * width)),
                     MAX (1, (int) lround (zoom * height)) } };
}

static void
take_turns (DwShelf *shelf)
{
  for (; shelf->turn < shelf->cards->len; shelf->turn++)
    {
      const DwCard      *card = shelf->cards->pdata[shelf->turn];
      g_autoptr (GError) lack = NULL;

      if (dw_shelf_find_lack (shelf->scene, needs_of (card), &lack) !=
          DW_NO_ROLE)
        show_failure (card, lack);
      else if (card->look)
        {
          dw_worker_request (
              shelf->worker,
              &(DwPreviewOrder){
                  shelf->scene, .view = thumbnail_view (shelf->scene),
                  .chain = card->look->chain, .skips_coarse = TRUE });
          return;
        }
    }
}

static void
show_thumbnail (const DwCard *card, cairo_surface_t *surface)
{
  const double factor =
      1.0 / fitting_zoom (cairo_image_surface_get_width (surface),
                          cairo_image_surface_get_height (surface));

  cairo_surface_set_device_scale (surface, factor, factor);
  gtk_image_set_from_surface (GTK_IMAGE (card->thumbnail), surface);
  gtk_widget_set_tooltip_text (card->thumbnail, NULL);
  gtk_style_context_remove_class (
      gtk_widget_get_style_context (card->thumbnail), "dw-placeholder");
}

static void
on_rendered (DwPreviewImage *image, const GError *error, gpointer data)
{
  DwShelf      *shelf = data;
  const DwCard *card = shelf->cards->pdata[shelf->turn];

  if (image)
    show_thumbnail (card, image->surface);
  else
    show_failure (card, error);
  shelf->turn++;
  take_turns (shelf);
}

DwShelf *
dw_shelf_new (GtkFlowBox *box)
{
  DwShelf *shelf = g_new (DwShelf, 1);

  *shelf = (DwShelf){ box, g_ptr_array_new_with_free_func (card_free),
                      .worker = dw_worker_new (NULL, on_rendered, shelf) };
  return shelf;
}

void
dw_shelf_free (DwShelf *shelf)
{
  dw_worker_free (shelf->worker);
  g_clear_pointer (&shelf->scene, dw_scene_unref);
  g_ptr_array_unref (shelf->cards);
  g_free (shelf);
}

void
dw_shelf_fill (DwShelf *shelf)
{
  g_auto (GStrv) names = dw_look_list ();

  dw_shelf_show (shelf, NULL);
  g_ptr_array_set_size (shelf->cards, 0);
  shelf->needs = (DwNeeds){ 0 };
  for (char **name = names; *name; name++)
    {
      DwCard *card = card_new (*name);

      g_ptr_array_add (shelf->cards, card);
      gtk_container_add (GTK_CONTAINER (shelf->box), card->child);
      shelf->needs = dw_needs_join (shelf->needs, needs_of (card));
    }
}

DwCard *
dw_shelf_find (const DwShelf *shelf, const char *name)
{
  for (guint i = 0; i < shelf->cards->len; i++)
    if (g_strcmp0 (((DwCard *) shelf->cards->pdata[i])->name, name) == 0)
      return shelf->cards->pdata[i];
  return shelf->cards->pdata[0];
}

void
dw_shelf_choose (DwShelf *shelf, const DwCard *card)
{
  gtk_flow_box_select_child (shelf->box, GTK_FLOW_BOX_CHILD (card->child));
  gtk_widget_child_focus (card->child, GTK_DIR_TAB_FORWARD);
}

DwCard *
dw_shelf_chosen (const DwShelf *shelf)
{
  g_autoptr (GList) chosen = gtk_flow_box_get_selected_children (shelf->box);

  return chosen
             ? shelf->cards->pdata[gtk_flow_box_child_get_index (chosen->data)]
             : NULL;
}

void
dw_shelf_show (DwShelf *shelf, DwScene *scene)
{
  if (scene == shelf->scene)
    return;

  dw_worker_cancel (shelf->worker);
  g_clear_pointer (&shelf->scene, dw_scene_unref);
  if (scene)
    {
      shelf->scene = dw_scene_ref (scene);
      shelf->turn = 0;
      take_turns (shelf);
    }
}
