/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/write/exif.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"
#include "io/exiv2.h"
#include "io/raster/raster.h"

/* A JPEG's segment, less its length and its "Exif" prefix. */
#define MOST_BYTES 65527

/* Exiv2 drops some fields that are larger, to make the rest fit. */
#define LARGE_FIELD 4096

#define RESOLUTION_STEPS 100 /* to a dot an inch */

#define MAKER_NOTE "Exif.Photo.MakerNote"
#define DESCRIPTION "Exif.Image.ImageDescription"
#define WIDTH "Exif.Photo.PixelXDimension"
#define HEIGHT "Exif.Photo.PixelYDimension"

/* Of the first directory, only these say nothing of how the pixels were stored.
 */
#define DESCRIBES_PHOTO                                                     \
  "DocumentName|ImageDescription|Make|Model|Software|DateTime|Artist|"      \
  "HostComputer|Copyright|Rating|RatingPercent|XP[A-Z]\\w+|[XY]Resolution|" \
  "ResolutionUnit"

/* The rest of it, the thumbnail, other pages and previews. */
#define STALE                                                \
  "^Exif\\.(Image\\.(?!(" DESCRIBES_PHOTO ")$)|"             \
  "(Thumbnail|Image\\d|Sub(Image|Thumb)\\d|\\w+Preview)\\.|" \
  "Photo\\.CompressedBitsPerPixel$)"

#define STALE_IF_MOVED "^Exif\\.Photo\\.Subject(Area|Location)$"
#define STALE_IF_SCALED "^Exif\\.Photo\\.FocalPlane"
#define STALE_IF_CONVERTED "^Exif\\.(Iop\\.|Photo\\.Gamma$)"

static GExiv2Metadata *
parse (GBytes *exif)
{
  g_autoptr (GExiv2Metadata) metadata = gexiv2_metadata_new ();
  g_autoptr (GError)         problem = NULL;

  return gexiv2_metadata_from_app1_segment (
             metadata, g_bytes_get_data (exif, NULL),
             (glong) g_bytes_get_size (exif), &problem)
             ? g_steal_pointer (&metadata)
             : NULL;
}

static void
clear_matching (GExiv2Metadata *metadata, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_auto (GStrv)     tags = gexiv2_metadata_get_exif_tags (metadata);

  for (char **tag = tags; *tag; tag++)
    if (g_regex_match (regex, *tag, 0, NULL))
      gexiv2_metadata_try_clear_tag (metadata, *tag, NULL);
}

static gboolean
is_larger (GExiv2Metadata *metadata, const char *tag, size_t size)
{
  g_autoptr (GBytes) raw =
      gexiv2_metadata_try_get_tag_raw (metadata, tag, NULL);

  return raw && g_bytes_get_size (raw) > size;
}

static int
count_large (GExiv2Metadata *metadata)
{
  g_auto (GStrv) tags = gexiv2_metadata_get_exif_tags (metadata);
  int            count = 0;

  for (char **tag = tags; *tag; tag++)
    count += is_larger (metadata, *tag, LARGE_FIELD);
  return count;
}

static glong
get_number (GExiv2Metadata *metadata, const char *tag)
{
  return gexiv2_metadata_try_get_tag_long (metadata, tag, NULL);
}

/* Cleared first, so that the field takes its usual type. */
static void
set_text (GExiv2Metadata *metadata, const char *tag, const char *text)
{
  gexiv2_metadata_try_clear_tag (metadata, tag, NULL);
  gexiv2_metadata_try_set_tag_string (metadata, tag, text, NULL);
}

static void
set_number (GExiv2Metadata *metadata, const char *tag, int number)
{
  g_autofree char *text = g_strdup_printf ("%d", number);

  set_text (metadata, tag, text);
}

/* Whether it starts, after a maker's name, with a directory: a count, and then
 * a field's number and a type from 1 to 12, in either byte order. */
static gboolean
has_directory (const guint8 *note, size_t size)
{
  enum
  {
    LONGEST_NAME = 24,
    FIELD_BYTES = 12,
    LAST_TYPE = 12
  };

  for (size_t at = 0; at <= LONGEST_NAME && at + 2 + FIELD_BYTES <= size; at++)
    for (size_t low = 0; low < 2; low++)
      if (note[at + low] > 0 && note[at + 1 - low] == 0 &&
          note[at + 4 + low] > 0 && note[at + 4 + low] <= LAST_TYPE &&
          note[at + 5 - low] == 0)
        return TRUE;
  return FALSE;
}

/* Exiv2 mends the offsets in the notes that it knows, and copies the others.
 * Apple's count from the note's own start; a stranger's may count from the
 * EXIF's, and would point at nonsense once the note has moved. */
static gboolean
can_move_maker_note (GExiv2Metadata *metadata)
{
  static const char  apple[] = "Apple iOS";
  g_autoptr (GBytes) note =
      gexiv2_metadata_try_get_tag_raw (metadata, MAKER_NOTE, NULL);
  gsize         size = 0;
  const guint8 *bytes = note ? g_bytes_get_data (note, &size) : NULL;

  return !bytes ||
         gexiv2_metadata_try_has_tag (metadata, "Exif.MakerNote.Offset",
                                      NULL) ||
         (size >= sizeof apple && memcmp (bytes, apple, sizeof apple) == 0) ||
         !has_directory (bytes, size);
}

