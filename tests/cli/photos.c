/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo goes out as a photo: JPEG, and the colour's profile and EXIF. */
#include "config.h"

#include <stdio.h>

#include <jpeglib.h>
#include <lcms2.h>
#include <png.h>
#include <tiffio.h>

#include "cli/shell.h"
#include "io/files.h"
#include "io/photo/photos.h"
#include "support/support.h"

#define WIDE 32
#define HIGH 16
#define N_PIXELS (WIDE * HIGH)
#define GRID 17 /* nodes along each side of a profile's tables */

#define COPY "dw view --color "

typedef struct
{
  guint8      codes[N_PIXELS][4];
  GByteArray *profile, *exif;
  int         width, density, chroma_step;
} Photo;

static void
clear_photo (Photo *photo)
{
  g_clear_pointer (&photo->profile, g_byte_array_unref);
  g_clear_pointer (&photo->exif, g_byte_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Photo, clear_photo)

static GByteArray *
copy_bytes (const void *bytes, size_t size)
{
  return g_byte_array_append (g_byte_array_new (), bytes, size);
}

static GBytes *
save (cmsHPROFILE profile)
{
  cmsUInt32Number size;

  cmsSaveProfileToMem (profile, NULL, &size);

  void *bytes = g_malloc (size);

  cmsSaveProfileToMem (profile, bytes, &size);
  cmsCloseProfile (profile);
  return g_bytes_new_take (bytes, size);
}

/* P3's primaries, or grey. */
static cmsHPROFILE
make_profile (double gamma, gboolean is_grey)
{
  const cmsCIExyY       d65 = { 0.3127, 0.329, 1 };
  const cmsCIExyYTRIPLE p3 = { { 0.68, 0.32, 1 },
                               { 0.265, 0.69, 1 },
                               { 0.15, 0.06, 1 } };
  cmsToneCurve         *curve = cmsBuildGamma (NULL, gamma);
  cmsToneCurve         *curves[] = { curve, curve, curve };
  cmsHPROFILE profile = is_grey ? cmsCreateGrayProfile (cmsD50_xyY (), curve)
                                : cmsCreateRGBProfile (&d65, &p3, curves);

  cmsFreeToneCurve (curve);
  return profile;
}

static int
sample (const cmsUInt16Number in[], cmsUInt16Number out[], void *transform)
{
  cmsDoTransform (transform, in, out, 1);
  return TRUE;
}

static void
add_table (cmsHPROFILE profile, cmsTagSignature tag, cmsHTRANSFORM transform)
{
  cmsPipeline *steps = cmsPipelineAlloc (NULL, 3, 3);
  cmsStage    *table = cmsStageAllocCLut16bit (NULL, GRID, 3, 3, NULL);

  cmsStageSampleCLut16bit (table, sample, transform, 0);
  cmsPipelineInsertStage (steps, cmsAT_END,
                          cmsStageAllocToneCurves (NULL, 3, NULL));
  cmsPipelineInsertStage (steps, cmsAT_END, table);
  cmsPipelineInsertStage (steps, cmsAT_END,
                          cmsStageAllocToneCurves (NULL, 3, NULL));
  cmsWriteTag (profile, tag, steps);
  cmsPipelineFree (steps);
  cmsDeleteTransform (transform);
}

/* P3 as a table, with no way back: a scanner's kind of profile. */
static GBytes *
make_one_way_profile (void)
{
  cmsHPROFILE p3 = make_profile (2.2, FALSE), lab = cmsCreateLab4Profile (NULL);
  cmsHPROFILE profile = cmsCreateProfilePlaceholder (NULL);

  cmsSetProfileVersion (profile, 4.3);
  cmsSetDeviceClass (profile, cmsSigInputClass);
  cmsSetColorSpace (profile, cmsSigRgbData);
  cmsSetPCS (profile, cmsSigLabData);
  add_table (profile, cmsSigAToB0Tag,
             cmsCreateTransform (p3, TYPE_RGB_16, lab, TYPE_Lab_16,
                                 INTENT_RELATIVE_COLORIMETRIC,
                                 cmsFLAGS_NOOPTIMIZE));
  cmsCloseProfile (p3);
  cmsCloseProfile (lab);
  return save (profile);
}

/* Every code, beside the corners of the gamut. */
static const guint8 *
write_colors (const char *path, GBytes *profile, int channels)
{
  static guint8 codes[3 * N_PIXELS];

  for (int i = 0; i < N_PIXELS; i++)
    for (int c = 0; c < channels; c++)
      codes[channels * i + c] = c == 0 ? i / 2 : (i >> (c - 1) & 1) * 255;
  dw_test_write_png (path, (DwTestPng){ WIDE, HIGH, 8,
                                        channels == 1 ? PNG_COLOR_TYPE_GRAY
                                                      : PNG_COLOR_TYPE_RGB,
                                        codes, .profile = profile });
  return codes;
}

static Photo
read_tiff (const char *path)
{
  TIFF   *tiff = TIFFOpen (path, "r");
  Photo   photo = { 0 };
  guint32 size;
  void   *bytes;

  g_assert_cmpint (
      TIFFReadEncodedStrip (tiff, 0, photo.codes, sizeof photo.codes), ==,
      sizeof photo.codes);
  if (TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &size, &bytes))
    photo.profile = copy_bytes (bytes, size);
  TIFFClose (tiff);
  return photo;
}

