/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <unistd.h>

#include "io/contents.h"
#include "io/exr/openexr.h"
#include "io/reading.h"

#define SIDE 24

/* Enough for any format's signature. */
#define SHORTEST 4

/* Stops `spare` bytes short, for a closing marker that holds no pixels. */
static void
check_every_cut (const char *path, size_t spare)
{
  g_autoptr (GBytes) whole = dw_test_file_bytes (path);
  g_autoptr (DwPass) pass = dw_test_read_file (path, DW_ROLE_DEPTH);

  g_assert_cmpint (pass->width, ==, SIDE);
  for (size_t size = g_bytes_get_size (whole) - spare - 1; size >= SHORTEST;
       size--)
    {
      g_assert_no_errno (truncate (path, size));
      dw_assert_refused (path, DW_ROLE_DEPTH, "cut off");
    }
}

static void
test_cut_off (void)
{
  guint8 codes[SIDE * SIDE];
  float  numbers[SIDE * SIDE];

  for (int i = 0; i < SIDE * SIDE; i++)
    {
      codes[i] = i * i / 7;
      numbers[i] = codes[i];
    }

  dw_test_write_png ("cut.png", (DwTestPng){ SIDE, SIDE, .rows = codes });
  check_every_cut ("cut.png", 0);
  dw_test_write_jpeg ("cut.jpg", SIDE, SIDE, 1, codes, 1, NULL);
  check_every_cut ("cut.jpg", 2);
  dw_test_write_exr (
      "cut.exr", &(DwTestExr){ "Z", numbers, .data = { 0, 0, SIDE, SIDE } });
  check_every_cut ("cut.exr", 0);

  unsigned counts[SIDE * SIDE] = { [7] = 2, [SIDE * SIDE - 1] = 3 };

  dw_test_write_exr ("deep.exr",
                     &(DwTestExr){ "Z", numbers, .data = { 0, 0, SIDE, SIDE },
                                   .compression = 2, .part = "deep",
                                   .counts = counts });
  check_every_cut ("deep.exr", 0);
}

static void
test_not_a_picture (void)
{
  g_assert_true (g_file_set_contents ("empty.png", "", -1, NULL));
  g_assert_true (g_file_set_contents ("page.png", "<html>", -1, NULL));

  dw_assert_refused ("empty.png", DW_ROLE_COLOR, "is empty");
  dw_assert_refused ("page.png", DW_ROLE_COLOR, "is not a PNG");
  dw_assert_refused ("absent.png", DW_ROLE_COLOR, "No such file");
  dw_assert_refused (".", DW_ROLE_COLOR, "folder");
}

static void
test_too_wide (void)
{
  g_autofree guint8 *row = g_malloc0 (70000);

  dw_test_write_png ("wide.png", (DwTestPng){ 70000, 1, .rows = row });
  dw_assert_refused ("wide.png", DW_ROLE_DEPTH, "70000×1");
}

/* Overwrites the number that comes `skip` bytes after `marker`. */
static void
patch_exr (const char *marker, size_t skip, gint32 number)
{
  g_autofree char *bytes = NULL;
  const gint32     stored = GINT32_TO_LE (number);
  gsize            size, at = 0;

  g_assert_true (g_file_get_contents ("file.exr", &bytes, &size, NULL));
  while (strcmp (bytes + at, marker) != 0)
    at++;
  memcpy (bytes + at + strlen (marker) + 1 + skip, &stored, sizeof stored);
  g_assert_true (g_file_set_contents ("file.exr", bytes, size, NULL));
}

static void
test_absurd_exr_header (void)
{
  static const float ramp[5000];

  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "Z", ramp, .data = { 0, 0, 1, 5000 },
                                   .attributes = "owner=me" });
  patch_exr ("dataWindow", sizeof "box2i" + 3 * sizeof (gint32), 59999);
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "60000×5000");
  patch_exr ("owner", sizeof "string", 2000000000);
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "it ends too early");

  /* The library would read on from the box's true end. */
  patch_exr ("dataWindow", sizeof "box2i", 40);
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "makes no sense");
}

