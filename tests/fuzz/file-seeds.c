/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Writes a fuzzer's seeds to the folders photo and exr of the working folder:
 * the tests' JPEG photos, and an EXR of each build that the tests read. */
#include <glib/gstdio.h>

#include "io/files.h"
#include "io/photo/photos.h"

#define FRAME .data = { 0, 0, 2, 2 }
#define LEVELS "C00.R C00.G C00.B C00.A C01.R C01.G C01.B C01.A"
#define VIEW "worldToCamera=0,0,1,0,0,1,0,0,1,0,0,0,-10,0,0,1 "

/* The first is the hash 60ad78ec. */
static const float    samples[64] = { 1e20f, 0.5f, -2, 0.375f, 1e-20f, 0.125f };
static const unsigned counts[] = { 2, 0, 1, 1 };

static const DwTestExr singles[] = {
  { "R G B A Z", samples, FRAME, .half = TRUE, .aces = TRUE,
    .attributes = "CameraFov=90 pixelAspectRatio=0.5" },
  { "Z a.Z", samples, FRAME, .tiled = TRUE, .attributes = "multiView=b,a" },
  { "R G B A Z", samples, FRAME, .part = "deep", .counts = counts },
  { "P.X P.Y P.Z N.X N.Y N.Z", samples, FRAME, .display = { -1, 0, 4, 3 },
    .attributes = VIEW "worldToNDC=0.4,1,1,1,0,-1,0,0,0.5,0,0,0,-5,0,0,0" },
  { "View.Depth.Z View.IndexOB.X", samples, FRAME,
    .attributes = "rs/camera/transform=1,0,0,0,0,0.8,-0.6,0,0,-0.6,-0.8,0,3,4,"
                  "5,1 unreal/camera/FinalImage/fov=+90" },
  { LEVELS, samples, FRAME,
    .attributes = "cryptomatte/k/name=C "
                  "cryptomatte/k/manifest={\"Van\":\"60ad78ec\"}" },
};

static const DwTestExr parts[] = {
  { "red green blue", samples, FRAME, .part = "rgba.left", .view = "left" },
  { "Z", samples, FRAME, .part = "depth_left", .view = "left", .tiled = TRUE },
  { "Z", samples, FRAME, .part = "depth_right", .view = "right" },
};

static const DwTestExr sidecar = {
  LEVELS, samples, FRAME,
  .attributes = "cryptomatte/k/name=C cryptomatte/k/manif_file=../names.json"
};

static void
write_photos (void)
{
  g_assert_no_errno (g_mkdir_with_parents ("photo", 0700));
  for (DwTestPhoto kind = 0; kind < DW_N_TEST_PHOTOS; kind++)
    {
      g_autoptr (GBytes) shown = dw_test_shown_jpeg ((int) kind + 1);
      g_autoptr (GBytes) file = dw_test_photo (kind, shown);
      g_autofree char   *name = g_strdup_printf ("photo/%u.jpg", kind);

      g_assert_true (g_file_set_contents (name, g_bytes_get_data (file, NULL),
                                          (gssize) g_bytes_get_size (file),
                                          NULL));
    }
}

static void
write_exrs (void)
{
  g_assert_no_errno (g_mkdir_with_parents ("exr", 0700));
  for (size_t i = 0; i < G_N_ELEMENTS (singles); i++)
    {
      g_autofree char *name = g_strdup_printf ("exr/%zu.exr", i);

      dw_test_write_exr (name, singles + i);
    }
  dw_test_write_exr_parts ("exr/parts.exr", parts, G_N_ELEMENTS (parts));
  dw_test_write_exr ("exr/sidecar.exr", &sidecar);
}

int
main (void)
{
  write_photos ();
  write_exrs ();
  return 0;
}