static Photo
read_jpeg (const char *path)
{
  g_autoptr (GBytes)            file = dw_test_file_bytes (path);
  struct jpeg_error_mgr         handlers;
  struct jpeg_decompress_struct jpeg = { .err = jpeg_std_error (&handlers) };
  Photo                         photo = { 0 };
  JOCTET                       *icc;
  unsigned                      size;

  jpeg_create_decompress (&jpeg);
  jpeg_mem_src (&jpeg, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  jpeg_save_markers (&jpeg, JPEG_APP0 + 1, G_MAXUINT16);
  jpeg_save_markers (&jpeg, JPEG_APP0 + 2, G_MAXUINT16);
  jpeg_read_header (&jpeg, TRUE);
  if (jpeg_read_icc_profile (&jpeg, &icc, &size))
    photo.profile = g_byte_array_new_take (icc, size);
  if (jpeg.marker_list && jpeg.marker_list->marker == JPEG_APP0 + 1)
    photo.exif =
        copy_bytes (jpeg.marker_list->data, jpeg.marker_list->data_length);
  photo.width = (int) jpeg.image_width;
  photo.density = jpeg.density_unit == 1 ? jpeg.Y_density : 0;
  photo.chroma_step = jpeg.comp_info[0].h_samp_factor;

  jpeg.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress (&jpeg);
  for (size_t y = 0; y < jpeg.output_height; y++)
    jpeg_read_scanlines (&jpeg, &(JSAMPROW){ photo.codes[y * photo.width] }, 1);
  jpeg_destroy_decompress (&jpeg);
  return photo;
}

static void
assert_codes (const Photo *photo, const guint8 *codes, int channels, int slack)
{
  for (int i = 0; i < N_PIXELS; i++)
    for (int c = 0; c < 3; c++)
      g_assert_cmpint (
          ABS (photo->codes[i][c] - codes[channels * i + c % channels]), <=,
          slack);
}

static void
assert_profile (const Photo *photo, GBytes *icc)
{
  g_assert_nonnull (photo->profile);
  g_assert_cmpmem (photo->profile->data, photo->profile->len,
                   g_bytes_get_data (icc, NULL), g_bytes_get_size (icc));
}

static void
write_flat_depth (void)
{
  float depth[N_PIXELS];

  for (int i = 0; i < N_PIXELS; i++)
    depth[i] = 5;
  dw_test_write_exr ("z.exr",
                     &(DwTestExr){ "Z", depth, .data = { 0, 0, WIDE, HIGH } });
}

/* The steps leave the pixels alone, but for a white lamp that stands in for the
 * picture's own light. */
static void
test_wide_colors (void)
{
  g_autoptr (GBytes) icc = save (make_profile (2.2, FALSE));
  const guint8      *codes = write_colors ("p3.png", icc, 3);

  write_flat_depth ();
  dw_assert_succeeds (
      "dw fog start=6 end=9 + defocus focus=5 --color p3.png --depth z.exr "
      "--profile=keep -o kept.png && " COPY "kept.png -o a.tif && "
      "dw relight existing=0 light1-intensity=0 ambient=1 specular=0 --color "
      "p3.png "
      "--depth z.exr -o lit.tif && " COPY
      "p3.png --quality=100 -o a.JPEG && " COPY
      "p3.png -o plain.png && grep -q sRGB plain.png");

  g_auto (Photo) tiff = read_tiff ("a.tif");
  g_auto (Photo) lit = read_tiff ("lit.tif");
  g_auto (Photo) jpeg = read_jpeg ("a.JPEG");

  assert_profile (&tiff, icc);
  assert_codes (&tiff, codes, 3, 0);
  assert_profile (&jpeg, icc);
  assert_codes (&jpeg, codes, 3, 4);

  /* A red of 200 alone, which sRGB cannot show. */
  g_assert_cmpint (lit.codes[400][0], >, 100);
  g_assert_cmpint (lit.codes[400][1], ==, 0);
  g_assert_cmpint (lit.codes[400][2], ==, 0);
}

static void
test_other_profiles (void)
{
  g_autoptr (GBytes) grey = save (make_profile (1.8, TRUE));
  g_autoptr (GBytes) linear = save (make_profile (1.0, FALSE));
  g_autoptr (GBytes) one_way = make_one_way_profile ();

  write_colors ("linear.png", linear, 3);
  write_colors ("table.png", one_way, 3);

  const guint8 *codes = write_colors ("grey.png", grey, 1);

  dw_assert_succeeds (COPY
                      "grey.png -o grey.tif && " COPY
                      "linear.png -o a.tif 2>&1 | grep -q 'is linear' && " COPY
                      "table.png -o b.tif 2>&1 | grep -q 'is in sRGB'");

  g_auto (Photo) from_grey = read_tiff ("grey.tif");
  g_auto (Photo) from_linear = read_tiff ("a.tif");
  g_auto (Photo) from_table = read_tiff ("b.tif");

  assert_codes (&from_grey, codes, 1, 0);
  g_assert_cmpmem (from_grey.profile->data + 16, 4, "RGB ", 4);
  g_assert_null (from_linear.profile);
  g_assert_null (from_table.profile);
}

#if DW_HAS_GEXIV2
/* Fields of a big-endian directory. */
#define SHORT(tag, value) tag "\0\3\0\0\0\1\0" value "\0\0"
#define OFFSET(tag, place) tag "\0\4\0\0\0\1\0\0\0" place
#define WORD(tag, text) tag "\0\2\0\0\0\4" text "\0"

/* It lies on its side. */
static void
write_camera_jpeg (void)
{
  /* clang-format off */
  static const char start[] =
      "\xff\xd8\xff\xe1\0\x88" "Exif\0\0" "MM\0*\0\0\0\x08"
      "\0\3" WORD ("\1\x0f", "Cam") SHORT ("\1\x12", "\6")
      OFFSET ("\x87\x69", "\x32") "\0\0\0\x5c"
      "\0\3" SHORT ("\x88\x27", "\x64") SHORT ("\xa0\2", "\x20")
      SHORT ("\xa0\3", "\x10") "\0\0\0\0"
      "\0\2" OFFSET ("\2\1", "\x7a") OFFSET ("\2\2", "\6") "\0\0\0\0" "THUMB!";
  /* clang-format on */
  static const guint8 black[N_PIXELS];

  dw_test_write_jpeg ("camera.jpg", WIDE, HIGH, 1, black, 0, NULL);

  g_autoptr (GBytes)  bare = dw_test_file_bytes ("camera.jpg");
  g_autoptr (GString) file = g_string_new_len (start, sizeof start - 1);

  g_string_append_len (file, (const char *) g_bytes_get_data (bare, NULL) + 2,
                       (gssize) g_bytes_get_size (bare) - 2);
  g_assert_true (
      g_file_set_contents ("camera.jpg", file->str, (gssize) file->len, NULL));
}

#define HOLDS(array, text) holds (array, text, sizeof (text) - 1)

static gboolean
holds (const GByteArray *array, const char *bytes, size_t size)
{
  for (size_t at = 0; at + size <= array->len; at++)
    if (memcmp (array->data + at, bytes, size) == 0)
      return TRUE;
  return FALSE;
}

static void
test_exif (void)
{
  write_camera_jpeg ();
  dw_assert_succeeds (
      COPY "camera.jpg -o a.tif && " COPY "a.tif -o a.jpg && " COPY
           "camera.jpg -o b.jpg && " COPY "camera.jpg --no-exif -o bare.jpg");
  for (int i = 0; i < 2; i++)
    {
      g_auto (Photo) photo = read_jpeg (i ? "a.jpg" : "b.jpg");

      g_assert_cmpint (photo.width, ==, HIGH);
      g_assert_true (HOLDS (photo.exif, WORD ("\1\x0f", "Cam")));
      g_assert_true (HOLDS (photo.exif, SHORT ("\x88\x27", "\x64")));
      g_assert_true (HOLDS (photo.exif, SHORT ("\1\x12", "\1")));
      g_assert_true (HOLDS (photo.exif, OFFSET ("\xa0\2", "\x10")));
      g_assert_true (HOLDS (photo.exif, OFFSET ("\xa0\3", "\x20")));
      g_assert_false (HOLDS (photo.exif, "THUMB"));
    }

  g_auto (Photo) bare = read_jpeg ("bare.jpg");

  g_assert_null (bare.exif);
  dw_assert_fails ("prlimit --fsize=$(($(wc -c <a.tif) - 4)) \"$0\" view "
                   "--color camera.jpg -o out.tif",
                   "cannot be written");
}
#endif

static void
test_jpeg_rules (void)
{
  static const guint8 clear[2 * N_PIXELS];

  write_flat_depth ();
  dw_test_write_png (
      "c1.png", (DwTestPng){ WIDE, HIGH, 8, PNG_COLOR_TYPE_GRAY_ALPHA, clear });
  dw_assert_succeeds (COPY "c#.png --frames 1 dpi=240 -o s#.jpg 2>&1 | "
                           "grep -q 'laid on white' && " COPY
                           "c1.png --quality 80 -o small.jpg");

  g_auto (Photo) usual = read_jpeg ("s1.jpg");
  g_auto (Photo) small = read_jpeg ("small.jpg");

  g_assert_cmpint (usual.codes[0][0], ==, 255);
  g_assert_cmpint (usual.density, ==, 240);
  g_assert_cmpint (usual.chroma_step, ==, 1);
  g_assert_cmpint (small.chroma_step, ==, 2);

  dw_test_write_png ("long.png", (DwTestPng){ 656, 1, .rows = clear });
  dw_assert_fails (COPY "long.png --scale=99.9 -o out.jpg", "65500");
  dw_assert_fails ("dw decode --depth z.exr -o out.jpg", "is a pass");
  dw_assert_fails (COPY "c1.png --bits=16 -o out.jpg", "8 bits");
  dw_assert_fails (COPY "c1.png --quality=0 -o out.jpg", "1 to 100");
  dw_assert_fails (COPY "c1.png --quality=90 -o out.png", "is for JPEG");
}

#if DW_HAS_GEXIV2
static void
save_bytes (const char *path, GBytes *bytes)
{
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
}

static void
test_depth_inside (void)
{
  g_autoptr (GBytes) shown = dw_test_shown_jpeg (6);
  g_autoptr (GBytes) photo = dw_test_photo (DW_TEST_GDEPTH_INVERSE, shown);

  save_bytes ("shared.jpg", shown);
  save_bytes ("phone.jpg", photo);
  dw_assert_succeeds ("dw fog --passes phone.jpg -o passes.png && "
                      "dw fog --color phone.jpg -o color.png && "
                      "cmp passes.png color.png");
  dw_assert_fails ("dw fog --passes shared.jpg -o out.png", "sharing");
  dw_assert_fails ("dw fog --color shared.jpg -o out.png", "sharing");
}
#endif

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_func ("/photos/wide-colors", test_wide_colors);
  g_test_add_func ("/photos/other-profiles", test_other_profiles);
#if DW_HAS_GEXIV2
  g_test_add_func ("/photos/exif", test_exif);
  g_test_add_func ("/photos/depth-inside", test_depth_inside);
#endif
  g_test_add_func ("/photos/jpeg-rules", test_jpeg_rules);
  return dw_test_run_in_folder ();
}
