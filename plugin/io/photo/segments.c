/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/photo/segments.h"

#include <string.h>

#define MARKER 0xff
#define FIRST_RESTART 0xd0
#define START_OF_IMAGE 0xd8
#define END_OF_IMAGE 0xd9
#define START_OF_SCAN 0xda
#define APP1 0xe1
#define APP2 0xe2

#define XMP_LABEL "http://ns.adobe.com/xap/1.0/"
#define EXTENSION_LABEL "http://ns.adobe.com/xmp/extension/"
#define GUID_SIZE 32
#define EXTENSION_HEADER_SIZE                    \
  (GUID_SIZE + 8) /* with a length and an offset \
                   */

/* An iPhone writes about ten. */
#define MAX_STREAMS 32

typedef struct
{
  const guint8 *bytes;
  size_t        size;
  size_t        at; /* the first byte that is not yet walked */

  int           marker;
  const guint8 *data; /* of the marker's segment */
  size_t        length;
} Walk;

gboolean
dw_bytes_have (GBytes *bytes, size_t offset, const char *text)
{
  size_t      size;
  const char *data = g_bytes_get_data (bytes, &size);

  return offset < size && size - offset >= strlen (text) &&
         memcmp (data + offset, text, strlen (text)) == 0;
}

static Walk
walk_from (GBytes *file, size_t start)
{
  Walk walk = { 0 };

  walk.bytes = g_bytes_get_data (file, &walk.size);
  walk.at = MIN (start + 2, walk.size);
  return walk;
}

/* Moves past coded pixels to the next marker. FALSE if the file ends first. */
static gboolean
find_marker (Walk *walk)
{
  for (; walk->size - walk->at >= 2; walk->at++)
    {
      const guint8 *next =
          memchr (walk->bytes + walk->at, MARKER, walk->size - walk->at - 1);

      if (!next)
        break;

      walk->at = next - walk->bytes;
      walk->marker = next[1];
      if (next[1] != 0 && next[1] != MARKER &&
          (next[1] < FIRST_RESTART || next[1] >= START_OF_IMAGE))
        return TRUE;
    }
  walk->marker = 0;
  walk->at = walk->size;
  return FALSE;
}

/* FALSE at the end of the stream or the file, or the start of another stream.
 */
static gboolean
next_segment (Walk *walk)
{
  if (!find_marker (walk) || walk->marker == START_OF_IMAGE)
    return FALSE;

  walk->at += 2;
  if (walk->marker == END_OF_IMAGE || walk->size - walk->at < 2)
    return FALSE;

  const size_t length = walk->bytes[walk->at] << 8 | walk->bytes[walk->at + 1];

  if (length < 2 || length > walk->size - walk->at)
    return FALSE;

  walk->data = walk->bytes + walk->at + 2;
  walk->length = length - 2;
  walk->at += length;
  return TRUE;
}

/* The next such segment of the header. Its data is what follows the label. */
static gboolean
next_labelled (Walk *walk, int marker, const char *label)
{
  const size_t size = strlen (label) + 1;

  while (next_segment (walk) && walk->marker != START_OF_SCAN)
    if (walk->marker == marker && walk->length >= size &&
        memcmp (walk->data, label, size) == 0)
      {
        walk->data += size;
        walk->length -= size;
        return TRUE;
      }
  return FALSE;
}

DwJpegStream
dw_jpeg_stream (GBytes *file, size_t start)
{
  Walk walk = walk_from (file, start);

  while (next_segment (&walk))
    continue;
  return (DwJpegStream){ start, walk.at, walk.marker == END_OF_IMAGE };
}

/* MPF has a table of offsets too, but an editor that adds a keyword or moves
 * the profile leaves it wrong. */
GArray *
dw_jpeg_streams (GBytes *file)
{
  GArray *streams = g_array_new (FALSE, FALSE, sizeof (DwJpegStream));
  Walk    walk = walk_from (file, 0);

  walk.at = 0;
  while (streams->len < MAX_STREAMS && find_marker (&walk))
    if (dw_bytes_have (file, walk.at, DW_JPEG_MAGIC))
      {
        const DwJpegStream stream = dw_jpeg_stream (file, walk.at);

        g_array_append_val (streams, stream);
        walk.at = stream.end;
      }
    else
      walk.at++;
  return streams;
}

gboolean
dw_jpeg_is_multi_picture (GBytes *file)
{
  Walk walk = walk_from (file, 0);

  return next_labelled (&walk, APP2, "MPF");
}

char *
dw_jpeg_xmp (GBytes *file, size_t start)
{
  Walk walk = walk_from (file, start);

  return next_labelled (&walk, APP1, XMP_LABEL)
             ? g_strndup ((const char *) walk.data, walk.length)
             : NULL;
}

static size_t
big_endian (const guint8 *bytes)
{
  guint32 number;

  memcpy (&number, bytes, sizeof number);
  return GUINT32_FROM_BE (number);
}

/* The pieces may come in any order, and among those of an older packet. */
char *
dw_jpeg_extended_xmp (GBytes *file, const char *standard)
{
  Walk             walk = walk_from (file, 0);
  g_autofree char *packet = NULL;
  size_t           size = 0;

  while (next_labelled (&walk, APP1, EXTENSION_LABEL))
    {
      if (walk.length <= EXTENSION_HEADER_SIZE)
        continue;

      g_autofree char *guid = g_strndup ((const char *) walk.data, GUID_SIZE);
      const size_t     whole = big_endian (walk.data + GUID_SIZE);
      const size_t     offset = big_endian (walk.data + GUID_SIZE + 4);
      const size_t     length = walk.length - EXTENSION_HEADER_SIZE;

      if (!strstr (standard, guid))
        continue;
      if (!packet && whole <= walk.size)
        packet = g_try_malloc0 ((size = whole) + 1);
      if (!packet || whole != size || offset > size || length > size - offset)
        return NULL;
      memcpy (packet + offset, walk.data + EXTENSION_HEADER_SIZE, length);
    }
  return packet && strlen (packet) == size ? g_steal_pointer (&packet) : NULL;
}
