/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for GIMP 2.10: main(), the procedures, and the calls that differ
 * in 3. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include "core/error.h"
#include "gimp/adapter/libgimp.h"
#include "gimp/adapter/session.h"
#include "gimp/procedures/menu.h"
#include "gimp/procedures/procedures.h"

/* GIMP puts a menu's submenus in its placeholder "Menus", above its entries. A
 * path that ends in a slash joins them there. */
#define LOOKS_PATH DW_MENU_PATH "/"

static const GimpParamDef results[] = {
  [DW_RETURNS_DRAWABLE] = { GIMP_PDB_DRAWABLE, "result", DW_RESULT_HELP },
  [DW_RETURNS_ITEM] = { GIMP_PDB_ITEM, "result", DW_ITEM_HELP },
  [DW_RETURNS_IMAGE] = { GIMP_PDB_IMAGE, "image", "The image" },
};

int
dw_gimp_channel_new (int image, const char *name)
{
  return gimp_channel_new (image, name, gimp_image_width (image),
                           gimp_image_height (image), 50.0,
                           &(GimpRGB){ 0.0, 0.0, 0.0, 1.0 });
}

guint8 *
dw_gimp_thumbnail_codes (int layer, int *width, int *height, int *channels)
{
  return gimp_drawable_get_thumbnail_data (layer, width, height, channels);
}

GeglBuffer *
dw_gimp_drawable_shown (int drawable)
{
  return gimp_drawable_get_buffer (drawable);
}

char *
dw_gimp_theme (void)
{
  return gimp_gimprc_query ("theme");
}

char *
dw_gimp_image_path (int image)
{
  g_autofree char *uri = gimp_image_get_uri (image);

  return uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

GBytes *
dw_gimp_window_handle (void)
{
  const int    display = gimp_default_display ();
  const gulong window =
      (guint32) (gimp_display_is_valid (display)
                     ? gimp_display_get_window_handle (display)
                     : gimp_progress_get_window_handle ());

  return window ? g_bytes_new (&window, sizeof window) : NULL;
}

/* In a locale that ignores punctuation, that slash does not sort first. The
 * submenus then go by another name for the same menu, which sorts later. */
static const char *
groups_path (void)
{
  return g_utf8_collate (LOOKS_PATH "/Z", DW_MENU_PATH "/A") < 0
             ? DW_MENU_PATH
             : "<Image>/Filters/Menus/Depthwright";
}

static void
add_to_menus (const DwProcedure *procedure)
{
  const char      *group = dw_menu_group_label (procedure->menu_group);
  g_autofree char *path = group ? g_strconcat (groups_path (), "/", group, NULL)
                                : g_strdup (LOOKS_PATH);

  gimp_plugin_menu_register (procedure->name, path);
  if (dw_procedure_opens (procedure))
    gimp_plugin_menu_register (procedure->name, "<Image>/File/Open");
}

static void
install (const DwProcedure *procedure)
{
  const gboolean returns = procedure->returns != DW_RETURNS_NOTHING;
  GimpParamDef   arguments[5] = {
      { GIMP_PDB_INT32, "run-mode",
        "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), "
          "RUN-WITH-LAST-VALS (2) }" },
  };
  int count = 1;

  if (procedure->takes & DW_TAKES_IMAGE)
    arguments[count++] = (GimpParamDef){ GIMP_PDB_IMAGE, "image", "The image" };
  if (procedure->drawable_help)
    arguments[count++] = (GimpParamDef){ GIMP_PDB_DRAWABLE, "drawable",
                                         (char *) procedure->drawable_help };
  if (procedure->takes & DW_TAKES_FILE)
    arguments[count++] =
        (GimpParamDef){ GIMP_PDB_STRING, "filename", DW_FILE_HELP };
  if (procedure->takes & DW_TAKES_SETTINGS)
    arguments[count++] =
        (GimpParamDef){ GIMP_PDB_STRING, "settings", DW_SETTINGS_HELP };

  /* Indexed images too: a greyed-out entry would not say what to do. */
  gimp_install_procedure (
      procedure->name, procedure->blurb, procedure->help, DW_AUTHORS,
      DW_LICENCE, DW_VERSION, procedure->menu_label,
      procedure->takes & DW_TAKES_IMAGE ? "*" : NULL, GIMP_PLUGIN, count,
      returns, arguments, returns ? &results[procedure->returns] : NULL);
  add_to_menus (procedure);
}

static void
query (void)
{
  g_autoptr (GPtrArray) procedures = dw_procedures_new ();
  g_autofree char      *locale = dw_adapter_locale_folder ();

  dw_adapter_prepare ();
  gimp_plugin_domain_register (GETTEXT_PACKAGE, locale);

  /* GIMP translates a branch's label, but sorts by the English. */
  for (DwMenuGroup group = DW_MENU_PASSES; group < DW_N_MENU_GROUPS; group++)
    gimp_plugin_menu_branch_register (groups_path (),
                                      dw_menu_group_label (group));
  for (guint i = 0; i < procedures->len; i++)
    install (procedures->pdata[i]);
}

static void
start_libraries (void)
{
  dw_adapter_prepare ();
  gegl_init (NULL, NULL);

  gimp_plugin_enable_precision ();
  gimp_plugin_set_pdb_error_handler (GIMP_PDB_ERROR_HANDLER_PLUGIN);
}

/* A call from the menu leaves out the strings. */
static DwCall
read_call (const DwProcedure *procedure, int count, const GimpParam *arguments)
{
  DwCall call = { .procedure = procedure->name,
                  .effect = procedure->effect,
                  .mode = dw_adapter_run_mode (arguments[0].data.d_int32),
                  .image = DW_NO_ITEM,
                  .drawable = DW_NO_ITEM };
  int    next = 1;

  if (procedure->takes & DW_TAKES_IMAGE && next < count)
    call.image = arguments[next++].data.d_image;
  if (procedure->drawable_help && next < count)
    call.drawable = arguments[next++].data.d_drawable;
  if (procedure->takes & DW_TAKES_FILE && next < count)
    call.file = arguments[next++].data.d_string;
  if (procedure->takes & DW_TAKES_SETTINGS && next < count)
    call.settings = arguments[next].data.d_string;
  return call;
}

static void
run (const char *name, int n_arguments, const GimpParam *arguments,
     int *n_values, GimpParam **values)
{
  /* libgimp sends these after this function has returned. */
  static GimpParam reply[2];
  static GError   *error;

  start_libraries ();

  g_autoptr (GPtrArray) procedures = dw_procedures_new ();
  const DwProcedure    *procedure = dw_procedures_find (procedures, name);
  const DwCall          call = read_call (procedure, n_arguments, arguments);
  int                   made = DW_NO_ITEM;

  *values = reply;
  *n_values = 1;
  reply[0].type = GIMP_PDB_STATUS;

  if (procedure->run (&call, &made, &error))
    {
      reply[0].data.d_status = GIMP_PDB_SUCCESS;
      reply[1] =
          (GimpParam){ results[procedure->returns].type, { .d_int32 = made } };
      *n_values += procedure->returns != DW_RETURNS_NOTHING;
    }
  else if (g_error_matches (error, DW_ERROR, DW_ERROR_CANCELLED))
    reply[0].data.d_status = GIMP_PDB_CANCEL;
  else
    {
      reply[0].data.d_status = GIMP_PDB_EXECUTION_ERROR;
      reply[1] = (GimpParam){ GIMP_PDB_STRING, { .d_string = error->message } };
      *n_values = 2;
    }
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()
