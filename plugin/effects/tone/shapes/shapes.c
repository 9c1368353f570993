/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A tone is chosen for each patch of local colour, and never for a pixel, so a
 * surface whose grey lies near a step cannot break into blotches. */
#include "config.h"

#include "effects/tone/shapes/shapes.h"

#include <string.h>

#include "core/memory.h"
#include "effects/tone/letters/letters.h"
#include "effects/tone/light/shade.h"
#include "effects/tone/shapes/levels.h"

static void
clear_sheet (DwSheet *sheet)
{
  g_free (sheet->local);
  g_free (sheet->erased);
  g_free (sheet->shade);
  g_free (sheet->cleared);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwSheet, clear_sheet)

static DwLetters *
lift_letters (DwSheet *sheet, const DwScene *render, DwJob *job, GError **error)
{
  sheet->erased = dw_alloc (dw_scene_size (sheet->scene), 1, error);
  if (!sheet->erased)
    return NULL;

  memset (sheet->erased, 0, dw_scene_size (sheet->scene));
  return dw_letters_lift (sheet->keys, sheet->scene, render, sheet->local,
                          sheet->erased, job, error);
}

static GArray *
label_pixels (DwToneKeys *keys, const DwSheet *sheet, guint32 *labels,
              DwJob *job, GError **error)
{
  g_auto (DwPatches) patches = { 0 };

  return dw_patches_find (&patches, sheet, job, error)
             ? dw_levels_assign (keys, sheet, &patches, labels, error)
             : NULL;
}

static gboolean
fill_page (DwTones *tones, DwToneKeys *keys, const DwSheet *sheet,
           const DwScene *page, DwJob *job, GError **error)
{
  g_autofree guint32 *labels =
      dw_alloc (dw_scene_size (sheet->scene), sizeof *labels, error);
  g_autoptr (GArray) list =
      labels ? label_pixels (keys, sheet, labels, job, error) : NULL;

  if (!list)
    return FALSE;

  const DwSwatch *swatches = &g_array_index (list, DwSwatch, 0);

  /* Specks would outvote a border, and smoothing pinches off new ones. */
  dw_job_aim (job, 0.4);
  if (!dw_wires_close_over (sheet, labels, job, error) ||
      !dw_specks_remove (sheet, swatches, labels, job, error) ||
      !dw_borders_smooth (sheet, labels, job, error) ||
      !dw_specks_remove (sheet, swatches, labels, job, error))
    return FALSE;

  g_autofree DwLabelMix *mixes = dw_borders_locate (sheet, labels, job, error);

  dw_job_aim (job, 0.5);
  return mixes && dw_penwork_draw (sheet, &keys->penwork, mixes, job, error) &&
         dw_shapes_enlarge (sheet, mixes, swatches, page, tones, job, error);
}

gboolean
dw_tones_lay (DwTones *tones, DwToneKeys *keys, const DwScene *scene,
              const DwScene *render, GPtrArray *notes, DwJob *job,
              GError **error)
{
  const DwScene   *source = dw_tone_source (scene);
  g_auto (DwSheet) sheet = { keys, source,
                             (float) scene->height / (float) source->height };

  if (!dw_levels_prepare (tones, keys, scene, error))
    return FALSE;

  sheet.shade = dw_shade_find (keys, scene, notes, job, error);
  if (!sheet.shade || !dw_sheet_find_local (&sheet, job, error) ||
      !dw_sheet_brighten (&sheet, &keys->brighten, job, error) ||
      !dw_sheet_find_margins (&sheet, job, error))
    return FALSE;

  g_autoptr (DwLetters) letters = lift_letters (&sheet, render, job, error);

  return letters && fill_page (tones, keys, &sheet, scene, job, error) &&
         dw_letters_stamp (letters, scene, tones, job, error);
}

void
dw_tones_clear (DwTones *tones)
{
  g_free (tones->mixes);
  g_free (tones->colors);
}
