/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The adapter for GIMP 3: main(), the procedures and GIMP's window. */
#include "config.h"

#include "gimp/adapter/adapter.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/adapter/gimp-3-arguments.h"
#include "gimp/adapter/session.h"
#include "gimp/procedures/menu.h"

/* A section that the menu lacks only sorts its entry: before the submenus. In
 * the C locale, that needs a zero-width space before their names. */
#define LOOKS_PATH DW_MENU_PATH "/[0]"
#define GROUPS_PATH DW_MENU_PATH "/\u200b"

char *
dw_gimp_theme (void)
{
  g_autofree char *theme = gimp_gimprc_query ("theme");

  return g_strcmp0 (theme, "Default") == 0
             ? gimp_gimprc_query ("theme-color-scheme")
             : g_steal_pointer (&theme);
}

char *
dw_gimp_image_path (int image)
{
  g_autoptr (GFile) file = gimp_image_get_file (gimp_image_get_by_id (image));

  return file ? g_file_get_path (file) : NULL;
}

GBytes *
dw_gimp_window_handle (void)
{
  GimpDisplay *display = gimp_default_display ();

  return gimp_display_is_valid (display)
             ? gimp_display_get_window_handle (display)
             : gimp_progress_get_window_handle ();
}

/* libgimp's own procedures put their last values in place of the arguments of
 * an interactive call. This class runs on the arguments as they were given. */
typedef struct
{
  GimpProcedure      parent;
  const DwProcedure *own;
} DwPdbProcedure;

typedef GimpProcedureClass DwPdbProcedureClass;

GType dw_pdb_procedure_get_type (void);
G_DEFINE_TYPE (DwPdbProcedure, dw_pdb_procedure, GIMP_TYPE_PROCEDURE)

/* Scripts for 2.10 give one drawable, and those for 3 an array. */
static gboolean
read_drawables (const DwProcedure *own, const GValue *value, DwCall *call,
                GError **error)
{
  GimpItem **drawables = g_value_get_boxed (value);

  if (!drawables || !drawables[0])
    return TRUE;
  if (drawables[1] && !(own->takes & DW_TAKES_HINT))
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("Give one drawable, not several."));
  call->drawable = gimp_item_get_id (drawables[0]);
  return TRUE;
}

static gboolean
run_call (GimpProcedure *procedure, const GimpValueArray *arguments, int *made,
          GError **error)
{
  const DwProcedure *own = ((DwPdbProcedure *) procedure)->own;
  g_autofree char   *settings = NULL;
  int                next = 1;

  DwCall call = {
    .procedure = own->name,
    .effect = own->effect,
    .mode = dw_adapter_run_mode (GIMP_VALUES_GET_ENUM (arguments, 0)),
    .image = DW_NO_ITEM,
    .drawable = DW_NO_ITEM,
  };

  if (own->takes & DW_TAKES_IMAGE)
    call.image = gimp_image_get_id (GIMP_VALUES_GET_IMAGE (arguments, next++));
  if (own->drawable_help)
    call.drawable = gimp_item_get_id (GIMP_VALUES_GET_ITEM (arguments, next++));
  if (own->takes & DW_TAKES_FILE)
    call.file = GIMP_VALUES_GET_STRING (arguments, next++);
  if (own->takes & DW_TAKES_SETTINGS)
    {
      call.settings = settings = dw_arguments_settings (
          procedure, arguments, GIMP_VALUES_GET_STRING (arguments, next++),
          error);
      if (!settings)
        return FALSE;
    }
  if (own->drawable_help &&
      !read_drawables (own, gimp_value_array_index (arguments, next), &call,
                       error))
    return FALSE;
  return own->run (&call, made, error);
}

static GimpValueArray *
run (GimpProcedure *procedure, const GimpValueArray *arguments)
{
  const DwReturns returns = ((DwPdbProcedure *) procedure)->own->returns;
  GError         *error = NULL;
  int             made = DW_NO_ITEM;

  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (),
                                      GIMP_PDB_ERROR_HANDLER_PLUGIN);
  if (!run_call (procedure, arguments, &made, &error))
    return gimp_procedure_new_return_values (
        procedure,
        g_error_matches (error, DW_ERROR, DW_ERROR_CANCELLED)
            ? GIMP_PDB_CANCEL
            : GIMP_PDB_EXECUTION_ERROR,
        error);

  GimpValueArray *values =
      gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);

  if (returns == DW_RETURNS_IMAGE)
    GIMP_VALUES_SET_IMAGE (values, 1, gimp_image_get_by_id (made));
  else if (returns != DW_RETURNS_NOTHING)
    GIMP_VALUES_SET_ITEM (values, 1, gimp_item_get_by_id (made));
  return values;
}

static void
dw_pdb_procedure_class_init (DwPdbProcedureClass *class)
{
  class->run = run;
}

static void
dw_pdb_procedure_init (DwPdbProcedure *procedure)
{
}

