/* The adapter for GIMP 2.10. */
#include "config.h"

#include "gimp/adapter.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimp.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "core/error.h"
#include "gimp/procedures.h"

/* In linear light. Makers' sRGB profiles differ from each other by less. */
#define PROFILE_TOLERANCE 0.002f

#define CONVERSION_CHUNK 1024

static DwStorage
storage_of (GimpPrecision precision)
{
  switch (precision)
    {
    case GIMP_PRECISION_U8_LINEAR:
    case GIMP_PRECISION_U8_GAMMA:
      return DW_STORAGE_U8;
    case GIMP_PRECISION_U16_LINEAR:
    case GIMP_PRECISION_U16_GAMMA:
      return DW_STORAGE_U16;
    case GIMP_PRECISION_U32_LINEAR:
    case GIMP_PRECISION_U32_GAMMA:
      return DW_STORAGE_U32;
    case GIMP_PRECISION_HALF_LINEAR:
    case GIMP_PRECISION_HALF_GAMMA:
      return DW_STORAGE_HALF;
    default:
      return DW_STORAGE_FLOAT;
    }
}

/* GimpPrecision numbers the linear ones 100, 200… and the others 150, 250… */
static gboolean
is_linear (int image)
{
  return gimp_image_get_precision (image) % 100 == 0;
}

gboolean
dw_gimp_image_info (int image, DwImageInfo *info)
{
  if (!gimp_image_is_valid (image))
    return FALSE;

  *info = (DwImageInfo){
    .id = image,
    .width = gimp_image_width (image),
    .height = gimp_image_height (image),
    .is_indexed = gimp_image_base_type (image) == GIMP_INDEXED,
    .has_floating_selection = gimp_image_get_floating_sel (image) != DW_NO_ITEM,
    .storage = storage_of (gimp_image_get_precision (image)),
    .transfer = is_linear (image) ? DW_TRANSFER_LINEAR : DW_TRANSFER_SRGB,
  };
  return TRUE;
}

DwLayerInfo
dw_gimp_layer_info (int layer)
{
  DwLayerInfo info = { .id = layer,
                       .name = gimp_item_get_name (layer),
                       .bounds.width = gimp_drawable_width (layer),
                       .bounds.height = gimp_drawable_height (layer),
                       .is_visible = gimp_item_get_visible (layer),
                       .is_group = gimp_item_is_group (layer) };

  gimp_drawable_offsets (layer, &info.bounds.x, &info.bounds.y);
  return info;
}

int *
dw_gimp_list_layers (int image, int group, int *count)
{
  return group == DW_NO_ITEM ? gimp_image_get_layers (image, count)
                             : gimp_item_get_children (group, count);
}

gboolean
dw_gimp_item_is_foreign (int image, int item)
{
  return gimp_item_is_valid (item) && gimp_item_get_image (item) != image;
}

int
dw_gimp_drawable_layer (int drawable)
{
  if (!gimp_item_is_valid (drawable))
    return DW_NO_ITEM;
  if (gimp_item_is_layer_mask (drawable))
    return gimp_layer_from_mask (drawable);
  return gimp_item_is_layer (drawable) ? drawable : DW_NO_ITEM;
}

GeglBuffer *
dw_gimp_drawable_buffer (int drawable)
{
  return gimp_drawable_get_buffer (drawable);
}

static const Babl *
float_format (int image, gboolean has_alpha)
{
  /* By grey, linear and alpha. */
  static const char *const names[2][2][2] = {
    { { "R'G'B' float", "R'G'B'A float" }, { "RGB float", "RGBA float" } },
    { { "Y' float", "Y'A float" }, { "Y float", "YA float" } },
  };

  return babl_format (names[gimp_image_base_type (image) == GIMP_GRAY]
                           [is_linear (image)][has_alpha]);
}

const Babl *
dw_gimp_stored_format (int layer)
{
  return float_format (gimp_item_get_image (layer),
                       gimp_drawable_has_alpha (layer));
}

GeglBuffer *
dw_gimp_selection (int image, GeglRectangle *bounds)
{
  gboolean exists;
  int      left, top, right, bottom;

  gimp_selection_bounds (image, &exists, &left, &top, &right, &bottom);
  *bounds = (GeglRectangle){ left, top, right - left, bottom - top };
  return exists ? gimp_drawable_get_buffer (gimp_image_get_selection (image))
                : NULL;
}

