/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/photo/photos.h"

#include <glib/gstdio.h>
#include <png.h>
#include <string.h>

#include "io/files.h"

#define MAP_WIDTH 48
#define MAP_HEIGHT 32

#define PACKET                                                      \
  "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF "                   \
  "xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"        \
  "<rdf:Description rdf:about='' %s>%s</rdf:Description></rdf:RDF>" \
  "</x:xmpmeta>"
#define GOOGLE "http://ns.google.com/photos/"
#define GUID "0123456789ABCDEF0123456789ABCDEF"
#define HAS_EXTENSION                              \
  "xmlns:xmpNote='http://ns.adobe.com/xmp/note/' " \
  "xmpNote:HasExtendedXMP='" GUID "' "

static guint8 *
draw_mark (int width, int height, int channels, int ground, int mark)
{
  guint8 *samples = g_malloc ((size_t) width * height * channels);

  for (int i = 0; i < width * height * channels; i++)
    samples[i] =
        i / channels % width < width / 3 && i / channels / width < height / 4
            ? mark
            : ground;
  return samples;
}

static GBytes *
take_scratch_file (void)
{
  GBytes *bytes = dw_test_file_bytes ("part");

  g_assert_no_errno (g_remove ("part"));
  return bytes;
}

GBytes *
dw_test_marked_jpeg (int width, int height, int channels, int ground, int mark,
                     int orientation)
{
  g_autofree guint8 *samples =
      draw_mark (width, height, channels, ground, mark);

  dw_test_write_jpeg ("part", width, height, channels, samples, orientation,
                      NULL);
  return take_scratch_file ();
}

GBytes *
dw_test_shown_jpeg (int orientation)
{
  return dw_test_marked_jpeg (2 * MAP_WIDTH, 2 * MAP_HEIGHT, 3, 64,
                              DW_TEST_SHOWN_MARK, orientation);
}

static GBytes *
unblurred_jpeg (void)
{
  return dw_test_marked_jpeg (2 * MAP_WIDTH, 2 * MAP_HEIGHT, 3, 64,
                              DW_TEST_UNBLURRED_MARK, 0);
}

static GBytes *
map_jpeg (int ground, int mark)
{
  return dw_test_marked_jpeg (MAP_WIDTH, MAP_HEIGHT, 1, ground, mark, 0);
}

static GBytes *
map_png (void)
{
  g_autofree guint8 *samples = draw_mark (MAP_WIDTH, MAP_HEIGHT, 3, 255, 0);

  dw_test_write_png ("part", (DwTestPng){ MAP_WIDTH, MAP_HEIGHT,
                                          .type = PNG_COLOR_TYPE_RGB,
                                          .rows = samples });
  return take_scratch_file ();
}

static void
add_number (GString *file, guint32 number, int size)
{
  while (size-- > 0)
    g_string_append_c (file, (char) (number >> 8 * size));
}

static void
add_bytes (GString *file, GBytes *bytes, size_t from)
{
  g_string_append_len (file,
                       (const char *) g_bytes_get_data (bytes, NULL) + from,
                       (gssize) (g_bytes_get_size (bytes) - from));
}

/* `length` is that of what will follow the label. */
static void
start_segment (GString *file, int marker, const char *label, size_t length)
{
  add_number (file, marker, 2);
  add_number (file, 2 + strlen (label) + 1 + length, 2);
  g_string_append_len (file, label, (gssize) strlen (label) + 1);
}

/* The rest of the stream is to follow, from its third byte on. */
static void
start_stream (GString *file, const char *attributes, const char *elements)
{
  g_autofree char *packet = g_strdup_printf (PACKET, attributes, elements);

  add_number (file, 0xffd8, 2);
  start_segment (file, 0xffe1, "http://ns.adobe.com/xap/1.0/", strlen (packet));
  g_string_append (file, packet);
}

/* In two pieces, the second first. */
static void
add_extension (GString *file, const char *attributes, const char *elements)
{
  g_autofree char *packet = g_strdup_printf (PACKET, attributes, elements);
  const size_t     ends[] = { 0, strlen (packet) / 2, strlen (packet) };

  for (int i = 1; i >= 0; i--)
    {
      start_segment (file, 0xffe1, "http://ns.adobe.com/xmp/extension/",
                     strlen (GUID) + 8 + ends[i + 1] - ends[i]);
      g_string_append (file, GUID);
      add_number (file, ends[2], 4);
      add_number (file, ends[i], 4);
      g_string_append_len (file, packet + ends[i],
                           (gssize) (ends[i + 1] - ends[i]));
    }
}

