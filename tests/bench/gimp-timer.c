/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A plug-in that times an outline run in GIMP, beside a run of itself that only
 * reads the same layers and writes one; and Update All with many results,
 * beside a few. It prints the four times, in seconds. */
#include "config.h"

#include <libgimp/gimp.h>

#define TIMER "depthwright-bench"
#define TRANSFER "depthwright-bench-transfer"
#define OUTLINE "plug-in-depthwright-outline"

#define RUNS 7

#define FEW_RESULTS 4
#define MANY_RESULTS 40
#define STACK_WIDTH 960
#define STACK_HEIGHT 540

static void
query (void)
{
  static const GimpParamDef arguments[] = {
    { GIMP_PDB_INT32, "run-mode", "The run mode" },
    { GIMP_PDB_IMAGE, "image", "The image" },
    { GIMP_PDB_DRAWABLE, "drawable", "The colour layer" },
    { GIMP_PDB_STRING, "settings", "Unused" },
  };
  static const GimpParamDef result = { GIMP_PDB_LAYER, "layer", "New layer" };

  gimp_install_procedure (TIMER, "Times the runs", "", "", "", "", NULL, NULL,
                          GIMP_PLUGIN, 1, 0, arguments, NULL);
  gimp_install_procedure (TRANSFER, "Only moves pixels", "", "", "", "", NULL,
                          NULL, GIMP_PLUGIN, G_N_ELEMENTS (arguments), 1,
                          arguments, &result);
}

/* Every layer keeps its own format, so that nothing is converted. */
static int
transfer (int image)
{
  static const char *const names[] = { "depth", "normal", "color.png" };
  const int                width = gimp_image_width (image),
            height = gimp_image_height (image);
  g_autofree float *pixels = g_new (float, (size_t) 4 * width * height);

  gegl_init (NULL, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (
          gimp_image_get_layer_by_name (image, names[i]));

      gegl_buffer_get (buffer, NULL, 1.0, NULL, pixels, GEGL_AUTO_ROWSTRIDE,
                       GEGL_ABYSS_NONE);
    }

  const int layer =
      gimp_layer_new (image, "copy", width, height, GIMP_RGBA_IMAGE, 100,
                      GIMP_LAYER_MODE_NORMAL);
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (layer);

  gegl_buffer_set (buffer, NULL, 0, NULL, pixels, GEGL_AUTO_ROWSTRIDE);
  gegl_buffer_flush (buffer);
  gimp_image_insert_layer (image, layer, 0, 0);
  return layer;
}

/* Returns the seconds. `made` may be NULL, or gets the new layer. A procedure
 * that takes fewer arguments ignores the rest. */
static double
time_call (const char *procedure, int image, int color, const char *settings,
           int *made)
{
  const gint64 start = g_get_monotonic_time ();
  int          count;
  GimpParam   *values = gimp_run_procedure (
        procedure, &count, GIMP_PDB_INT32, GIMP_RUN_NONINTERACTIVE,
        GIMP_PDB_IMAGE, image, GIMP_PDB_DRAWABLE, color, GIMP_PDB_STRING,
        settings, GIMP_PDB_END);
  const gint64 end = g_get_monotonic_time ();

  if (values[0].data.d_status != GIMP_PDB_SUCCESS)
    g_error ("%s: %s", procedure, gimp_get_pdb_error ());
  if (made)
    *made = values[1].data.d_layer;
  gimp_destroy_params (values, count);
  return (double) (end - start) / G_USEC_PER_SEC;
}

static double
time_layer (const char *procedure, int image, int color)
{
  int          layer;
  const double seconds = time_call (procedure, image, color, "width=2", &layer);

  gimp_image_remove_layer (image, layer);
  return seconds;
}

static double
time_updating (int source, int n_results)
{
  static const char *const procedures[FEW_RESULTS] = {
    OUTLINE, "plug-in-depthwright-fog", "plug-in-depthwright-scan",
    "plug-in-depthwright-ao"
  };
  const int image = gimp_image_duplicate (source);
  const int color = gimp_image_get_layer_by_name (image, "color.png");
  double    best = G_MAXDOUBLE;

  gimp_context_set_interpolation (GIMP_INTERPOLATION_NONE);
  gimp_image_scale (image, STACK_WIDTH, STACK_HEIGHT);
  for (int i = 0; i < n_results; i++)
    time_call (procedures[i % FEW_RESULTS], image, color, "", NULL);
  for (int run = 0; run < 2; run++)
    {
      const double seconds =
          time_call ("plug-in-depthwright-update-all", image, color, "", NULL);

      best = MIN (best, seconds);
    }
  gimp_image_delete (image);
  return best;
}

static void
add_pass (int image, const char *file, const char *name)
{
  const int layer = gimp_file_load_layer (GIMP_RUN_NONINTERACTIVE, image, file);

  gimp_image_insert_layer (image, layer, 0, 1);
  gimp_item_set_name (layer, name);
  gimp_item_set_visible (layer, FALSE);
}

static void
time_all (void)
{
  const int image =
      gimp_file_load (GIMP_RUN_NONINTERACTIVE, "color.png", "color.png");
  const int color = gimp_image_get_active_layer (image);
  double    ours = G_MAXDOUBLE, bare = G_MAXDOUBLE;

  gimp_image_undo_disable (image);
  gimp_image_convert_precision (image, GIMP_PRECISION_FLOAT_LINEAR);
  add_pass (image, "depth.exr", "depth");
  add_pass (image, "normal.png", "normal");

  for (int run = 0; run < RUNS; run++)
    {
      const double outline = time_layer (OUTLINE, image, color);
      const double moving = time_layer (TRANSFER, image, color);

      ours = MIN (ours, outline);
      bare = MIN (bare, moving);
    }

  const double few = time_updating (image, FEW_RESULTS);

  g_print ("times: %f %f %f %f\n", ours, bare,
           time_updating (image, MANY_RESULTS), few);
  gimp_image_delete (image);
}

static void
run (const char *name, int n_arguments, const GimpParam *arguments,
     int *n_values, GimpParam **values)
{
  static GimpParam results[] = {
    { GIMP_PDB_STATUS, { .d_status = GIMP_PDB_SUCCESS } }, { GIMP_PDB_LAYER }
  };
  const gboolean transfers = g_str_equal (name, TRANSFER);

  if (transfers)
    results[1].data.d_layer = transfer (arguments[1].data.d_image);
  else
    time_all ();
  *n_values = transfers ? 2 : 1;
  *values = results;
}

const GimpPlugInInfo PLUG_IN_INFO = { .query_proc = query, .run_proc = run };

MAIN ()
