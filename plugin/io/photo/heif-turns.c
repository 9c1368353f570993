/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/photo/heif-turns.h"

#include <string.h>

#define TYPE_SIZE 4
#define VERSION_SIZE 4 /* with the flags */

/* The bytes that are still to be read. */
typedef struct
{
  const guint8 *bytes;
  size_t        size;
} Span;

static Span
take (Span *span, guint64 size)
{
  const Span taken = { span->bytes, MIN (size, span->size) };

  span->bytes += taken.size;
  span->size -= taken.size;
  return taken;
}

static guint64
take_number (Span *span, size_t size)
{
  const Span taken = take (span, size);
  guint64    number = 0;

  for (size_t i = 0; i < taken.size; i++)
    number = number << 8 | taken.bytes[i];
  return number;
}

/* Gives the next box's content. */
static Span
take_box (Span *span, Span *type)
{
  const size_t before = span->size;
  guint64      size = take_number (span, 4);

  *type = take (span, TYPE_SIZE);
  if (size == 1)
    size = take_number (span, 8);

  /* A size of 0 stands for the rest, and so does one that makes no sense. */
  return take (span, size - (before - span->size));
}

static gboolean
is_type (Span type, const char *name)
{
  return type.size == TYPE_SIZE && memcmp (type.bytes, name, TYPE_SIZE) == 0;
}

/* Empty if there is none. */
static Span
find_box (Span span, const char *name)
{
  while (span.size > 0)
    {
      Span       type;
      const Span content = take_box (&span, &type);

      if (is_type (type, name))
        return content;
    }
  return span;
}

/* The EXIF orientation that does `first` and then `second`. Each is 1 to 8. */
static int
turn_further (int first, int second)
{
  static const char table[8][9] = { "12345678", "21438765", "34127856",
                                    "43216587", "56781234", "65874321",
                                    "78563412", "87652143" };

  return table[first - 1][second - 1] - '0';
}

/* Properties are counted from 1. */
static void
apply_property (Span properties, guint index, DwHeifTurns *turns)
{
  static const int anticlockwise[] = { 1, 8, 3, 6 }, mirrored[] = { 4, 2 };
  Span             type = { 0 }, content = properties;

  for (guint i = 0; i < index; i++)
    content = take_box (&properties, &type);

  const guint64 value = take_number (&content, 1);

  if (is_type (type, "irot"))
    turns->orientation =
        turn_further (turns->orientation, anticlockwise[value & 3]);
  if (is_type (type, "imir"))
    turns->orientation = turn_further (turns->orientation, mirrored[value & 1]);
  turns->is_cropped |= is_type (type, "clap");
}

DwHeifTurns
dw_heif_turns (GBytes *file, guint32 item)
{
  DwHeifTurns turns = { 1, FALSE };
  Span        meta = find_box (
             (Span){ g_bytes_get_data (file, NULL), g_bytes_get_size (file) }, "meta");

  take (&meta, VERSION_SIZE);

  const Span   both = find_box (meta, "iprp");
  const Span   properties = find_box (both, "ipco");
  Span         links = find_box (both, "ipma");
  const size_t id_size = take_number (&links, 1) == 0 ? 2 : 4;
  const size_t index_size = take_number (&links, 3) & 1 ? 2 : 1;

  /* An index's top bit says whether the property is essential. */
  const guint mask = index_size == 2 ? 0x7fff : 0x7f;

  for (guint64 left = take_number (&links, 4); left && links.size; left--)
    {
      const guint64 id = take_number (&links, id_size);
      Span indices = take (&links, take_number (&links, 1) * index_size);

      while (id == item && indices.size > 0)
        apply_property (properties, take_number (&indices, index_size) & mask,
                        &turns);
      if (id == item)
        break;
    }
  return turns;
}
