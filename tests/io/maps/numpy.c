/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/maps/maps.h"

#if DW_HAS_ARCHIVE
#include <archive.h>
#include <archive_entry.h>
#endif

#define ITEMS(text) text, sizeof (text) - 1

typedef struct
{
  const char *header;
  const void *items;
  size_t      size;
} Array;

static GString *
make_npy (int version, Array array)
{
  GString      *file = g_string_new ("\x93NUMPY");
  const guint32 length = GUINT32_TO_LE (strlen (array.header));

  g_string_append_c (file, (char) version);
  g_string_append_c (file, 0);
  g_string_append_len (file, (const char *) &length, version == 1 ? 2 : 4);
  g_string_append (file, array.header);
  return g_string_append_len (file, array.items, (gssize) array.size);
}

static void
write_npy (const char *path, int version, Array array)
{
  g_autoptr (GString) file = make_npy (version, array);

  g_assert_true (g_file_set_contents_full (path, file->str, (gssize) file->len,
                                           G_FILE_SET_CONTENTS_NONE, 0600,
                                           NULL));
}

/* Each is the rows (1, -2) and (3, 4). */
static void
test_numbers (void)
{
  static const Array arrays[] = {
    { "{'descr': '|i1', 'fortran_order': False, 'shape': (2, 2), }",
      ITEMS ("\1\xfe\3\4") },
    { "{'descr': '>i2', 'fortran_order': True, 'shape': (2L, 2L, 1L), }",
      ITEMS ("\0\1\0\3\xff\xfe\0\4") },
    { "{'shape': (1, 1, 2, 2), 'fortran_order': False, 'descr': '<f2'}",
      ITEMS ("\0\x3c\0\xc0\0\x42\0\x44") },
    { "{'descr': '>f4', 'fortran_order': False, 'shape': (1, 2, 2), }",
      ITEMS ("\x3f\x80\0\0\xc0\0\0\0\x40\x40\0\0\x40\x80\0\0") },
    { "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 2), }",
      ITEMS ("\0\0\0\0\0\0\xf0\x3f\0\0\0\0\0\0\0\xc0"
             "\0\0\0\0\0\0\x08\x40\0\0\0\0\0\0\x10\x40") },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (arrays); i++)
    {
      write_npy ("a.npy", (int) i % 3 + 1, arrays[i]);

      g_autoptr (DwPass) pass = dw_test_read_file ("a.npy", DW_ROLE_DEPTH);

      g_assert_cmpint (pass->width, ==, 2);
      dw_assert_samples (pass, 0, 1, -2, 3, 4);
    }

  write_npy (
      "a.npy", 1,
      (Array){ "{'descr': '|i1', 'fortran_order': False, 'shape': (3, 1, 2)}",
               ITEMS ("\1\2\3\4\5\6") });
  write_npy (
      "b.npy", 1,
      (Array){ "{'descr': '|b1', 'fortran_order': False, 'shape': (1, 2)}",
               ITEMS ("\1\0") });

  g_autoptr (DwPass) planes = dw_test_read_file ("a.npy", DW_ROLE_NORMAL);
  g_autoptr (DwPass) mask = dw_test_read_file ("b.npy", DW_ROLE_MATTE);

  dw_assert_samples (planes, 0, 1, 3, 5, 2, 4, 6);
  dw_assert_samples (mask, 0, 1, 0);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "{'descr': '|O', 'fortran_order': False, 'shape': ()}", "pickled" },
    { "{'descr': '<c8', 'fortran_order': False, 'shape': ()}",
      "plain numbers" },
    { "{'descr': '<f4', 'fortran_order': False, 'shape': (9, 9)}", "too soon" },
    { "{'descr': '<f4', 'fortran_order': False, 'shape': (5, 6, 7)}", "5×6×7" },
    { "{'descr': '<f4', 'fortran_order': False, 'shape': (0, 6)}", "0×6" },
    { "{'descr': '<f4', 'fortran_order': False, 'shape': (99999, 99999)}",
      "too large" },
    { "{'descr': '<f4', 'fortran_order': False, 'shape': (2, ", "header" },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      write_npy ("bad.npy", 1, (Array){ cases[i][0], ITEMS ("1234") });
      dw_assert_refused ("bad.npy", DW_ROLE_DEPTH, cases[i][1]);
    }
}

/* A floor and a wall, in numbers that might all be metres but for the signed.
 */
