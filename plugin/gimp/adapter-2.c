/* The adapter for GIMP 2.10: main(), the procedures and the session. */
#include "config.h"

#include "gimp/adapter.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>
#include <locale.h>
#include <string.h>

#include "core/error.h"
#include "gimp/procedures.h"

char *
dw_gimp_get_last_values (const char *procedure)
{
  const int size = gimp_get_data_size (procedure);

  if (size <= 0)
    return NULL;

  char *text = g_malloc0 ((size_t) size + 1);

  gimp_get_data (procedure, text);
  return text;
}

void
dw_gimp_set_last_values (const char *procedure, const char *text)
{
  gimp_set_data (procedure, text, strlen (text) + 1);
}

char *
dw_gimp_user_file (const char *name)
{
  return gimp_personal_rc_file (name);
}

char *
dw_gimp_theme (void)
{
  return gimp_gimprc_query ("theme");
}

void
dw_gimp_progress_begin (const char *text)
{
  gimp_progress_init (text);
}

void
dw_gimp_progress_update (double fraction)
{
  gimp_progress_update (fraction);
}

void
dw_gimp_message (const char *text)
{
  gimp_message (text);
}

const char *
dw_gimp_display_name (void)
{
  return gimp_display_name ();
}

guint32
dw_gimp_window_handle (void)
{
  const int display = gimp_default_display ();

  return gimp_display_is_valid (display)
             ? gimp_display_get_window_handle (display)
             : gimp_progress_get_window_handle ();
}

static char *
locale_folder (void)
{
  g_autofree char *folder = g_path_get_dirname (gimp_get_progname ());

  return g_build_filename (folder, "locale", NULL);
}

static void
install (const DwProcedure *procedure)
{
  static const GimpParamDef results[] = {
    [DW_RETURNS_DRAWABLE] = { GIMP_PDB_DRAWABLE, "result",
                              "The new layer, group, mask or channel; -1 for a "
                              "selection" },
    [DW_RETURNS_IMAGE] = { GIMP_PDB_IMAGE, "image", "The image" },
  };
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
        (GimpParamDef){ GIMP_PDB_STRING, "filename", "The file to read" };
  if (procedure->takes & DW_TAKES_SETTINGS)
    arguments[count++] =
        (GimpParamDef){ GIMP_PDB_STRING, "settings",
                        "key=value pairs, split as a shell would" };

  /* Indexed images too: a greyed-out entry would not say what to do. */
  gimp_install_procedure (procedure->name, procedure->blurb, procedure->help,
                          "The Depthwright authors", "GPL-3.0-or-later",
                          DW_VERSION, procedure->menu_label,
                          procedure->takes & DW_TAKES_IMAGE ? "*" : NULL,
                          GIMP_PLUGIN, count, returns, arguments,
                          returns ? &results[procedure->returns] : NULL);
  gimp_plugin_menu_register (procedure->name, DW_MENU_PATH);
}

static void
query (void)
{
  g_autoptr (GPtrArray) procedures = dw_procedures_new ();
  g_autofree char      *locale = locale_folder ();

  gimp_plugin_domain_register (GETTEXT_PACKAGE, locale);
  for (guint i = 0; i < procedures->len; i++)
    install (procedures->pdata[i]);
}

static DwRunMode
run_mode_of (int mode)
{
  if (mode == GIMP_RUN_INTERACTIVE)
    return DW_RUN_DIALOG;
  return mode == GIMP_RUN_WITH_LAST_VALS ? DW_RUN_REPEAT : DW_RUN_BATCH;
}

static void
start_libraries (void)
{
  g_autofree char *locale = locale_folder ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locale);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");

  /* Loading GEGL's operations, which are not used, and rebuilding every
   * conversion in babl's cache would add half a second to each call. */
  g_setenv ("GEGL_PATH", "", TRUE);
  g_setenv ("BABL_INHIBIT_CACHE", "1", TRUE);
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
                  .mode = run_mode_of (arguments[0].data.d_int32),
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
      reply[1] = procedure->returns == DW_RETURNS_IMAGE
                     ? (GimpParam){ GIMP_PDB_IMAGE, { .d_image = made } }
                     : (GimpParam){ GIMP_PDB_DRAWABLE, { .d_drawable = made } };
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