static void
clear_stale (GExiv2Metadata *metadata, const DwFilePicture *picture)
{
  const glong    width = get_number (metadata, WIDTH);
  const glong    height = get_number (metadata, HEIGHT);
  const gboolean is_scaled =
      width > 0 && MAX (width, height) != MAX (picture->width, picture->height);
  g_autofree char *description =
      gexiv2_metadata_try_get_tag_string (metadata, DESCRIPTION, NULL);

  if (is_scaled)
    clear_matching (metadata, STALE_IF_SCALED);
  if (width != picture->width ||
      get_number (metadata, "Exif.Image.Orientation") > 1)
    clear_matching (metadata, STALE_IF_MOVED);
  if (description && g_str_has_prefix (description, DW_TIFF_TAG_PREFIX))
    gexiv2_metadata_try_clear_tag (metadata, DESCRIPTION, NULL);
  if (!can_move_maker_note (metadata))
    gexiv2_metadata_try_clear_tag (metadata, MAKER_NOTE, NULL);
  clear_matching (metadata, STALE);
}

/* Every TIFF has a resolution, which alone is no reason to write EXIF. */
static gboolean
says_something (GExiv2Metadata *metadata)
{
  g_auto (GStrv) tags = gexiv2_metadata_get_exif_tags (metadata);

  for (char **tag = tags; *tag; tag++)
    if (!strstr (*tag, "Resolution"))
      return TRUE;
  return FALSE;
}

static void
set_resolution (GExiv2Metadata *metadata, const char *tag, double dpi)
{
  g_autofree char *text = g_strdup_printf (
      "%.0f/%d", MIN (dpi * RESOLUTION_STEPS, G_MAXINT), RESOLUTION_STEPS);

  set_text (metadata, tag, text);
}

static void
describe (GExiv2Metadata *metadata, const DwFilePicture *picture)
{
  enum
  {
    UPRIGHT = 1,
    CENTRED = 1,
    INCH = 2
  };

  set_number (metadata, "Exif.Image.Orientation", UPRIGHT);
  set_number (metadata, WIDTH, picture->width);
  set_number (metadata, HEIGHT, picture->height);
  if (picture->format == DW_FORMAT_JPEG)
    set_number (metadata, "Exif.Image.YCbCrPositioning", CENTRED);
  if (picture->dpi > 0.0f)
    {
      set_number (metadata, "Exif.Image.ResolutionUnit", INCH);
      set_resolution (metadata, "Exif.Image.YResolution", picture->dpi);
      set_resolution (metadata, "Exif.Image.XResolution",
                      picture->pixel_aspect > 0.0f
                          ? picture->dpi / picture->pixel_aspect
                          : picture->dpi);
    }
}

static void
call_srgb (GExiv2Metadata *metadata)
{
  enum
  {
    SRGB = 1
  };

  clear_matching (metadata, STALE_IF_CONVERTED);
  set_number (metadata, "Exif.Photo.ColorSpace", SRGB);
}

/* Drops ever smaller fields until the rest fit. NULL if they never do. */
static GBytes *
encode (GExiv2Metadata *metadata, GExiv2ByteOrder order, gboolean *is_cut)
{
  for (size_t most = LARGE_FIELD; most > 0; most /= 2)
    {
      g_autoptr (GBytes) exif =
          gexiv2_metadata_get_exif_data (metadata, order, NULL);

      if (!exif || g_bytes_get_size (exif) <= MOST_BYTES)
        return g_steal_pointer (&exif);

      g_auto (GStrv) tags = gexiv2_metadata_get_exif_tags (metadata);

      *is_cut = TRUE;
      for (char **tag = tags; *tag; tag++)
        if (is_larger (metadata, *tag, most))
          gexiv2_metadata_try_clear_tag (metadata, *tag, NULL);
    }
  return NULL;
}

static GBytes *
give_up (GPtrArray *notes)
{
  dw_notes_add (notes,
                _ ("The colour file's EXIF cannot be read, and is left out."));
  return NULL;
}

GBytes *
dw_exif_renew (GBytes *source, const DwFilePicture *picture,
               gboolean is_converted, GPtrArray *notes)
{
  g_autoptr (GMutexLocker)   locker = dw_exiv2_enter ();
  g_autoptr (GExiv2Metadata) metadata = parse (source);

  if (!metadata)
    return give_up (notes);

  clear_stale (metadata, picture);
  if (!says_something (metadata))
    return NULL;
  describe (metadata, picture);
  if (is_converted)
    call_srgb (metadata);

  /* Some makers' notes have the byte order of the EXIF round them. */
  const char        *mark = g_bytes_get_data (source, NULL);
  const int          n_large = count_large (metadata);
  gboolean           is_cut = FALSE;
  g_autoptr (GBytes) exif = encode (
      metadata, *mark == 'M' ? GEXIV2_BYTE_ORDER_BIG : GEXIV2_BYTE_ORDER_LITTLE,
      &is_cut);
  g_autoptr (GExiv2Metadata) kept = exif ? parse (exif) : NULL;

  if (!kept)
    return give_up (notes);
  if (is_cut || count_large (kept) < n_large)
    dw_notes_add (notes, _ ("The colour file's EXIF is over 64 kB, so its "
                            "largest fields are left out."));
  return g_steal_pointer (&exif);
}

/* Exiv2 keeps the file's own fields for its pixels, resolution and profile. */
gboolean
dw_exif_add_to_tiff (GBytes *exif, const char *path, GError **error)
{
  g_autoptr (GMutexLocker)   locker = dw_exiv2_enter ();
  g_autoptr (GExiv2Metadata) metadata = parse (exif);

  return gexiv2_metadata_save_file (metadata, path, error);
}