/* The code is one byte, and the next attribute's name starts with “dat”. */
static void
write_compression (guint8 code)
{
  static const float depth = 1;

  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "Z", &depth, .data = { 0, 0, 1, 1 } });
  patch_exr ("compression", sizeof "compression" + sizeof (gint32),
             code | 'd' << 8 | 'a' << 16 | 't' << 24);
}

static void
test_unknown_compression (void)
{
  static const guint8 htj2k[] = { 10, 11 };

  write_compression (99);
  dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "number 99");

  for (size_t i = 0; i < G_N_ELEMENTS (htj2k); i++)
    {
      write_compression (htj2k[i]);

      /* A block that would not shrink is stored as it is, in any compression.
       */
      if (dw_exr_has_compression (htj2k[i]))
        {
          g_autoptr (DwPass) pass =
              dw_test_read_file ("file.exr", DW_ROLE_DEPTH);

          dw_assert_samples (pass, 0, 1);
          continue;
        }
      dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "HTJ2K");
      dw_assert_refused ("file.exr", DW_ROLE_DEPTH, "ZIP");
    }
}

/* An EXR's pixels are read after its header. */
static void
test_shrinking_exr (void)
{
  static const float depth[200 * 200];
  g_autoptr (GError) error = NULL;

  dw_test_write_exr ("file.exr",
                     &(DwTestExr){ "Z", depth, .data = { 0, 0, 200, 200 } });

  g_autoptr (DwContents) contents =
      dw_contents_open ("file.exr", NULL, NULL, NULL);

  g_assert_no_errno (truncate ("file.exr", 1000));
  g_assert_null (dw_contents_read (contents, DW_ROLE_DEPTH, NULL, &error));
  dw_assert_error (error, DW_ERROR_FILE, "cut off");
}

#define PGM_HEADER "P5 1000 1000 255\n"
#define PGM_SIZE (sizeof PGM_HEADER - 1 + 1000000)

/* As a renderer does that writes its file again and again. */
static gpointer
shrink_and_grow (gpointer is_over)
{
  while (!g_atomic_int_get ((int *) is_over))
    {
      g_assert_no_errno (truncate ("file.pgm", sizeof PGM_HEADER));
      g_assert_no_errno (truncate ("file.pgm", PGM_SIZE));
      g_usleep (100);
    }
  return NULL;
}

/* A file that was mapped would end this with SIGBUS. */
static void
test_shrinking_picture (void)
{
  int is_over = FALSE;

  g_assert_true (g_file_set_contents ("file.pgm", PGM_HEADER, -1, NULL));

  GThread *writer = g_thread_new ("writer", shrink_and_grow, &is_over);

  for (int i = 0; i < 20; i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DwPass) pass =
          dw_test_try_file ("file.pgm", DW_ROLE_DEPTH, "", &error);

      if (pass)
        g_assert_cmpint (pass->height, ==, 1000);
      else
        dw_assert_error (error, DW_ERROR_FILE, "file.pgm");
    }
  g_atomic_int_set (&is_over, TRUE);
  g_thread_join (writer);
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/bad-files/cut-off", test_cut_off);
  g_test_add_func ("/bad-files/not-a-picture", test_not_a_picture);
  g_test_add_func ("/bad-files/too-wide", test_too_wide);
  g_test_add_func ("/bad-files/absurd-exr-header", test_absurd_exr_header);
  g_test_add_func ("/bad-files/unknown-compression", test_unknown_compression);
  g_test_add_func ("/bad-files/shrinking-exr", test_shrinking_exr);
  g_test_add_func ("/bad-files/shrinking-picture", test_shrinking_picture);
  return dw_test_run_in_folder ();
}