/* 2.10's come first, in its order. */
static void
add_arguments (GimpProcedure *to, const DwProcedure *own)
{
  const GParamFlags flags = G_PARAM_READWRITE;

  gimp_procedure_add_enum_argument (to, "run-mode", "Run mode", "The run mode",
                                    GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE,
                                    flags);
  if (own->takes & DW_TAKES_IMAGE)
    gimp_procedure_add_image_argument (to, "image", "Image", "The image", TRUE,
                                       flags);
  if (own->drawable_help)
    gimp_procedure_add_drawable_argument (to, "drawable", "Drawable",
                                          own->drawable_help, TRUE, flags);
  if (own->takes & DW_TAKES_FILE)
    gimp_procedure_add_string_argument (to, "filename", "File name",
                                        DW_FILE_HELP, "", flags);
  if (own->takes & DW_TAKES_SETTINGS)
    gimp_procedure_add_string_argument (to, "settings", "Settings",
                                        DW_SETTINGS_HELP, "", flags);

  /* GIMP 3.0's menu crashes on a procedure whose last argument is the image. */
  if (own->drawable_help || own->takes == DW_TAKES_IMAGE)
    gimp_procedure_add_core_object_array_argument (
        to, "drawables", "Drawables",
        own->drawable_help ? "Its first stands for the drawable" : "Not used",
        GIMP_TYPE_DRAWABLE, flags | GIMP_PARAM_NO_VALIDATE);
  dw_arguments_add_keys (to, own);

  if (own->returns == DW_RETURNS_IMAGE)
    gimp_procedure_add_image_return_value (to, "image", "Image", "The image",
                                           FALSE, flags);
  else if (own->returns == DW_RETURNS_DRAWABLE)
    gimp_procedure_add_drawable_return_value (to, "result", "Result",
                                              DW_RESULT_HELP, TRUE, flags);
  else if (own->returns == DW_RETURNS_ITEM)
    gimp_procedure_add_item_return_value (to, "result", "Result", DW_ITEM_HELP,
                                          TRUE, flags);
}

/* Of several selected layers the menu hands over one. That will do as a
 * hint, but not as the layer to tag or edit. With none selected, it
 * refuses a procedure that takes one; before 3.2, it offers none at all. */
static int
sensitivity (const DwProcedure *own)
{
  if (!(own->takes & DW_TAKES_IMAGE))
    return GIMP_PROCEDURE_SENSITIVE_ALWAYS;
  if (!own->drawable_help)
    return GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
           GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
           GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES;
  return GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
         (own->takes & DW_TAKES_HINT ? GIMP_PROCEDURE_SENSITIVE_DRAWABLES : 0);
}

static void
add_to_menus (GimpProcedure *procedure, const DwProcedure *own)
{
  g_autofree char *group = dw_menu_group_label (own->menu_group)
                               ? dw_menu_group_sorting_label (own->menu_group)
                               : NULL;
  g_autofree char *path =
      group ? g_strconcat (GROUPS_PATH, group, NULL) : g_strdup (LOOKS_PATH);

  gimp_procedure_add_menu_path (procedure, path);
  if (dw_procedure_opens (own))
    gimp_procedure_add_menu_path (procedure, "<Image>/File/[Open]");
}

typedef struct
{
  GimpPlugIn parent;
  GPtrArray *procedures;
} DwPlugIn;

typedef GimpPlugInClass DwPlugInClass;

GType dw_plug_in_get_type (void);
G_DEFINE_TYPE (DwPlugIn, dw_plug_in, GIMP_TYPE_PLUG_IN)

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  const GPtrArray *procedures = ((DwPlugIn *) plug_in)->procedures;
  GList           *names = NULL;

  for (guint i = 0; i < procedures->len; i++)
    names = g_list_append (
        names, g_strdup (((DwProcedure *) procedures->pdata[i])->name));
  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  const DwProcedure *own =
      dw_procedures_find (((DwPlugIn *) plug_in)->procedures, name);
  GimpProcedure *procedure =
      g_object_new (dw_pdb_procedure_get_type (), "plug-in", plug_in, "name",
                    name, "procedure-type", GIMP_PDB_PROC_TYPE_PLUGIN, NULL);

  gegl_init (NULL, NULL);
  ((DwPdbProcedure *) procedure)->own = own;
  add_arguments (procedure, own);

  /* Indexed images too: a greyed-out entry would not say what to do. */
  if (own->takes & DW_TAKES_IMAGE)
    gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, sensitivity (own));
  gimp_procedure_set_menu_label (procedure, _ (own->menu_label));
  add_to_menus (procedure, own);
  gimp_procedure_set_documentation (procedure, _ (own->blurb), own->help, NULL);
  gimp_procedure_set_attribution (procedure, DW_AUTHORS, DW_LICENCE,
                                  DW_VERSION);
  return procedure;
}

/* libgimp's set_i18n complains if there are no translations. */
static void
dw_plug_in_class_init (DwPlugInClass *class)
{
  class->query_procedures = query_procedures;
  class->create_procedure = create_procedure;
  class->set_i18n = NULL;
}

static void
dw_plug_in_init (DwPlugIn *plug_in)
{
  dw_adapter_prepare ();
  plug_in->procedures = dw_procedures_new ();
}

GIMP_MAIN (dw_plug_in_get_type ())