static void
add_auxiliary (GString *file, const char *type, const char *elements,
               int ground, int mark)
{
  g_autoptr (GBytes) map = map_jpeg (ground, mark);
  g_autofree char   *attributes =
      g_strdup_printf ("xmlns:apdi='http://ns.apple.com/pixeldatainfo/1.0/' "
                       "xmlns:d='http://ns.apple.com/depthData/1.0/' "
                       "apdi:AuxiliaryImageType='%s'",
                       type);

  start_stream (file, attributes, elements);
  add_bytes (file, map, 2);
}

#define SUBTYPE(name) \
  "<apdi:AuxiliaryImageSubType>" name "</apdi:AuxiliaryImageSubType>"
#define RANGE(low, high)                                                    \
  "<apdi:FloatMinValue>" low "</apdi:FloatMinValue>"                        \
  "<apdi:FloatMaxValue>" high "</apdi:FloatMaxValue>"                       \
  "<apdi:IntMinValue>0</apdi:IntMinValue>"                                  \
  "<apdi:IntMaxValue>255</apdi:IntMaxValue>"                                \
  "<d:IntrinsicMatrix><rdf:Seq><rdf:li>1500</rdf:li><rdf:li>0.0</rdf:li>"   \
  "</rdf:Seq></d:IntrinsicMatrix>"                                          \
  "<d:IntrinsicMatrixReferenceWidth>3000</d:IntrinsicMatrixReferenceWidth>" \
  "<d:IntrinsicMatrixReferenceHeight>2000</d:IntrinsicMatrixReferenceHeight>"

/* The MPF segment has no table, as if an editor had spoilt it. */
static void
write_apple (GString *file, GBytes *shown, gboolean is_disparity)
{
  add_number (file, 0xffd8, 2);
  start_segment (file, 0xffe2, "MPF", 0);
  add_bytes (file, shown, 2);
  add_number (file, 0, 3);

  if (!is_disparity)
    {
      add_auxiliary (file, "depth", RANGE ("0.5", "4"), 255, 0);
      add_auxiliary (file, "depth", SUBTYPE ("portraiteffectsmatte"), 0, 0);
      return;
    }
  add_auxiliary (file, "urn:com:apple:photo:2020:aux:hdrgainmap", "", 255, 255);
  add_auxiliary (file, "depth", SUBTYPE ("semanticskinmatte"), 255, 255);
  add_auxiliary (file, "depth", SUBTYPE ("portraiteffectsmatte"), 0, 255);
  add_auxiliary (file, "urn:com:apple:photo:2019:aux:semantichairmatte", "", 51,
                 153);
  add_auxiliary (file, "disparity", RANGE ("0.25", "2"), 0, 255);
}

static char *
encode (GBytes *bytes)
{
  return g_base64_encode (g_bytes_get_data (bytes, NULL),
                          g_bytes_get_size (bytes));
}

#define GDEPTH "xmlns:GDepth='" GOOGLE "1.0/depthmap/' "

static void
write_gdepth (GString *file, GBytes *shown, gboolean is_inverse)
{
  g_autoptr (GBytes) map = is_inverse ? map_png () : map_jpeg (255, 0);
  g_autoptr (GBytes) unblurred = unblurred_jpeg ();
  g_autofree char   *map_text = encode (map);
  g_autofree char   *unblurred_text = encode (unblurred);
  g_autofree char   *elements =
      g_strdup_printf ("<GDepth:Data>%s</GDepth:Data>", map_text);
  g_autofree char *attributes = g_strdup_printf (
      GDEPTH "xmlns:GImage='" GOOGLE "1.0/image/' GImage:Data='%s'",
      g_strchomp (g_strdelimit (unblurred_text, "=", ' ')));

  if (is_inverse)
    {
      start_stream (file,
                    HAS_EXTENSION GDEPTH
                    "GDepth:Format='RangeInverse' GDepth:Near='0.5' "
                    "GDepth:Far='4' xmlns:GFocus='" GOOGLE "1.0/focus/' "
                    "GFocus:FocalDistance='0.75'",
                    "");
      add_extension (file, attributes, elements);
    }
  else
    start_stream (
        file,
        GDEPTH "GDepth:Format='RangeLinear' GDepth:Near='0.5' GDepth:Far='4'",
        elements);
  add_bytes (file, shown, 2);
}

