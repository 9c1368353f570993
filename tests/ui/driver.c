/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/driver.h"

#include <signal.h>
#include <unistd.h>

#include "ui/rows/row.h"

typedef struct
{
  GType       type;
  const char *name;
  GtkWidget  *found;
} Search;

static DwScript next_script;

static void
on_deadline (int signal_number)
{
  static const char message[] = "Bail out! The test passed its deadline.\n";

  if (write (STDOUT_FILENO, message, sizeof message - 1) < 0)
    _exit (EXIT_FAILURE);
  abort ();
}

static void
clear_deadline (gpointer data)
{
  alarm (0);
}

void
dw_drive_set_deadline (void)
{
  alarm (DW_TEST_PATIENCE);
  g_test_queue_destroy (clear_deadline, NULL);
}

void
dw_drive_add_case (const char *suite, const char *name, gconstpointer data,
                   GTestDataFunc func)
{
  g_autofree char *path = g_strjoin ("/", suite, name, NULL);

  g_test_add_data_func (path, data, func);
}

void
dw_drive_init (int *argc, char ***argv)
{
  dw_test_init (argc, argv);
  signal (SIGALRM, on_deadline);
  alarm (DW_TEST_PATIENCE);
  g_assert_true (dw_ui_init (g_getenv ("DISPLAY"), NULL, NULL));
  clear_deadline (NULL);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE,
                NULL);
}

GtkWidget *
dw_drive_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *window = windows; window; window = window->next)
    if (G_OBJECT_TYPE (window->data) == GTK_TYPE_DIALOG)
      return window->data;
  g_error ("No dialog is open");
}

static gboolean
run_script (gpointer data)
{
  dw_drive_wait ();
  next_script ();
  return G_SOURCE_REMOVE;
}

void
dw_drive_next_dialog (DwScript script)
{
  dw_drive_set_deadline ();
  next_script = script;
  g_timeout_add (0, run_script, NULL);
}

static void
search_in (GtkWidget *widget, gpointer data)
{
  Search *search = data;

  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, search->type) &&
      (!search->name ||
       g_str_equal (gtk_widget_get_name (widget), search->name)) &&
      (!search->found || !gtk_widget_is_visible (search->found)))
    search->found = widget;
  if (GTK_IS_MENU_BUTTON (widget) &&
      gtk_menu_button_get_popup (GTK_MENU_BUTTON (widget)))
    search_in (
        GTK_WIDGET (gtk_menu_button_get_popup (GTK_MENU_BUTTON (widget))),
        search);
  if (GTK_IS_MENU_BUTTON (widget) &&
      gtk_menu_button_get_popover (GTK_MENU_BUTTON (widget)))
    search_in (
        GTK_WIDGET (gtk_menu_button_get_popover (GTK_MENU_BUTTON (widget))),
        search);
  if (GTK_IS_CONTAINER (widget))
    gtk_container_foreach (GTK_CONTAINER (widget), search_in, search);
}

static GtkWidget *
look_for (GType type, const char *name)
{
  Search search = { type, name, NULL };

  search_in (dw_drive_dialog (), &search);
  return search.found;
}

gpointer
dw_drive_find (GType type, const char *name)
{
  GtkWidget *widget = look_for (type, name);

  g_assert_nonnull (widget);
  return widget;
}

static gboolean
is_rendering (void)
{
  GtkWidget *spinner = look_for (GTK_TYPE_SPINNER, NULL);
  gboolean   active = FALSE;

  if (spinner)
    g_object_get (spinner, "active", &active, NULL);
  return active;
}

void
dw_drive_wait (void)
{
  do
    {
      while (is_rendering ())
        g_main_context_iteration (NULL, TRUE);
      gtk_test_widget_wait_for_draw (dw_drive_dialog ());
    }
  while (is_rendering ());
}

static GdkEvent *
event_new (GdkEventType type, GtkWidget *widget)
{
  GdkSeat  *seat = gdk_display_get_default_seat (gdk_display_get_default ());
  GdkEvent *event = gdk_event_new (type);

  event->any.window = g_object_ref (gtk_widget_get_window (widget));
  gdk_event_set_device (event, type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE
                                   ? gdk_seat_get_keyboard (seat)
                                   : gdk_seat_get_pointer (seat));
  return event;
}

static void
send_key (GdkEventType type, guint keyval)
{
  g_autoptr (GdkEvent)     event = event_new (type, dw_drive_dialog ());
  g_autofree GdkKeymapKey *keys = NULL;
  int                      count;

  g_assert_true (gdk_keymap_get_entries_for_keyval (
      gdk_keymap_get_for_display (gdk_display_get_default ()), keyval, &keys,
      &count));
  event->key.keyval = keyval;
  event->key.hardware_keycode = keys[0].keycode;
  gtk_main_do_event (event);
}

