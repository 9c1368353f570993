/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The rows for names and for the view, in the dialogs of the real effects. */
#include "config.h"

#include "ui/rows/row.h"
#include "ui/sample.h"
#include "ui/shot.h"

static void
depth_pixel (int x, int y, float *pixel, gconstpointer data)
{
  *pixel = 5.0f + 0.01f * (float) y;
}

static void
grey_pixel (int x, int y, float *pixel, gconstpointer data)
{
  memcpy (pixel, (float[]){ 0.18f, 0.18f, 0.18f, 1 }, sizeof (DwColor));
}

/* Three objects side by side. */
static void
rank_pixel (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = dw_rank (1 + 3 * x / DW_SAMPLE_WIDTH, 1);
  pixel[1] = pixel[2] = dw_rank (0, 0);
}

/* Two materials, one above the other. */
static void
material_pixel (int x, int y, float *pixel, gconstpointer data)
{
  pixel[0] = dw_rank (y < DW_SAMPLE_HEIGHT / 4 ? 1 : 2, 1);
  pixel[1] = pixel[2] = dw_rank (0, 0);
}

static gboolean has_materials;

static DwScene *
load_scene (DwNeeds needs, const DwSettings *settings, gpointer data,
            GError **error)
{
  const int             width = DW_SAMPLE_WIDTH, height = DW_SAMPLE_HEIGHT;
  g_auto (DwTestPasses) passes = { {
      [DW_ROLE_COLOR] =
          dw_test_pass ("light", width, height, 4, grey_pixel, NULL),
      [DW_ROLE_DEPTH] =
          dw_test_pass ("depth", width, height, 1, depth_pixel, NULL),
      [DW_ROLE_CRYPTOMATTE] =
          dw_test_pass ("objects", width, height, 3, rank_pixel, NULL),
  } };

  passes.role[DW_ROLE_CRYPTOMATTE]->names =
      g_strsplit ("|Left|Mid, <b>|Right", "|", -1);
  if (has_materials)
    {
      passes.role[DW_ROLE_MATERIAL] =
          dw_test_pass ("materials", width, height, 3, material_pixel, NULL);
      passes.role[DW_ROLE_MATERIAL]->names = g_strsplit ("|Oak|Tin", "|", -1);
    }
  return dw_scene_load (needs, settings, dw_test_read_pass, &passes, NULL,
                        error);
}

static char *
run_dialog (const char *effect, const char *text, DwScript script,
            const char *key)
{
  g_autoptr (DwSettings) settings = dw_test_settings (text);

  dw_drive_next_dialog (script);
  g_assert_true (dw_effect_dialog_run (dw_effect_find (effect), settings,
                                       &(DwHost){ load_scene }));
  return g_strdup (dw_settings_get (settings, key));
}

static void
click_third (int third)
{
  const DwPoint place = dw_shot_place ((2 * third + 1) * DW_SAMPLE_WIDTH / 6,
                                       DW_SAMPLE_HEIGHT / 2);

  dw_drive_stroke (dw_shot_preview (), place, place);
  dw_drive_wait ();
}

static void
pick_and_choose (void)
{
  DwRow   *row = dw_drive_find (DW_TYPE_ROW, "objects");
  GtkMenu *menu = gtk_menu_button_get_popup (
      dw_drive_find (GTK_TYPE_MENU_BUTTON, "objects"));

  g_assert_false (
      gtk_widget_is_sensitive (dw_drive_find (DW_TYPE_ROW, "materials")));
  gtk_button_clicked (GTK_BUTTON (row->picker));
  click_third (0);
  click_third (1);
  click_third (0);

  /* While one points, what is picked shows as it is, and the rest tinted. */
  dw_shot_take ();
  g_assert_cmphex (dw_shot_at (DW_SAMPLE_WIDTH / 2, 5), ==, 0x767676);
  g_assert_cmpuint (dw_shot_at (5, 5) >> 16, >, 0x76);

  gtk_widget_show (GTK_WIDGET (menu));

  g_autoptr (GList) items = gtk_container_get_children (GTK_CONTAINER (menu));

  g_assert_cmpuint (g_list_length (items), ==, 3);
  g_assert_false (gtk_check_menu_item_get_active (items->data));
  g_assert_true (gtk_check_menu_item_get_active (items->next->data));
  gtk_menu_item_activate (items->next->next->data);
  gtk_widget_hide (GTK_WIDGET (menu));
  dw_drive_wait ();
  dw_drive_ok ();
}

static void
test_names (void)
{
  g_autofree char *objects =
      run_dialog ("mask", "", pick_and_choose, "objects");

  g_assert_cmpstr (objects, ==, "Mid\\, <b>, Right");
}

static void
pick_either (void)
{
  DwRow   *row = dw_drive_find (DW_TYPE_ROW, "exclude");
  GtkMenu *menu = gtk_menu_button_get_popup (
      dw_drive_find (GTK_TYPE_MENU_BUTTON, "exclude"));

  gtk_button_clicked (GTK_BUTTON (row->picker));
  click_third (0); /* takes Tin out */
  click_third (2);
  gtk_widget_show (GTK_WIDGET (menu));

  g_autoptr (GList) items = gtk_container_get_children (GTK_CONTAINER (menu));

  g_assert_cmpuint (g_list_length (items), ==, 5);
  gtk_menu_item_activate (g_list_nth_data (items, 3));
  gtk_widget_hide (GTK_WIDGET (menu));
  dw_drive_wait ();
  dw_drive_ok ();
}

static void
test_objects_and_materials (void)
{
  has_materials = TRUE;

  g_autofree char *names =
      run_dialog ("outline", "exclude=Tin", pick_either, "exclude");

  has_materials = FALSE;
  g_assert_cmpstr (names, ==, "Right, Oak");
}

static void
leave_auto (void)
{
  const DwRow *color = dw_drive_find (DW_TYPE_ROW, "crease-color");
  const DwRow *limit = dw_drive_find (DW_TYPE_ROW, "max-width");

  g_assert_true (
      gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (limit->auto_toggle)));
  gtk_button_clicked (GTK_BUTTON (color->auto_toggle));
  dw_drive_wait ();
  dw_drive_ok ();
}

static void
test_automatic_color (void)
{
  g_autofree char *color = run_dialog ("outline", "color=#204060 taper=1",
                                       leave_auto, "crease-color");

  g_assert_cmpstr (color, ==, "#204060");
}

static void
choose_view (void)
{
  g_assert_cmpstr (dw_drive_choice ("view"), ==, "sepia");
  g_assert_false (dw_drive_can_accept ());
  dw_drive_choose ("view", "agx");
  dw_drive_wait ();
  g_assert_true (dw_drive_can_accept ());
  dw_drive_ok ();
}

static void
test_view (void)
{
  g_autofree char *view =
      run_dialog ("view", "ocio=none view=sepia", choose_view, "view");

  g_assert_cmpstr (view, ==, "agx");
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/texts/names", test_names);
  g_test_add_func ("/texts/objects-and-materials", test_objects_and_materials);
  g_test_add_func ("/texts/automatic-color", test_automatic_color);
  g_test_add_func ("/texts/view", test_view);
  return dw_test_run ();
}
