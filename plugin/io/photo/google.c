/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Google's two formats: GDepth ("Depthmap Metadata", of Lens Blur and the first
 * Pixels), which holds its pictures in XMP, and Dynamic Depth 1.0, which lists
 * files that follow the JPEG. */
#include "config.h"

#include "io/photo/makers.h"

#include <math.h>
#include <string.h>

#include "io/photo/segments.h"

#define MAX_CAMERAS 8
#define MAX_ITEMS 64

/* The format gives a focal length as a share of the longer side, and Pixels
 * give it in pixels. No lens has a share above this. */
#define MOST_FOCAL_SHARE 20.0

static GBytes *
decode_base64 (DwXmp *xmp, const char *parent, const char *field)
{
  /* Google leaves the padding out, and GLib would drop the last bytes. */
  g_autofree char *text =
      g_strconcat (dw_xmp_text (xmp, parent, field), "==", NULL);
  size_t  size;
  guint8 *bytes = g_base64_decode (text, &size);

  return g_bytes_new_take (bytes, size);
}

/* In both formats black is Near and white is Far. They are distances even where
 * the Units are "Diopters", as a Pixel's focal table shows. */
static void
add_depth (DwPhoto *photo, DwXmp *xmp, const char *map, GBytes *bytes)
{
  const gboolean is_inverse = dw_xmp_is (xmp, map, "Format", "RangeInverse");
  const double   near = dw_xmp_number (xmp, map, "Near");
  const double   far = dw_xmp_number (xmp, map, "Far");

  if (!(is_inverse || dw_xmp_is (xmp, map, "Format", "RangeLinear")) ||
      !(far > near && (is_inverse ? near > 0.0 : near >= 0.0)) ||
      !dw_photo_embed (photo, DW_PART_DEPTH, bytes))
    dw_photo_lose_damaged_depth (photo);
  else
    photo->range =
        (DwMapRange){ is_inverse, is_inverse ? 1.0 / near : near,
                      is_inverse ? 1.0 / far : far,
                      dw_xmp_is (xmp, map, "MeasureType", "OpticRay") };
}

void
dw_gdepth_list (DwPhoto *photo, DwXmp *xmp)
{
  g_autoptr (GBytes) depth = decode_base64 (xmp, "GDepth", "Data");
  g_autoptr (GBytes) unblurred = decode_base64 (xmp, "GImage", "Data");

  add_depth (photo, xmp, "GDepth", depth);
  photo->range.is_raw = unblurred != NULL; /* as Lens Blur writes it */
  dw_photo_embed (photo, DW_PART_UNBLURRED, unblurred);
  photo->focus = dw_xmp_number (xmp, "GFocus", "FocalDistance");
}

/* A listed file's place, counted from the end of the main picture. */
typedef struct
{
  double offset, length;
} Item;

/* `total` is the length of them all. Items of no length share the one before.
 */
static Item
find_item (DwXmp *xmp, const char *uri, double *total)
{
  Item found = { 0 }, item = { 0 };

  *total = 0.0;
  for (int i = 1; i <= MAX_ITEMS; i++)
    {
      g_autofree char *path =
          g_strdup_printf ("Device/Container/Directory[%d]", i);
      const double length = i > 1 ? dw_xmp_number (xmp, path, "Length") : 0.0;

      if (length > 0.0)
        item = (Item){ *total, length };
      if (*uri && g_str_equal (dw_xmp_text (xmp, path, "DataURI"), uri))
        found = item;
      *total += length + dw_xmp_number (xmp, path, "Padding");
    }
  return found;
}

/* NULL unless a whole picture lies there. */
static GBytes *
cut_item (GBytes *file, double origin, Item item)
{
  const double start = origin + item.offset;

  if (!(start > 0.0 && item.length >= 1.0 &&
        start + item.length <= (double) g_bytes_get_size (file)))
    return NULL;

  g_autoptr (GBytes) bytes =
      g_bytes_new_from_bytes (file, (size_t) start, (size_t) item.length);
  g_autofree char *packet = dw_jpeg_xmp (bytes, 0);

  if (dw_bytes_have (bytes, 0, DW_PNG_MAGIC) ||
      (dw_bytes_have (bytes, 0, DW_JPEG_MAGIC) &&
       dw_jpeg_stream (bytes, 0).is_whole &&
       !(packet && strstr (packet, "GainMapMax"))))
    return g_steal_pointer (&bytes);
  return NULL;
}

