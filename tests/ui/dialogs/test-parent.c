/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Dialogs stay above the host's window. */
#include "config.h"

#include <gdk/gdkx.h>

#include "ui/driver.h"

/* As a window manager reads it; 0 if it has none. Destroys the dialog. */
static Window
take_parent (GtkWidget *dialog)
{
  g_autofree guchar *data = NULL;

  gtk_widget_realize (dialog);
  gdk_property_get (gtk_widget_get_window (dialog),
                    gdk_atom_intern_static_string ("WM_TRANSIENT_FOR"),
                    GDK_NONE, 0, 4, FALSE, NULL, NULL, NULL, &data);
  gtk_widget_destroy (dialog);
  return data ? *(const Window *) data : 0;
}

static Window
new_host (void)
{
  GtkWidget *host = gtk_window_new (GTK_WINDOW_TOPLEVEL);

  gtk_widget_realize (host);
  return gdk_x11_window_get_xid (gtk_widget_get_window (host));
}

static void
test_x11 (void)
{
  const Window       host = new_host ();
  g_autoptr (GBytes) handle = g_bytes_new (&host, sizeof host);

  g_assert_true (dw_ui_init (NULL, handle, NULL));
  g_assert_cmpuint (take_parent (gtk_dialog_new ()), ==, host);
}

/* What GIMP gives if it runs on Wayland, and the plug-in does not. */
static void
test_foreign_handle (void)
{
  static const char  exported[] = "2b7e151628aed2a6abf7158809cf4f3c";
  g_autoptr (GBytes) handle = g_bytes_new (exported, sizeof exported);

  g_assert_true (dw_ui_init (NULL, handle, NULL));
  g_assert_cmpuint (take_parent (gtk_dialog_new ()), ==, 0);
}

int
main (int argc, char **argv)
{
  dw_drive_init (&argc, &argv);
  g_test_add_func ("/parent/x11", test_x11);
  g_test_add_func ("/parent/foreign-handle", test_foreign_handle);
  return dw_test_run ();
}