void
dw_drive_key (guint keyval)
{
  send_key (GDK_KEY_PRESS, keyval);
  send_key (GDK_KEY_RELEASE, keyval);
}

void
dw_drive_hover (GtkWidget *widget, DwPoint place)
{
  g_autoptr (GdkEvent) motion = event_new (GDK_MOTION_NOTIFY, widget);

  motion->motion.x = place.x;
  motion->motion.y = place.y;
  gtk_main_do_event (motion);
}

void
dw_drive_wheel (GtkWidget *widget, DwPoint place, GdkScrollDirection direction)
{
  g_autoptr (GdkEvent) scroll = event_new (GDK_SCROLL, widget);

  scroll->scroll.x = place.x;
  scroll->scroll.y = place.y;
  scroll->scroll.direction = direction;
  gtk_main_do_event (scroll);
}

void
dw_drive_stroke (GtkWidget *widget, DwPoint from, DwPoint to)
{
  g_autoptr (GdkEvent) press = event_new (GDK_BUTTON_PRESS, widget);
  g_autoptr (GdkEvent) motion = event_new (GDK_MOTION_NOTIFY, widget);
  g_autoptr (GdkEvent) release = event_new (GDK_BUTTON_RELEASE, widget);

  press->button.button = release->button.button = GDK_BUTTON_PRIMARY;
  press->button.x = from.x;
  press->button.y = from.y;
  motion->motion.state = GDK_BUTTON1_MASK;
  motion->motion.x = release->button.x = to.x;
  motion->motion.y = release->button.y = to.y;

  gtk_main_do_event (press);
  gtk_main_do_event (motion);
  gtk_main_do_event (release);
}

void
dw_drive_drag (GtkWidget *widget, int dx, int dy)
{
  dw_drive_stroke (widget, (DwPoint){ 100, 100 },
                   (DwPoint){ 100.0f + (float) dx, 100.0f + (float) dy });
}

void
dw_drive_click (const char *name)
{
  GtkWidget *button = dw_drive_find (GTK_TYPE_BUTTON, name);

  g_assert_true (gtk_widget_is_visible (button));
  g_assert_true (gtk_widget_is_sensitive (button));
  gtk_button_clicked (GTK_BUTTON (button));
  dw_drive_wait ();
}

void
dw_drive_ok (void)
{
  dw_drive_press (GTK_RESPONSE_OK);
}

void
dw_drive_cancel (void)
{
  dw_drive_press (GTK_RESPONSE_CANCEL);
}

static GtkWidget *
button_for (int response)
{
  return gtk_dialog_get_widget_for_response (GTK_DIALOG (dw_drive_dialog ()),
                                             response);
}

void
dw_drive_press (int response)
{
  g_assert_true (gtk_widget_is_sensitive (button_for (response)));
  gtk_button_clicked (GTK_BUTTON (button_for (response)));
}

void
dw_drive_type (const char *key, const char *text)
{
  GtkWidget *spin = dw_drive_find (GTK_TYPE_SPIN_BUTTON, key);

  gtk_widget_grab_focus (spin);
  gtk_entry_set_text (GTK_ENTRY (spin), text);
}

/* With no window manager the dialog has no focus to lose, so this does what
 * losing it would. */
void
dw_drive_enter (const char *key, const char *text)
{
  dw_drive_type (key, text);
  gtk_spin_button_update (dw_drive_find (GTK_TYPE_SPIN_BUTTON, key));
}

void
dw_drive_choose (const char *key, const char *id)
{
  GtkComboBox *combo = dw_drive_find (GTK_TYPE_COMBO_BOX, key);

  g_assert_true (gtk_widget_is_sensitive (GTK_WIDGET (combo)));
  g_assert_true (gtk_combo_box_set_active_id (combo, id));
}

void
dw_drive_slide (const char *key, double position)
{
  gboolean handled;

  g_signal_emit_by_name (dw_drive_find (GTK_TYPE_SCALE, key), "change-value",
                         GTK_SCROLL_JUMP, position, &handled);
}

const char *
dw_drive_number (const char *key)
{
  return gtk_entry_get_text (dw_drive_find (GTK_TYPE_SPIN_BUTTON, key));
}

const char *
dw_drive_choice (const char *key)
{
  return gtk_combo_box_get_active_id (dw_drive_find (GTK_TYPE_COMBO_BOX, key));
}

const char *
dw_drive_label (const char *name)
{
  GtkWidget *label = dw_drive_find (GTK_TYPE_LABEL, name);

  return gtk_widget_is_visible (label) ? gtk_label_get_text (GTK_LABEL (label))
                                       : "";
}

gboolean
dw_drive_is_shown (const char *key)
{
  return gtk_widget_is_visible (dw_drive_find (DW_TYPE_ROW, key));
}

gboolean
dw_drive_can_accept (void)
{
  return gtk_widget_is_sensitive (button_for (GTK_RESPONSE_OK));
}
