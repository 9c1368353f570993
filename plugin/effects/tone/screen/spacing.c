/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/screen/spacing.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define LEAST_PRINT_DPI 300.0
#define MANGA_DPI 600.0
#define MANGA_LPI 60.0
#define B5_WIDTH 7.17 /* inches */

/* Pixels. Below the first, anti-aliased dots are a blur; below the second, the
 * pixels of a cell are too few to give every tone in equal dots. */
#define LEAST_SMOOTH_PERIOD 6.0
#define LEAST_CRISP_PERIOD 7.0

#define HATCH_INCHES (0.7 / 25.4)
#define HATCH_SHARE 0.007 /* of the frame's height */
#define LEAST_HATCH_PERIOD 5.0

#define SHORTEST_PERIOD 2.0  /* a pixel of ink and one of paper */
#define LONGEST_PERIOD 500.0 /* a larger cell takes too long to sort */

#define LEAST_DOT 4.0      /* pixels that a press holds, at MANGA_DPI */
#define LIGHTEST_TONE 0.05 /* of those in common use */

/* Differences that are not worth a note. */
#define SAME_PERIOD 0.02 /* a share of it */
#define SAME_ANGLE 0.5   /* degrees */

static gboolean
is_printed (const DwScene *scene)
{
  /* A file's pixels to the metre give a little under the round number. */
  return round (scene->dpi) >= LEAST_PRINT_DPI;
}

static double
automatic_period (const DwToneKeys *keys, const DwScene *scene)
{
  const double reduction = dw_scene_reduction (scene);

  if (keys->pattern == DW_PATTERN_HATCH)
    return MAX (is_printed (scene)
                    ? HATCH_INCHES * scene->dpi
                    : HATCH_SHARE * dw_scene_frame_height (scene) / reduction,
                LEAST_HATCH_PERIOD);
  if (is_printed (scene))
    return scene->dpi / MANGA_LPI;

  /* As if it were printed across a page. Whole pixels keep a preview, whose
   * sides are rounded, on the result's cell. */
  return MAX (
      round (dw_scene_longer_side (scene) / reduction / B5_WIDTH / MANGA_LPI),
      keys->bilevel ? LEAST_CRISP_PERIOD : LEAST_SMOOTH_PERIOD);
}

static gboolean
check_lpi (double lpi, double dpi, GError **error)
{
  if (dpi <= 0.0)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“lpi” needs the picture’s resolution, and it has none. "
                       "Set “dpi”, or use “period” instead."));
  if (round (dpi) / lpi < SHORTEST_PERIOD)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("%g lines per inch are too fine for a picture of %.0f "
                       "dpi. Set “dpi” to the printer’s resolution, such as "
                       "600, or lower “lpi”."),
                    lpi, dpi);
  return TRUE;
}

static gboolean
differs (double period, double other)
{
  return fabs (period - other) > SAME_PERIOD * other;
}

/* A fine screen on coarse pixels keeps all the dots of its lightest tone. */
static int
least_dot (double period, double dpi)
{
  const double held = LEAST_DOT * pow (round (dpi) / MANGA_DPI, 2.0);

  return (int) CLAMP (MAX (held, LIGHTEST_TONE * period * period), 1.0,
                      LEAST_DOT);
}

static void
tell_cell (DwCell cell, double angle, gboolean tells_lpi, double asked_period,
           double dpi, GPtrArray *notes)
{
  const double period = sqrt (dw_cell_area (cell));
  const double turn =
      remainder (atan2 (-cell.y, cell.x) / DW_RADIANS (1.0) - angle, 360.0);

  if (tells_lpi)
    dw_notes_add (notes,
                  _ ("To fit whole pixels, the screen has %.1f lines per inch "
                     "at %.1f°."),
                  dpi / period, angle + turn);
  else if (differs (period, asked_period) || fabs (turn) > SAME_ANGLE)
    dw_notes_add (notes,
                  _ ("To fit whole pixels, the screen has a spacing of %.2f "
                     "pixels at %.1f°."),
                  period, angle + turn);
}

gboolean
dw_spacing_find (DwSpacing *spacing, DwToneKeys *keys, const DwScene *scene,
                 GPtrArray *notes, GError **error)
{
  const double   reduction = dw_scene_reduction (scene);
  const double   given = keys->period / reduction;
  const gboolean has_lpi = !isnan (keys->lpi);

  *spacing = (DwSpacing){ 1.0, { 1, 0 }, 1 };
  if (keys->pattern == DW_PATTERN_FLAT)
    return TRUE;
  if (has_lpi && !check_lpi (keys->lpi, scene->dpi, error))
    return FALSE;

  const double asked = has_lpi         ? scene->dpi / keys->lpi
                       : isnan (given) ? automatic_period (keys, scene)
                                       : given;

  /* Rounded, lest the error of a preview's scale tip it to another cell. */
  const double period =
      round (CLAMP (asked, SHORTEST_PERIOD, LONGEST_PERIOD) * 1e3) / 1e3;
  const double radians = DW_RADIANS (keys->angle);

  if (differs (given, asked))
    dw_notes_add (notes, _ ("“period” is not used, since “lpi” is set."));

  keys->period = (float) (period * reduction);
  if (scene->dpi > 0.0)
    dw_resolve (&keys->lpi, (float) (scene->dpi / period));

  spacing->period = period;
  spacing->least = least_dot (period, scene->dpi);
  spacing->cell = (DwCell){ (int) lround (period * cos (radians)),
                            (int) -lround (period * sin (radians)) };
  if (keys->pattern != DW_PATTERN_HATCH && keys->pattern != DW_PATTERN_NOISE)
    tell_cell (spacing->cell, keys->angle, has_lpi || is_printed (scene), given,
               scene->dpi, notes);
  return TRUE;
}
