/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/maps/npy.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

typedef struct
{
  size_t length, stride;
} Axis;

typedef struct
{
  Axis rows, columns, channels;
} Layout;

static gboolean
may_be_channels (Axis axis)
{
  return axis.length == 3 || axis.length == 4;
}

/* A batch of one goes in front, and a single channel at either end. */
static gboolean
find_layout (const DwNpyHeader *header, Layout *layout)
{
  const Axis one = { 1, 0 };
  Axis       axes[DW_NPY_MOST_AXES] = { one, one };
  Axis      *first = axes;
  int        count = header->n_axes;

  for (int i = 0; i < count; i++)
    {
      axes[i] = (Axis){ header->lengths[i], header->strides[i] };
      if (axes[i].length == 0)
        return FALSE;
    }
  for (; count > 3 && first->length == 1; count--)
    first++;

  if (count > 3 || (count == 1 && first->length > 1))
    return FALSE;
  if (count < 3 || first[2].length == 1)
    *layout = (Layout){ first[0], first[1], one };
  else if (may_be_channels (first[2]))
    *layout = (Layout){ first[0], first[1], first[2] };
  else if (may_be_channels (first[0]) || first[0].length == 1)
    *layout = (Layout){ first[1], first[2], first[0] };
  else
    return FALSE;
  return TRUE;
}

static gboolean
read_layout (const DwRaster *raster, const DwNpyHeader *header, Layout *layout,
             GError **error)
{
  if (find_layout (header, layout))
    return dw_raster_check_size (raster, (gint64) layout->columns.length,
                                 (gint64) layout->rows.length, error);

  g_autoptr (GString) shape = g_string_new (NULL);

  for (int i = 0; i < header->n_axes; i++)
    g_string_append_printf (shape, "%s%zu", i ? "×" : "", header->lengths[i]);
  dw_fail (error, DW_ERROR_FILE,
           _ ("“%s” is an array of %s numbers, which is not one picture. Save "
              "one map, as height × width."),
           raster->name, shape->str);
  return FALSE;
}

gboolean
dw_npy_check_shape (const DwRaster *raster, const DwNpyHeader *header,
                    GError **error)
{
  Layout layout;

  return read_layout (raster, header, &layout, error);
}

static DwStorage
storage_of (const DwNpyHeader *header)
{
  if (header->kind == 'b' || (header->kind == 'u' && header->item_size <= 2))
    return header->item_size == 1 ? DW_STORAGE_U8 : DW_STORAGE_U16;
  return header->kind == 'f' && header->item_size == 2 ? DW_STORAGE_HALF
                                                       : DW_STORAGE_FLOAT;
}

static guint64
bits_at (const DwNpyHeader *header, const guint8 *item)
{
  guint64 bits = 0;

  for (size_t i = 0; i < header->item_size; i++)
    bits =
        bits << 8 | item[header->is_big_endian ? i : header->item_size - 1 - i];
  return bits;
}

/* IEEE 754's binary16. */
static float
half_value (guint64 bits)
{
  const int   exponent = (int) (bits >> 10 & 31);
  const float fraction = (float) (bits & 1023) / 1024;
  float       size = fraction > 0.0f ? NAN : INFINITY;

  if (exponent < 31)
    size = ((float) (exponent > 0) + fraction) *
           dw_power_of_two (MAX (exponent, 1) - 15);
  return bits >> 15 ? -size : size;
}

static float
value_of (const DwNpyHeader *header, guint64 bits)
{
  const union
  {
    guint64 bits;
    double  value;
  } wide = { bits };
  const union
  {
    guint32 bits;
    float   value;
  } single = { (guint32) bits };
  const guint64 sign = (guint64) 1 << (8 * MAX (header->item_size, 1) - 1);

  if (header->kind == 'i')
    return (float) (gint64) ((bits ^ sign) - sign);
  if (header->kind != 'f')
    return (float) bits;
  if (header->item_size == 2)
    return half_value (bits);
  return header->item_size == 4 ? single.value : (float) wide.value;
}

static void
copy_items (DwRaster *raster, const DwNpyHeader *header, const Layout *layout)
{
  size_t to = 0;

  for (size_t y = 0; y < layout->rows.length; y++)
    for (size_t x = 0; x < layout->columns.length; x++)
      for (size_t c = 0; c < layout->channels.length; c++, to++)
        {
          const size_t from = y * layout->rows.stride +
                              x * layout->columns.stride +
                              c * layout->channels.stride;
          const guint64 bits = bits_at (header, raster->bytes + header->start +
                                                    from * header->item_size);

          if (raster->storage == DW_STORAGE_U8)
            ((guint8 *) raster->samples)[to] = (guint8) bits;
          else if (raster->storage == DW_STORAGE_U16)
            ((guint16 *) raster->samples)[to] = (guint16) bits;
          else
            ((float *) raster->samples)[to] = value_of (header, bits);
        }
}

/* A mask is booleans, or bytes that were. */
static gboolean
is_binary (const DwRaster *raster)
{
  if (raster->storage != DW_STORAGE_U8 || raster->channels > 1)
    return FALSE;
  for (size_t i = 0; i < (size_t) raster->width * raster->height; i++)
    if (((const guint8 *) raster->samples)[i] > 1)
      return FALSE;
  return TRUE;
}

gboolean
dw_npy_read (DwRaster *raster, GError **error)
{
  DwNpyHeader header;
  Layout      layout;

  if (!dw_npy_header_read (raster, &header, error) ||
      !read_layout (raster, &header, &layout, error))
    return FALSE;
  if (header.end > raster->size)
    return dw_raster_fail_damaged (raster, _ ("it ends too soon"), error);
  if (!dw_raster_allocate (
          raster, (gint64) layout.columns.length, (gint64) layout.rows.length,
          (int) layout.channels.length, storage_of (&header), error))
    return FALSE;

  copy_items (raster, &header, &layout);
  raster->top_code = is_binary (raster) ? 1 : 0;

  /* Scripts hold a photo as its file's numbers, also as floats. */
  raster->transfer = raster->channels == 1 && raster->storage >= DW_STORAGE_HALF
                         ? DW_TRANSFER_LINEAR
                         : DW_TRANSFER_SRGB;
  return TRUE;
}
