/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Keeps the pen off the marks that Tone draws, which it would fill in. */
#include "config.h"

#include "effects/outline/marks/lettering.h"

#include "effects/common/lettering/lettering.h"

/* A line with less of its length on marks only passes them, as a sign's border
 * may. */
#define LEAST_SHARE 0.3f

static gboolean
is_on_mark (const DwScene *scene, const DwLettering *lettering,
            const DwLinePoint *point)
{
  return (point->kind == DW_LINE_MATERIAL || point->kind == DW_LINE_ID ||
          point->kind == DW_LINE_TEXTURE) &&
         lettering->owners[dw_scene_clamped_index (scene, (int) point->x,
                                                   (int) point->y)];
}

static void
clear_line (const DwInking *inking, int index, gpointer lettering)
{
  const DwLine *line = dw_inking_line (inking, index);
  int           count = 0;

  for (int i = 0; i < dw_line_count (line); i++)
    count += is_on_mark (inking->scene, lettering, dw_line_point (line, i));
  if ((float) count < LEAST_SHARE * (float) dw_line_count (line))
    return;

  for (int i = 0; i < dw_line_count (line); i++)
    if (is_on_mark (inking->scene, lettering, dw_line_point (line, i)))
      dw_line_point (line, i)->kind = DW_LINE_NONE;
}

/* As Tone finds them, which draws them instead. */
static gboolean
find_marks (DwLettering *lettering, const DwScene *scene, DwJob *job,
            GError **error)
{
  g_auto (DwLettering) coarse = { NULL };
  g_autoptr (DwScene)  page = dw_scene_coarsen (
       scene, dw_scene_coarseness (scene) * scene->scale, job, error);
  const DwScene *copy = page && page->original ? page->original : page;

  return copy &&
         dw_lettering_find (&coarse, copy, DW_USUAL_LETTERING, job, error) &&
         dw_lettering_refine (lettering, &coarse, copy, scene, error);
}

gboolean
dw_drop_lettering (const DwInking *inking, GError **error)
{
  g_auto (DwLettering) lettering = { NULL };

  if (inking->pen->lettering)
    return TRUE;
  if (!find_marks (&lettering, inking->cracks->wired, inking->job, error))
    return FALSE;
  if (lettering.marks->len == 0)
    return TRUE;
  if (!dw_inking_each (inking, clear_line, &lettering, error))
    return FALSE;

  dw_inking_cut (inking);
  return TRUE;
}
