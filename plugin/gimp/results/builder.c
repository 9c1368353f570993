/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gimp/results/builder.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "stack/blank.h"

gboolean
dw_builder_check_new (const DwBuilder *work, GError **error)
{
  return !work->tree->edited ||
         dw_fail (
             error, DW_ERROR_SETTING,
             _ ("A result that is edited stays a layer. For another output, "
                "run the effect afresh."));
}

gboolean
dw_builder_note_blank (DwBuilder *work, GError **error)
{
  DwBand              band = { work->area };
  g_autofree DwColor *pixels = band.pixels =
      dw_alloc (dw_band_size (&band), sizeof *pixels, error);

  if (!pixels || !dw_render_bare_band (work->render, &band, NULL, error))
    return FALSE;
  work->draft->is_blank =
      dw_blank_note (work->render, &band, work->shares, work->draft->notes);
  return TRUE;
}

gboolean
dw_builder_report (const DwBuilder *work, double start, int index, int count,
                   GError **error)
{
  DwJob *job = work->job;

  if (job->on_progress)
    job->on_progress (start + (1.0 - start) * (index + 1) / count,
                      job->progress_data);
  return dw_job_continues (job, error);
}