/* In 2.10 a buffer's format claims sRGB whatever the image's profile is, so
 * the profile is applied to the stored numbers here. NULL if there is nothing
 * to apply. */
static GimpColorTransform *
new_transform (int image, gboolean to_profile)
{
  g_autoptr (GObject) own = G_OBJECT (gimp_image_get_color_profile (image));

  if (!own)
    return NULL;

  g_autoptr (GObject) srgb =
      G_OBJECT (gimp_color_profile_new_rgb_srgb_linear ());
  GimpColorProfile *profiles[] = { GIMP_COLOR_PROFILE (own),
                                   GIMP_COLOR_PROFILE (srgb) };
  const Babl       *formats[] = { float_format (image, TRUE),
                                  babl_format ("RGBA float") };

  return gimp_color_transform_new (
      profiles[to_profile], formats[to_profile], profiles[!to_profile],
      formats[!to_profile], GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC,
      GIMP_COLOR_TRANSFORM_FLAGS_NOOPTIMIZE);
}

static void
convert_colors (int image, DwColor *pixels, size_t count, gboolean to_profile)
{
  GimpColorTransform *transform = new_transform (image, to_profile);
  const Babl         *linear = babl_format ("RGBA float");
  const Babl         *stored = float_format (image, TRUE);
  DwColor             numbers[CONVERSION_CHUNK];

  for (size_t done = 0; transform && done < count; done += CONVERSION_CHUNK)
    {
      const long length = (long) MIN (count - done, CONVERSION_CHUNK);
      DwColor   *chunk = pixels + done;

      if (to_profile)
        {
          gimp_color_transform_process_pixels (transform, linear, chunk, stored,
                                               numbers, length);
          babl_process (babl_fish (stored, linear), numbers, chunk, length);
        }
      else
        {
          babl_process (babl_fish (linear, stored), chunk, numbers, length);
          gimp_color_transform_process_pixels (transform, stored, numbers,
                                               linear, chunk, length);
        }
    }
  g_clear_object (&transform);
}

void
dw_gimp_colors_from_profile (int image, DwColor *pixels, size_t count)
{
  convert_colors (image, pixels, count, FALSE);
}

void
dw_gimp_colors_to_profile (int image, DwColor *pixels, size_t count)
{
  convert_colors (image, pixels, count, TRUE);
}

/* Many files carry an sRGB profile of their own, so a profile is judged by
 * what it does to two greys and, unless the image is grey, two colours. */
char *
dw_gimp_profile_name (int image)
{
  static const DwColor probes[] = { { 0.02f, 0.02f, 0.02f, 1.0f },
                                    { 0.4f, 0.4f, 0.4f, 1.0f },
                                    { 0.8f, 0.1f, 0.3f, 1.0f },
                                    { 0.1f, 0.8f, 0.1f, 1.0f } };
  const int count = gimp_image_base_type (image) == GIMP_GRAY ? 2 : 4;
  DwColor   seen[] = { probes[0], probes[1], probes[2], probes[3] };

  dw_gimp_colors_from_profile (image, seen, count);
  for (int i = 0; i < count; i++)
    if (fabsf (seen[i].r - probes[i].r) > PROFILE_TOLERANCE ||
        fabsf (seen[i].g - probes[i].g) > PROFILE_TOLERANCE ||
        fabsf (seen[i].b - probes[i].b) > PROFILE_TOLERANCE)
      {
        g_autoptr (GObject) profile =
            G_OBJECT (gimp_image_get_color_profile (image));

        return g_strdup (
            gimp_color_profile_get_label (GIMP_COLOR_PROFILE (profile)));
      }
  return NULL;
}

char *
dw_gimp_get_parasite (int image, int layer, const char *name)
{
  GimpParasite *parasite = layer == DW_NO_ITEM
                               ? gimp_image_get_parasite (image, name)
                               : gimp_item_get_parasite (layer, name);

  if (!parasite)
    return NULL;

  char *text = parasite->size ? g_strndup (parasite->data, parasite->size)
                              : g_strdup ("");

  gimp_parasite_free (parasite);
  return text;
}

