/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/commands.h"

#include <glib/gi18n-lib.h>

#include "cli/estimating.h"
#include "cli/frame.h"
#include "cli/numbering.h"
#include "cli/sequence.h"
#include "core/error.h"

static gboolean
is_numbered (const char *path)
{
  return dw_frame_is_pattern (path) && dw_mark_length (path) > 1;
}

static gboolean
check_still (const DwOptions *options, GError **error)
{
  gboolean is_sequence = options->reference != DW_NO_FRAME ||
                         options->per_frame || is_numbered (options->passes);

  for (DwRole role = 0; role < DW_N_ROLES; role++)
    is_sequence |= is_numbered (options->files[role]);

  return !is_sequence ||
         dw_fail (error, DW_ERROR_SETTING,
                  _ ("Say which frames of the sequence to do, as in "
                     "--frames 1-240."));
}

static gboolean
run_still (const DwOptions *options, GPtrArray *notes, GError **error)
{
  g_autoptr (DwFrame) still = dw_frame_new (options, 0, NULL);

  dw_frame_read (still);
  dw_frame_render (still);
  dw_frame_write (still);
  dw_notes_copy (notes, still->notes);
  dw_notes_copy (notes, still->warnings);
  if (!still->error)
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&still->error));
  return FALSE;
}

static gboolean
check (const DwOptions *options, GPtrArray *notes, GError **error)
{
  const gboolean has_steps = options->chain->n_steps > 0;
  DwNeeds        needs;

  return (!has_steps || dw_chain_check (options->chain, &needs, error)) &&
         dw_output_check (options, error) &&
         (!has_steps || !dw_output_is_svg (options->output) ||
          dw_output_keep_strokes (options->chain, notes, error)) &&
         (options->frames || check_still (options, error));
}

gboolean
dw_run (const DwOptions *options, GPtrArray *notes, GError **error)
{
  if (dw_estimating_only_downloads (options))
    return dw_estimating_download (options, notes, error);
  if (!check (options, notes, error))
    return FALSE;
  if (!options->frames && options->skip_existing && dw_output_exists (options))
    return TRUE;

  g_autoptr (DwEstimator) estimator =
      options->estimate ? dw_estimating_start (options, notes, error) : NULL;
  DwOptions run = *options;

  if (options->estimate && !estimator)
    return FALSE;

  run.estimator = estimator;
  return run.frames ? dw_sequence_run (&run, error)
                    : run_still (&run, notes, error);
}
