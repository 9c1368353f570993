/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/scene/pass.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/error.h"
#include "core/memory.h"

double
dw_storage_top_code (DwStorage storage)
{
  static const double codes[] = { [DW_STORAGE_U8] = G_MAXUINT8,
                                  [DW_STORAGE_U16] = G_MAXUINT16,
                                  [DW_STORAGE_U32] = G_MAXUINT32,
                                  [DW_STORAGE_FLOAT] = 0.0 };

  return codes[storage];
}

double
dw_storage_step (DwStorage storage, double value)
{
  if (storage == DW_STORAGE_U8 || storage == DW_STORAGE_U16)
    return 1.0 / dw_storage_top_code (storage);
  return fabs (value) * (storage == DW_STORAGE_HALF ? 0x1p-10 : FLT_EPSILON);
}

DwPass *
dw_pass_new (const char *name, int width, int height, int channels,
             GError **error)
{
  if (width < 1 || height < 1 || width > DW_MAX_SIDE || height > DW_MAX_SIDE)
    return dw_fail_null (
        error, DW_ERROR_PASS,
        _ ("“%s” is %d×%d pixels, but a side must be from 1 to %d."), name,
        width, height, DW_MAX_SIDE);

  float *pixels =
      dw_alloc ((size_t) width * height, channels * sizeof (float), error);

  if (!pixels)
    {
      g_prefix_error (error, "%s: ", name);
      return NULL;
    }

  DwPass *pass = g_new (DwPass, 1);

  *pass = (DwPass){ .name = g_strdup (name),
                    .width = width,
                    .height = height,
                    .channels = channels,
                    .pixels = pixels,
                    .storage = DW_STORAGE_FLOAT,
                    .transfer = DW_TRANSFER_LINEAR,
                    .tag = dw_settings_new () };
  return pass;
}

void
dw_pass_free (DwPass *pass)
{
  if (!pass)
    return;

  g_free (pass->name);
  g_free (pass->pixels);
  g_strfreev (pass->names);
  dw_settings_free (pass->tag);
  g_free (pass);
}

/* The R2 low-discrepancy sequence (Roberts, "The Unreasonable Effectiveness of
 * Quasirandom Sequences", 2018): unlike a grid, it cannot beat against a
 * pattern in the picture. */
size_t
dw_scattered_index (int width, int height, int n)
{
  const double across = 0.5 + n * 0.7548776662466927;
  const double down = 0.5 + n * 0.5698402909980532;

  return (size_t) ((down - floor (down)) * height) * width +
         (size_t) ((across - floor (across)) * width);
}

static const char *const storages[] = {
  [DW_STORAGE_U8] = "u8",       [DW_STORAGE_U16] = "u16",
  [DW_STORAGE_U32] = "u32",     [DW_STORAGE_HALF] = "half",
  [DW_STORAGE_FLOAT] = "float",
};

const char *
dw_storage_name (DwStorage storage)
{
  return storages[storage];
}

int
dw_storage_from_name (const char *name)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (storages); i++)
    if (g_strcmp0 (name, storages[i]) == 0)
      return i;
  return DW_AUTO;
}