#define DD(prefix, name) "xmlns:" prefix "='" GOOGLE "dd/1.0/" name "/' "
#define ITEM(length, uri)                                               \
  "<rdf:li><Container:Item Item:Mime='image/jpeg' Item:Length='" length \
  "' Item:DataURI='" uri "'/></rdf:li>"

/* The focal table is (0.5, 0), (1.5, 0) and (4, 8). */
#define DEVICE                                                                 \
  "<Device:Container "                                                         \
  "rdf:parseType='Resource'><Container:Directory><rdf:Seq>" ITEM (             \
      "0", "primary_image") ITEM ("%zu", "android/original_image")             \
      ITEM ("%zu", "android/depthmap") ITEM (                                  \
          "%zu",                                                               \
          "android/confidencemap") "</rdf:Seq></Container:Directory></"        \
                                   "Device:Container>"                         \
                                   "<Device:Cameras><rdf:Seq><rdf:li><Device:" \
                                   "Camera Camera:Trait='Physical'>"           \
                                   "<Camera:Image "                            \
                                   "Image:ItemSemantic='Original' "            \
                                   "Image:ItemURI='android/original_image'/>"  \
                                   "<Camera:DepthMap DepthMap:Format='%s' "    \
                                   "DepthMap:Units='Diopters' "                \
                                   "DepthMap:Near='0.5' DepthMap:Far='4' "     \
                                   "DepthMap:DepthURI='android/depthmap' "     \
                                   "DepthMap:FocalTable='AAAAPwAAAAAAAMA/"     \
                                   "AAAAAAAAgEAAAABB'/>"                       \
                                   "<Camera:ImagingModel "                     \
                                   "ImagingModel:FocalLengthX='%s' "           \
                                   "ImagingModel:ImageWidth='3000' "           \
                                   "ImagingModel:ImageHeight='2000'/>"         \
                                   "</Device:Camera></rdf:li></rdf:Seq></"     \
                                   "Device:Cameras>"

/* As on a Pixel, the other container's namespace has the same prefix. */
static void
write_dynamic_depth (GString *file, GBytes *shown, gboolean has_motion)
{
  g_autoptr (GBytes) unblurred = unblurred_jpeg ();
  g_autoptr (GBytes) map = map_jpeg (255, 0);
  g_autoptr (GBytes) white = map_jpeg (255, 255);
  g_autofree char   *elements = g_strdup_printf (
        DEVICE, g_bytes_get_size (unblurred), g_bytes_get_size (map),
        g_bytes_get_size (white), has_motion ? "RangeLinear" : "RangeInverse",
      has_motion ? "1500" : "0.5");

  start_stream (
      file,
      HAS_EXTENSION "xmlns:Container='" GOOGLE "1.0/container/' "
                    "xmlns:Item='" GOOGLE "1.0/container/item/'",
      has_motion
          ? "<Container:Directory><rdf:Seq><rdf:li rdf:parseType='Resource'>"
            "<Container:Item Item:Semantic='GainMap' Item:Length='9'/>"
            "</rdf:li></rdf:Seq></Container:Directory>"
          : "");
  add_extension (file,
                 DD ("Device", "device") DD ("Container", "container")
                     DD ("Item", "item") DD ("Camera", "camera")
                         DD ("Image", "image") DD ("DepthMap", "depthmap")
                             DD ("ImagingModel", "imagingmodel"),
                 elements);
  add_bytes (file, shown, 2);
  if (has_motion)
    add_bytes (file, white, 0);
  add_bytes (file, unblurred, 0);
  add_bytes (file, map, 0);
  add_bytes (file, white, 0);
  if (has_motion)
    g_string_append (file, "....ftypmp42\xff\xd8\xff and no picture");
}

GBytes *
dw_test_photo (DwTestPhoto kind, GBytes *shown)
{
  GString *file = g_string_new (NULL);

  if (kind <= DW_TEST_APPLE_DEPTH)
    write_apple (file, shown, kind == DW_TEST_APPLE_DISPARITY);
  else if (kind <= DW_TEST_GDEPTH_LINEAR)
    write_gdepth (file, shown, kind == DW_TEST_GDEPTH_INVERSE);
  else
    write_dynamic_depth (file, shown, kind == DW_TEST_DYNAMIC_DEPTH_MOTION);
  return g_string_free_to_bytes (file);
}