static void
test_direction (void)
{
  for (int kind = 0; kind < 4; kind++)
    {
      float numbers[32 * 32];

      for (int i = 0; i < 32 * 32; i++)
        {
          const int   row = i / 32;
          const float disparity = (float) MAX (row, 8) / 8;
          const float kinds[] = { 4 / disparity, disparity, disparity - 2,
                                  (1 / disparity - 0.25f) * 1.3f };

          numbers[i] = kinds[kind];
        }
      write_npy ("a.npy", 1,
                 (Array){ G_BYTE_ORDER == G_BIG_ENDIAN
                              ? "{'descr': '>f4', 'fortran_order': False, "
                                "'shape': (32, 32)}"
                              : "{'descr': '<f4', 'fortran_order': False, "
                                "'shape': (32, 32)}",
                          numbers, sizeof numbers });

      g_auto (DwTestPasses) passes = { { [DW_ROLE_DEPTH] = dw_test_read_file (
                                             "a.npy", DW_ROLE_DEPTH) } };
      g_autoptr (DwScene)   scene = dw_test_load (&passes, "", NULL);

      g_assert_cmpfloat (scene->depth[1000], <, scene->depth[400]);
      if (kind == 0)
        g_assert_cmpfloat_with_epsilon (scene->depth[520], 2.0, 1e-5);
    }
}

#if DW_HAS_ARCHIVE
static void
write_npz (const char *options)
{
  static const char map[] =
      "{'descr': '|i1', 'fortran_order': False, 'shape': (1, 5)}";
  static const struct
  {
    const char *name;
    Array       array;
  } entries[] = {
    { "meta.npy",
      { "{'descr': '|O', 'fortran_order': False, 'shape': ()}", ITEMS ("?") } },
    { "focallength_px.npy",
      { "{'descr': '>f2', 'fortran_order': False, 'shape': ()}",
        ITEMS ("\x38\0") } },
    { "mask.npy", { map, ITEMS ("\1\1\1\1\0") } },
    { "depth_conf.npy", { map, ITEMS ("\7\7\7\7\7") } },
    { "depth.npy", { map, ITEMS ("\1\2\3\4\5") } },
  };
  struct archive *zip = archive_write_new ();

  archive_write_set_format_zip (zip);
  g_assert_cmpint (archive_write_set_options (zip, options), ==, ARCHIVE_OK);
  archive_write_open_filename (zip, "a.npz");
  for (size_t i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      g_autoptr (GString)   file = make_npy (1, entries[i].array);
      struct archive_entry *entry = archive_entry_new ();

      archive_entry_set_pathname (entry, entries[i].name);
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_entry_set_size (entry, (la_int64_t) file->len);
      archive_write_header (zip, entry);
      archive_write_data (zip, file->str, file->len);
      archive_entry_free (entry);
    }
  archive_write_free (zip);
}

static void
test_archive (void)
{
  for (int is_stored = 0; is_stored < 2; is_stored++)
    {
      write_npz (is_stored ? "zip64,compression=store"
                           : "zip64,compression=deflate");

      g_autoptr (DwPass) depth = dw_test_read_file ("a.npz", DW_ROLE_DEPTH);
      g_autoptr (DwPass) named = dw_test_try_file (
          "a.npz", DW_ROLE_DEPTH, "depth-layer=depth_conf", NULL);

      dw_assert_samples (depth, 0, 1, 2, 3, 4, 5);
      dw_assert_samples (named, 0, 7, 7, 7, 7, 7);
      g_assert_cmpstr (dw_settings_get (depth->tag, "fov"), ==, "90");
      dw_assert_refused ("a.npz", DW_ROLE_MATTE, "mask (Y)");
    }

  g_assert_true (g_file_set_contents ("cut.npz", "PK\3\4\1", -1, NULL));
  dw_assert_refused ("cut.npz", DW_ROLE_DEPTH, "cut off");
}
#else
static void
test_archive (void)
{
  g_assert_true (g_file_set_contents ("a.npz", "PK\3\4", -1, NULL));
  dw_assert_refused ("a.npz", DW_ROLE_DEPTH, "libarchive");
}
#endif

void
dw_test_add_numpy (void)
{
  g_test_add_func ("/numpy/numbers", test_numbers);
  g_test_add_func ("/numpy/refusals", test_refusals);
  g_test_add_func ("/numpy/direction", test_direction);
  g_test_add_func ("/numpy/archive", test_archive);
}
