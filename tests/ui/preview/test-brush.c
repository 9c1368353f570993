/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Painting in the preview of Mend Depth. */
#include "config.h"

#include "core/settings/stroke-text.h"
#include "ui/rows/row.h"
#include "ui/sample.h"
#include "ui/shot.h"

#define NEAR_X 100
#define FAR_X 1400

static void
paint_across (int y)
{
  dw_drive_stroke (dw_shot_preview (), dw_shot_place (NEAR_X, y),
                   dw_shot_place (FAR_X + 100, y));
}

static void
undo_stroke (void)
{
  g_autoptr (GList) controls =
      gtk_container_get_children (dw_drive_find (DW_TYPE_ROW, "strokes"));

  for (const GList *control = controls; control; control = control->next)
    if (GTK_IS_BUTTON (control->data) &&
        g_str_equal (gtk_button_get_label (control->data), "Undo Stroke"))
      gtk_button_clicked (control->data);
}

static int
grey_at (int x, int y)
{
  return (int) (dw_shot_at (x, y) & 0xff);
}

static void
paint_twice_and_undo (void)
{
  dw_drive_click ("show-depth");
  paint_across (300);
  paint_across (700);
  dw_shot_take ();
  g_assert_cmpint (ABS (grey_at (FAR_X, 700) - grey_at (NEAR_X, 500)), <=, 2);

  undo_stroke ();
  dw_shot_take ();
  g_assert_cmpint (ABS (grey_at (FAR_X, 300) - grey_at (NEAR_X, 500)), <=, 2);
  g_assert_cmpint (grey_at (FAR_X, 700), >, grey_at (NEAR_X, 500) + 100);
  dw_drive_ok ();
}

static void
test_same_as_here (void)
{
  g_autofree char *text =
      dw_sample_edit (&dw_mend_effect, "brush=same", paint_twice_and_undo);
  g_autoptr (DwSettings) settings = dw_test_settings (text);
  g_autoptr (GArray)     strokes =
      dw_strokes_parse (dw_settings_get (settings, "strokes"));

  g_assert_cmpuint (strokes->len, ==, 1);
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/brush/same-as-here", test_same_as_here);
  return dw_test_run ();
}
