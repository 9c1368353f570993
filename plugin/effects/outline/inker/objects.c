/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lines by object: those of the objects and materials that a list names are
 * left out, reduced to their contour, or given another weight. */
#include "config.h"

#include "effects/outline/inker/along.h"
#include "effects/outline/inker/named.h"

/* What is left beside a named thing must be this long, or hold on to more. It
 * is a share of the frame's height. */
#define LEAST_REMNANT 0.02f

typedef float *(*Finder) (const DwNamed *named, const DwInking *inking,
                          const DwLine *line);

typedef struct
{
  const DwNamed *named;
  Finder         find;   /* the points to drop */
  float          factor; /* for the width */
} Treatment;

static void
drop_points (const DwInking *inking, int index, gpointer data)
{
  const Treatment  *treatment = data;
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *unwanted = treatment->find (treatment->named, inking, line);

  /* The short stretches between two cuts go too. */
  dw_profile_dilate (unwanted, line, DW_VOTE_POINTS);
  dw_profile_erode (unwanted, line, DW_VOTE_POINTS);
  for (int i = 0; i < dw_line_count (line); i++)
    if (unwanted[i] > 0.0f)
      dw_line_point (line, i)->kind = DW_LINE_NONE;
}

static gboolean
is_remnant (const DwInking *inking, const DwLine *line, gconstpointer named)
{
  return dw_named_touches (named, inking, line);
}

static gboolean
drop (const DwInking *inking, const char *key, const char *list, Finder find,
      GError **error)
{
  g_auto (DwNamed) named = { 0 };

  if (!*list)
    return TRUE;
  if (!dw_named_init (&named, inking, key, list, error) ||
      !dw_inking_each (inking, drop_points, &(Treatment){ &named, find },
                       error))
    return FALSE;

  dw_inking_cut (inking);
  return dw_drop_scraps (inking,
                         LEAST_REMNANT * dw_scene_frame_height (inking->scene),
                         is_remnant, &named, error);
}

gboolean
dw_drop_named (const DwInking *inking, GError **error)
{
  const DwPen *pen = inking->pen;

  return drop (inking, "exclude", pen->exclude, dw_named_owned, error) &&
         drop (inking, "contour-only", pen->contour_only, dw_named_inner,
               error);
}

static void
weigh_points (const DwInking *inking, int index, gpointer data)
{
  const Treatment  *treatment = data;
  const DwLine     *line = dw_inking_line (inking, index);
  g_autofree float *owned = dw_named_owned (treatment->named, inking, line);

  dw_profile_blur (owned, line, DW_VOTE_POINTS + dw_line_mean_width (line));
  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint *point = dw_line_point (line, i);

      point->width =
          dw_min (point->width * dw_mix (1.0f, treatment->factor, owned[i]),
                  DW_MAX_LINE_WIDTH);
    }
}

static gboolean
weigh (const DwInking *inking, const char *key, const char *list, float factor,
       GError **error)
{
  g_auto (DwNamed) named = { 0 };

  return !*list ||
         (dw_named_init (&named, inking, key, list, error) &&
          dw_inking_each (inking, weigh_points,
                          &(Treatment){ &named, .factor = factor }, error));
}

gboolean
dw_weigh_named (const DwInking *inking, GError **error)
{
  const DwPen *pen = inking->pen;

  return weigh (inking, "bold", pen->bold, pen->bold_width, error) &&
         weigh (inking, "fine", pen->fine, pen->fine_width, error);
}
