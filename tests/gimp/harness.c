/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/harness.h"

int
dw_test_call (const char *name, int image, int drawable, const char *settings)
{
  int layer;

  if (dw_test_invoke (name,
                      (DwTestArguments){ image, drawable, NULL, settings },
                      &layer) != GIMP_PDB_SUCCESS)
    g_error ("%s '%s': %s", name, settings, gimp_get_pdb_error ());
  return layer;
}

void
dw_test_refuse (const char *name, int image, int drawable, const char *settings,
                const char *words)
{
  const DwTestArguments arguments = { image, drawable, NULL, settings };
  g_autofree char      *before = dw_test_layer_names (image);
  int                   made;

  gimp_image_clean_all (image);
  g_assert_cmpint (dw_test_invoke (name, arguments, &made), ==,
                   GIMP_PDB_EXECUTION_ERROR);
  dw_assert_contains (gimp_get_pdb_error (), words);
  dw_test_assert_layers (image, before);
  g_assert_false (gimp_image_is_dirty (image));
}

gboolean
dw_test_update_all (int image)
{
  int made;

  return dw_test_invoke ("update-all", (DwTestArguments){ image }, &made) ==
         GIMP_PDB_SUCCESS;
}

static void
append_names (GString *names, const int *layers, int count)
{
  for (int i = 0; i < count; i++)
    {
      g_autofree char *name = gimp_item_get_name (layers[i]);

      g_string_append_printf (names, "%s%s", i ? ", " : "", name);
      if (gimp_item_is_group (layers[i]))
        {
          int             n_children;
          g_autofree int *children =
              gimp_item_get_children (layers[i], &n_children);

          g_string_append (names, " [");
          append_names (names, children, n_children);
          g_string_append (names, "]");
        }
    }
}

char *
dw_test_layer_names (int image)
{
  GString        *names = g_string_new (NULL);
  int             count;
  g_autofree int *layers = gimp_image_get_layers (image, &count);

  append_names (names, layers, count);
  return g_string_free (names, FALSE);
}

void
dw_test_assert_layers (int image, const char *expected)
{
  g_autofree char *names = dw_test_layer_names (image);

  g_assert_cmpstr (names, ==, expected);
}

gpointer
dw_test_pixels (int drawable, const char *format)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);
  gpointer               pixels =
      g_malloc_n (gegl_buffer_get_pixel_count (buffer),
                  babl_format_get_bytes_per_pixel (babl_format (format)));

  gegl_buffer_get (buffer, NULL, 1.0, babl_format (format), pixels,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  return pixels;
}

float *
dw_test_alphas (int layer)
{
  const size_t count =
      (size_t) gimp_drawable_width (layer) * gimp_drawable_height (layer);
  float *numbers = dw_test_pixels (layer, "YA float");

  for (size_t i = 0; i < count; i++)
    numbers[i] = numbers[2 * i + 1];
  return numbers;
}

DwColor *
dw_test_canvas (int image)
{
  return dw_test_pixels (gimp_layer_new_from_visible (image, image, "Canvas"),
                         "RGBA float");
}

void
dw_test_fill (int drawable, GeglRectangle area, const char *format,
              gconstpointer pixel)
{
  GeglBuffer *buffer = gimp_drawable_get_buffer (drawable);

  gegl_buffer_set_color_from_pixel (buffer, &area, pixel, babl_format (format));
  g_object_unref (buffer);
  gimp_drawable_update (drawable, area.x, area.y, area.width, area.height);
}

char *
dw_test_parasite (int layer, const char *name)
{
  GimpParasite *parasite = gimp_item_get_parasite (layer, name);

  if (!parasite)
    return NULL;

  char *text = g_strndup (parasite->data, parasite->size);

  gimp_parasite_free (parasite);
  return text;
}

char *
dw_test_log (void)
{
  g_autofree char *path = gimp_personal_rc_file ("log");
  char            *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

void
dw_test_remember (const char *name, const char *text)
{
  GimpParasite *parasite = gimp_parasite_new (name, 0, strlen (text) + 1, text);

  g_assert_true (gimp_attach_parasite (parasite));
  gimp_parasite_free (parasite);
}

void
dw_test_run_suite (const char *suite)
{
  g_autofree char *line =
      g_strconcat ("tester ", g_getenv ("DW_TEST_OPTIONS"), NULL);
  g_auto (GStrv)    words = g_strsplit (g_strstrip (line), " ", -1);
  g_autofree char **copy =
      g_memdup2 (words, sizeof (char *) * (g_strv_length (words) + 1));
  char           **argv = copy;
  int              argc = (int) g_strv_length (words);
  g_autofree char *verdict = gimp_personal_rc_file ("passed");

  g_test_init (&argc, &argv, NULL);
  g_setenv ("GEGL_PATH", "", TRUE);
  gegl_init (NULL, NULL);

  if (g_str_equal (suite, "window"))
    dw_test_add_window ();
  else
    {
      dw_test_add_pixels ();
      dw_test_add_placing ();
      dw_test_add_tags ();
      dw_test_add_mattes ();
      dw_test_add_photo ();
      dw_test_add_errors ();
      dw_test_add_renders ();
      dw_test_add_products ();
      dw_test_add_stacking ();
      dw_test_add_chains ();
      dw_test_add_update ();
      dw_test_add_import ();
      dw_test_add_old_xcf ();
#if GIMP_MAJOR_VERSION >= 3
      dw_test_add_gimp_3 ();
#endif
    }

  if (g_test_run () == 0)
    g_file_set_contents (verdict, "", 0, NULL);

  /* GIMP 3 may close the pipe before the last flush, which then warns. */
  g_log_set_always_fatal (G_LOG_FATAL_MASK);
}