void
dw_gimp_set_parasite (int image, int layer, const char *name, const char *text)
{
  if (!text)
    {
      if (layer == DW_NO_ITEM)
        gimp_image_detach_parasite (image, name);
      else
        gimp_item_detach_parasite (layer, name);
      return;
    }

  GimpParasite *parasite = gimp_parasite_new (
      name, GIMP_PARASITE_PERSISTENT | GIMP_PARASITE_UNDOABLE,
      strlen (text) + 1, text);

  if (layer == DW_NO_ITEM)
    gimp_image_attach_parasite (image, parasite);
  else
    gimp_item_attach_parasite (layer, parasite);
  gimp_parasite_free (parasite);
}

static void
set_layer_error (GError **error)
{
  g_set_error (error, DW_ERROR, DW_ERROR_FILE,
               _ ("GIMP could not add the new layer: %s"),
               gimp_get_pdb_error ());
}

int
dw_gimp_layer_new (int image, const char *name, GError **error)
{
  const GimpImageType type = gimp_image_base_type (image) == GIMP_GRAY
                                 ? GIMP_GRAYA_IMAGE
                                 : GIMP_RGBA_IMAGE;
  const int layer = gimp_layer_new (image, name, gimp_image_width (image),
                                    gimp_image_height (image), type, 100.0,
                                    GIMP_LAYER_MODE_NORMAL);

  if (layer == DW_NO_ITEM)
    {
      set_layer_error (error);
      return DW_NO_ITEM;
    }
  gimp_layer_set_blend_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_LINEAR);
  gimp_layer_set_composite_space (layer, GIMP_LAYER_COLOR_SPACE_RGB_LINEAR);
  return layer;
}

gboolean
dw_gimp_layer_insert (int image, int layer, int group, int position,
                      GError **error)
{
  if (gimp_image_insert_layer (image, layer, group, position))
    return TRUE;

  set_layer_error (error);
  gimp_item_delete (layer);
  return FALSE;
}

void
dw_gimp_change_begin (int image)
{
  gimp_image_undo_group_start (image);
}

void
dw_gimp_change_end (int image)
{
  gimp_image_undo_group_end (image);
  gimp_displays_flush ();
}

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
  const GimpParamDef arguments[] = {
    { GIMP_PDB_INT32, "run-mode",
      "The run mode { RUN-INTERACTIVE (0), RUN-NONINTERACTIVE (1), "
      "RUN-WITH-LAST-VALS (2) }" },
    { GIMP_PDB_IMAGE, "image", "The image" },
    { GIMP_PDB_DRAWABLE, "drawable", (char *) procedure->drawable_help },
    { GIMP_PDB_STRING, "settings", "key=value pairs, split as a shell would" },
  };
  const GimpParamDef result = { GIMP_PDB_LAYER, "layer", "The new layer" };

  /* Indexed images too: a greyed-out entry would not say what to do. */
  gimp_install_procedure (procedure->name, procedure->blurb, procedure->help,
                          "The Depthwright authors", "GPL-3.0-or-later",
                          DW_VERSION, procedure->menu_label, "*", GIMP_PLUGIN,
                          G_N_ELEMENTS (arguments), procedure->effect ? 1 : 0,
                          arguments, procedure->effect ? &result : NULL);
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

/* A call from the menu ends after the drawable. */
static void
run (const char *name, int n_arguments, const GimpParam *arguments,
     int *n_values, GimpParam **values)
{
  /* libgimp sends these after this function has returned. */
  static GimpParam reply[2];
  static GError   *error;

  const DwCall call = { .procedure = name,
                        .mode = run_mode_of (arguments[0].data.d_int32),
                        .image = arguments[1].data.d_image,
                        .drawable = arguments[2].data.d_drawable,
                        .settings = n_arguments > 3 ? arguments[3].data.d_string
                                                    : NULL };
  int          layer = DW_NO_ITEM;

  start_libraries ();
  *values = reply;
  *n_values = 1;
  reply[0].type = GIMP_PDB_STATUS;

  if (dw_procedure_run (&call, &layer, &error))
    {
      reply[0].data.d_status = GIMP_PDB_SUCCESS;
      reply[1] = (GimpParam){ GIMP_PDB_LAYER, { .d_layer = layer } };
      *n_values += layer != DW_NO_ITEM;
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
