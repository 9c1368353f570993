/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The header is a Python dictionary, as text:
 *
 *     {'descr': '<f4', 'fortran_order': False, 'shape': (480, 640), }
 */
#include "config.h"

#include "io/maps/npy-header.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/error.h"

#define VERSION_AT 6
#define LENGTH_AT 8

#define MOST_ITEMS ((size_t) 4 * DW_MAX_FILE_PIXELS)

static gboolean
fail_header (const DwRaster *raster, GError **error)
{
  return dw_raster_fail_damaged (raster, _ ("its header is not valid"), error);
}

static char *
read_text (const DwRaster *raster, DwNpyHeader *header)
{
  const guint8 *bytes = raster->bytes;

  if (raster->size < LENGTH_AT + 4 ||
      memcmp (bytes, DW_NPY_MAGIC, VERSION_AT) != 0 || bytes[VERSION_AT] < 1 ||
      bytes[VERSION_AT] > 3)
    return NULL;

  const size_t text_at = LENGTH_AT + (bytes[VERSION_AT] == 1 ? 2 : 4);
  size_t       length = 0;

  for (size_t at = text_at; at-- > LENGTH_AT;)
    length = length << 8 | bytes[at];
  if (length > MIN (raster->size, DW_NPY_MOST_HEADER) - text_at)
    return NULL;

  header->start = text_at + length;
  return g_strndup ((const char *) bytes + text_at, length);
}

/* What follows the key and its colon; "" if the key is missing. */
static const char *
find_value (const char *text, const char *key)
{
  const char *found = strstr (text, key);

  return found ? found + strlen (key) + strspn (found + strlen (key), "'\": ")
               : "";
}

static gboolean
read_type (const DwRaster *raster, const char *type, DwNpyHeader *header,
           GError **error)
{
  static const char *const known[] = { "b1", "i1", "i2", "i4", "i8", "u1", "u2",
                                       "u4", "u8", "f2", "f4", "f8", NULL };

  if (!*type)
    return fail_header (raster, error);

  const char      *code = type + (strchr ("<>|=", *type) != NULL);
  g_autofree char *name = g_strndup (code, strcspn (code, "'\""));

  if (*name == 'O')
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("“%s” holds pickled Python objects, which are not read. "
                       "Save the array itself, with numpy.save."),
                    raster->name);
  if (!g_strv_contains (known, name))
    return dw_fail (error, DW_ERROR_FILE,
                    _ ("“%s” does not hold plain numbers. Save the array as "
                       "float32."),
                    raster->name);

  header->is_big_endian = *type == '>';
  header->kind = name[0];
  header->item_size = name[1] - '0';
  return TRUE;
}

/* Python 2 ends a number with L. */
static gboolean
read_shape (const char *at, DwNpyHeader *header)
{
  if (*at++ != '(')
    return FALSE;

  while (*(at += strspn (at, ", L")) != ')')
    {
      char *end;

      if (!g_ascii_isdigit (*at) || header->n_axes == DW_NPY_MOST_AXES)
        return FALSE;

      const guint64 length = g_ascii_strtoull (at, &end, 10);

      header->lengths[header->n_axes++] = MIN (length, MOST_ITEMS + 1);
      at = end;
    }
  return TRUE;
}

gboolean
dw_npy_header_read (const DwRaster *raster, DwNpyHeader *header, GError **error)
{
  *header = (DwNpyHeader){ 0 };

  g_autofree char *text = read_text (raster, header);

  if (!text)
    return fail_header (raster, error);
  if (!read_type (raster, find_value (text, "descr"), header, error))
    return FALSE;

  const char    *order = find_value (text, "fortran_order");
  const gboolean is_fortran = g_str_has_prefix (order, "True");
  size_t         count = 1;

  if ((!is_fortran && !g_str_has_prefix (order, "False")) ||
      !read_shape (find_value (text, "shape"), header))
    return fail_header (raster, error);

  for (int i = 0; i < header->n_axes; i++)
    {
      const int axis = is_fortran ? i : header->n_axes - 1 - i;

      header->strides[axis] = count;
      if (!g_size_checked_mul (&count, count, header->lengths[axis]) ||
          count > MOST_ITEMS)
        return dw_fail (error, DW_ERROR_FILE,
                        _ ("“%s” is too large. Save one map to a file, of at "
                           "most %d megapixels."),
                        raster->name, DW_MAX_FILE_PIXELS / 1000000);
    }
  header->end = header->start + count * header->item_size;
  return TRUE;
}
