/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/exr/sweep.h"

#include "core/memory.h"

static gboolean
share_a_channel (const DwExrRequest *a, const DwExrRequest *b)
{
  for (int i = 0; i < a->count; i++)
    for (int j = 0; j < b->count; j++)
      if (g_str_equal (a->names[i], b->names[j]) &&
          !g_str_equal (a->names[i], DW_EXR_ABSENT))
        return TRUE;
  return FALSE;
}

void
dw_exr_sweep_add (DwExrSweep *sweep, const DwExr *exr, DwExrRequest request)
{
  if (sweep->count == DW_MOST_SWEPT || request.is_chroma ||
      request.count == 0 || !dw_exr_is_plain (exr, request.part))
    return;

  for (int i = 0; i < sweep->count; i++)
    if (sweep->requests[i].part != request.part ||
        share_a_channel (&sweep->requests[i], &request))
      return;
  sweep->requests[sweep->count++] = request;
}

void
dw_exr_sweep_run (DwExrSweep *sweep, DwExr *exr)
{
  const DwExrInfo *info = dw_exr_info (exr);
  gboolean         is_ready = sweep->count > 1;

  for (int i = 0; is_ready && i < sweep->count; i++)
    {
      sweep->pixels[i] =
          dw_alloc (info->width * info->height,
                    sweep->requests[i].count * sizeof (float), NULL);
      is_ready = sweep->pixels[i] != NULL;
    }
  if (!is_ready || !dw_exr_read_together (exr, sweep->requests, sweep->pixels,
                                          sweep->count, NULL))
    dw_exr_sweep_clear (sweep);
}

float *
dw_exr_sweep_take (DwExrSweep *sweep, const DwExrRequest *request)
{
  for (int i = 0; i < sweep->count; i++)
    {
      const DwExrRequest *own = &sweep->requests[i];
      gboolean            is_same = own->part == request->part &&
                         own->count == request->count && !request->is_chroma;

      for (int n = 0; is_same && n < own->count; n++)
        is_same = g_str_equal (own->names[n], request->names[n]);
      if (is_same)
        return g_steal_pointer (&sweep->pixels[i]);
    }
  return NULL;
}

void
dw_exr_sweep_clear (DwExrSweep *sweep)
{
  for (; sweep->count > 0; sweep->count--)
    g_clear_pointer (&sweep->pixels[sweep->count - 1], g_free);
}