/* The directory knows nothing of a gain map before its files, or of a motion
 * photo's video after them. So they end the file, or follow one of its JPEGs.
 */
static double
find_origin (GBytes *file, Item depth, double total)
{
  g_autoptr (GArray) streams = dw_jpeg_streams (file);

  for (guint i = 0; i <= streams->len; i++)
    {
      const double origin =
          i == 0 ? (double) g_bytes_get_size (file) - total
                 : (double) g_array_index (streams, DwJpegStream, i - 1).end;
      g_autoptr (GBytes) bytes = cut_item (file, origin, depth);

      /* Another of the pictures would seldom end where the map does. */
      if (bytes && (dw_bytes_have (bytes, 0, DW_PNG_MAGIC) ||
                    dw_jpeg_stream (bytes, 0).end == g_bytes_get_size (bytes)))
        return origin;
    }
  return NAN;
}

/* The table is pairs of little-endian floats: a distance, and the radius of its
 * blur. Gives the middle of those that are least blurred. */
static double
read_focus (DwXmp *xmp, const char *map)
{
  g_autoptr (GBytes) table = decode_base64 (xmp, map, "FocalTable");
  size_t             size;
  const guint32     *words = g_bytes_get_data (table, &size);
  float              least = INFINITY, most = 0.0f, first = 0.0f, last = 0.0f;

  for (size_t i = 0; i + 1 < size / sizeof *words; i += 2)
    {
      const guint32 pair[] = { GUINT32_FROM_LE (words[i]),
                               GUINT32_FROM_LE (words[i + 1]) };
      float         entry[2];

      memcpy (entry, pair, sizeof entry);
      if (fabsf (entry[1]) < least)
        first = entry[0];
      if (fabsf (entry[1]) <= least)
        last = entry[0];
      least = fminf (least, fabsf (entry[1]));
      most = fmaxf (most, fabsf (entry[1]));
    }
  return most > least ? 2.0 / (1.0 / first + 1.0 / last) : 0.0;
}

static DwFocalLength
read_focal_length (DwXmp *xmp, const char *camera)
{
  g_autofree char *model = g_strconcat (camera, "/ImagingModel", NULL);
  DwFocalLength    focal = { dw_xmp_number (xmp, model, "FocalLengthX"),
                             dw_xmp_number (xmp, model, "ImageWidth"),
                             dw_xmp_number (xmp, model, "ImageHeight") };

  if (focal.length < MOST_FOCAL_SHARE)
    focal.length *= MAX (focal.width, focal.height);
  return focal;
}

static void
list_camera (DwPhoto *photo, DwXmp *xmp, const char *camera)
{
  g_autofree char *map = g_strconcat (camera, "/DepthMap", NULL);
  double           total;
  const Item       depth =
      find_item (xmp, dw_xmp_text (xmp, map, "DepthURI"), &total);
  const Item image =
      find_item (xmp, dw_xmp_text (xmp, camera, "Image/ItemURI"), &total);
  const double       origin = find_origin (photo->file, depth, total);
  g_autoptr (GBytes) depth_bytes = cut_item (photo->file, origin, depth);
  g_autoptr (GBytes) image_bytes = cut_item (photo->file, origin, image);

  add_depth (photo, xmp, map, depth_bytes);
  if (dw_xmp_is (xmp, camera, "Image/ItemSemantic", "Original"))
    dw_photo_embed (photo, DW_PART_UNBLURRED, image_bytes);
  photo->focal = read_focal_length (xmp, camera);
  photo->focus = read_focus (xmp, map);
}

void
dw_dynamic_depth_list (DwPhoto *photo, DwXmp *xmp)
{
  for (int i = 1; i <= MAX_CAMERAS; i++)
    {
      g_autofree char *camera = g_strdup_printf ("Device/Cameras[%d]", i);

      if (*dw_xmp_text (xmp, camera, "DepthMap/DepthURI"))
        {
          list_camera (photo, xmp, camera);
          return;
        }
    }
  dw_photo_lose_damaged_depth (photo);
}
