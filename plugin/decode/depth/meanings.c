/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/depth/meanings.h"

#include "decode/normal/witness.h"

/* In 16-bit codes: no sensor sees nearer, and few see farther. */
#define SENSOR_LOW (100.0 / 65535)
#define SENSOR_HIGH (20000.0 / 65535)

/* Numbers that all lie between the first and 1, and reach the second, are a
 * small part of an engine's range. */
#define CROWDED_LOW 0.75
#define CROWDED_HIGH 0.98

/* With the far plane at ten times the nearest surface or more, a white-near
 * ramp reaches this. */
#define ENGINE_HIGH 0.9

/* Shares of a row that count as a part of it, and as next to none. */
#define PART 0.1
#define TRACE 0.02

/* Numbers beyond this are no ramp, unless some are negative. */
#define MOST_RAMP 10.0

/* No surface is nearer than this share of the farthest: such numbers are
 * disparity that fades away. */
#define FADED 0.002

/* A photo's nearest thing lies between these distances; and beyond this share
 * of its farthest, if that is within a metre. */
#define LEAST_METRES 0.1
#define MOST_METRES 20.0
#define LEAST_NEAREST 0.1

/* A sensor's codes are not stretched to fill the range, and 0 is a hole that
 * lies well below them all. A stretched map's nearest surface runs down to it.
 */
static gboolean
may_be_sensor (const DwNumbers *numbers)
{
  return numbers->source == DW_STORAGE_U16 && numbers->keys->invert != TRUE &&
         isnan (numbers->keys->far) && numbers->inner.low > SENSOR_LOW &&
         isfinite (numbers->inner.low) &&
         (numbers->all.n_zero == 0 ||
          dw_survey_region (numbers->pass, numbers->transfer, 0.0f,
                            1.0f / G_MAXUINT16, FALSE)
                  .run_out < 0.5);
}

static gboolean
is_surely_sensor (const DwSurvey *inner)
{
  return !(inner->bottom_minus_top > DW_CLEAR_CONTRAST) &&
         (inner->n_zero > 0 ? inner->high < 0.95
                            : inner->high < SENSOR_HIGH && inner->n_one == 0);
}

/* Outdoors, or from a renderer, millimetres do reach the top code. Their holes
 * and sky are 0, which makes the top of the picture look dark. */
static gboolean
may_be_far_sensor (const DwSurvey *inner)
{
  return inner->n_zero > 0 && inner->bottom_minus_top < 0.0;
}

static gboolean
is_named_disparity (const DwPass *pass)
{
  return g_regex_match_simple ("disparity[^/]*$", pass->name, G_REGEX_CASELESS,
                               0);
}

gboolean
dw_numbers_are_estimate (const DwNumbers *numbers)
{
  return g_regex_match_simple ("\\.np[yz]\\b[^/]*$", numbers->pass->name,
                               G_REGEX_CASELESS, 0);
}

/* Estimators write disparity as often as metres, so one good sign decides; and
 * a weak one does where the numbers are unlike metres. */
static gboolean
estimate_shows_white_near (const DwNumbers *numbers)
{
  const DwSurvey *all = &numbers->all;

  if (!dw_numbers_are_estimate (numbers))
    return FALSE;

  /* Nothing lies that close to a lens: it is disparity, fading into its 0. */
  if (all->n_zero >= DW_FEW_PROBES && numbers->inner.low < LEAST_METRES &&
      all->high > MOST_RAMP)
    return TRUE;
  return dw_survey_bright_is_near (all) &&
         (all->bottom_minus_top > 2 * DW_CLEAR_CONTRAST || all->low <= 0.0 ||
          all->low > MOST_METRES);
}

static gboolean
normals_show_disparity (const DwNumbers *numbers)
{
  const DwPass *normals = dw_other_pass (numbers->others, DW_ROLE_NORMAL);

  return normals &&
         dw_normals_show_disparity (normals, numbers->pass, numbers->transfer);
}

/* Floats that would pass for distances must give two signs that white is near,
 * since a lone slope is as flat in either reading. */
static gboolean
shows_white_near (const DwNumbers *numbers)
{
  const DwSurvey *inner = &numbers->inner;

  if (estimate_shows_white_near (numbers))
    return TRUE;
  if (!isnan (inner->sky_marker) || !dw_survey_bright_is_near (inner) ||
      !dw_survey_has_shapes (inner))
    return FALSE;
  return inner->low < FADED * inner->high ||
         (inner->floor_way > 0 &&
          inner->bottom_minus_top < DW_CLEAR_CONTRAST) ||
         is_named_disparity (numbers->pass) ||
         dw_survey_things_are_bright (numbers->pass, numbers->transfer,
                                      inner) ||
         normals_show_disparity (numbers);
}

/* Planes are flat in disparity, and in an orthographic render's distances too.
 * A named projection speaks for the render, as do normals, unless they fit
 * disparity better. */
static gboolean
prefers_disparity (const DwNumbers *numbers)
{
  const DwSettings *tag = numbers->pass->tag;

  if (numbers->keys->near == 0.0f ||
      !(numbers->inner.high > DW_LEAST_SPAN * numbers->inner.low))
    return FALSE;
  if (is_named_disparity (numbers->pass))
    return TRUE;
  if (g_strcmp0 (dw_settings_get (tag, "projection"), "orthographic") == 0 ||
      dw_settings_get (tag, "ortho-height"))
    return FALSE;

  return !dw_other_pass (numbers->others, DW_ROLE_NORMAL) ||
         normals_show_disparity (numbers);
}

gboolean
dw_numbers_have_card_at_one (const DwNumbers *numbers, DwRegion *card)
{
  if (!dw_numbers_rest_at_one (numbers) || !isnan (numbers->all.sky_marker) ||
      !dw_survey_has_shapes (&numbers->inner))
    return FALSE;

  *card =
      dw_survey_region (numbers->pass, numbers->transfer, 1.0f,
                        (float) dw_storage_step (numbers->source, 1.0), TRUE);
  return card->step > card->run_out;
}

/* It is a ramp's background if it lies above the scene, or stands on nothing
 * among things that are nearer. */
static gboolean
has_sky_at_one (const DwNumbers *numbers)
{
  DwRegion card;

  return dw_numbers_overrun (numbers, FALSE) &&
         dw_numbers_have_card_at_one (numbers, &card) &&
         (card.of_top > card.of_bottom + PART ||
          (card.of_bottom < TRACE && numbers->inner.low < 1.0));
}

/* Unless the keys say where it starts. */
static DwMeaning
ramp_from_camera (const DwPassKeys *keys, gboolean invert)
{
  return (DwMeaning){ DW_DEPTH_LINEAR, invert,
                      isnan (keys->near) ? DW_START_AT_CAMERA
                                         : DW_START_ASSUMED };
}

/* Numbers beyond 1 are distances, unless they are an estimator's raw output or
 * an unclamped ramp. No distance is negative. */
static int
list_unbounded (const DwNumbers *numbers, DwMeaning *meanings)
{
  const DwPassKeys *keys = numbers->keys;
  const gboolean    has_sign = dw_numbers_are_signed (numbers);
  const gboolean    is_white_near =
      keys->invert == TRUE ||
      (has_sign ? dw_survey_bright_is_near (&numbers->inner)
                : shows_white_near (numbers));
  const gboolean may_be_inverse =
      is_white_near && keys->invert != TRUE && keys->near != 0.0f;
  const gboolean may_be_ramp =
      has_sign || (is_white_near && numbers->inner.high < MOST_RAMP);
  const gboolean  has_ends = !isnan (keys->near) && !isnan (keys->far);
  const gboolean  is_preferred = may_be_inverse && prefers_disparity (numbers);
  const gboolean  inverse_leads = is_preferred && !has_ends;
  const DwMeaning distance = { DW_DEPTH_DISTANCE, keys->invert == TRUE };
  const DwMeaning ramp = { DW_DEPTH_LINEAR,
                           is_white_near && keys->invert != FALSE,
                           DW_START_FITTED };
  int             count = 0;

  /* A sky of 0 that nothing fades into is a renderer's, whose planes are exact.
   */
  if (inverse_leads)
    meanings[count++] =
        (DwMeaning){ DW_DEPTH_INVERSE,
                     .is_slight_favourite =
                         numbers->all.n_zero >= DW_FEW_PROBES &&
                         numbers->inner.low > FADED * numbers->inner.high };
  if (may_be_ramp && (has_sign || keys->invert == TRUE))
    meanings[count++] = ramp;
  else if (!is_white_near && has_sky_at_one (numbers))
    {
      meanings[count++] = ramp_from_camera (keys, FALSE);
      meanings[count++] = ramp;
    }
  meanings[count++] = distance;
  if (may_be_inverse && !inverse_leads)
    meanings[count++] =
        (DwMeaning){ DW_DEPTH_INVERSE, .is_decoy = !has_sign && !is_preferred };
  if (may_be_ramp && keys->invert == DW_AUTO)
    meanings[count++] =
        (DwMeaning){ DW_DEPTH_LINEAR, has_sign ? !ramp.invert : TRUE,
                     DW_START_FITTED };
  return count;
}

/* An engine's ramp with white near: its far plane lies far behind the scene, so
 * that the numbers crowd below 1, and a sky of 0 hides which way they run. */
static gboolean
is_engine_ramp (const DwNumbers *numbers)
{
  const DwSurvey *inner = &numbers->inner;

  return dw_numbers_are_float (numbers) && inner->mean > CROWDED_LOW &&
         inner->high > ENGINE_HIGH &&
         (inner->low > CROWDED_LOW ||
          (inner->high < 1.0 - DW_UNIT_SLACK && inner->n_one == 0)) &&
         dw_survey_bright_is_near (inner);
}

/* Estimators paint the near end warm, whichever way their numbers run; but a
 * plot of distances has it cold. That takes a strong sign, and none against. */
static gboolean
warm_is_near (const DwNumbers *numbers)
{
  const DwSurvey *all = &numbers->all;

  return all->bottom_minus_top > -2 * DW_CLEAR_CONTRAST || all->floor_way > 0 ||
         dw_survey_things_are_bright (numbers->pass, numbers->transfer, all);
}

static int
list_bounded (const DwNumbers *numbers, DwMeaning *meanings)
{
  const DwPassKeys *keys = numbers->keys;
  const DwSurvey   *survey = &numbers->all;
  const gboolean    has_ends = !isnan (keys->near) && !isnan (keys->far);
  const gboolean    may_be_inverse = keys->near != 0.0f;
  const gboolean    is_engine = is_engine_ramp (numbers);
  const gboolean    is_bright_near =
      keys->colormap > DW_COLORMAP_NONE
             ? warm_is_near (numbers)
             : is_engine || dw_survey_bright_is_near (survey);
  int count = 0;

  if (keys->invert != DW_AUTO)
    {
      /* Whoever sets invert means a ramp's direction, unless it is plain that
       * the map is disparity. */
      const double rise =
          keys->invert ? -survey->bottom_minus_top : survey->bottom_minus_top;

      meanings[count++] = (DwMeaning){ DW_DEPTH_LINEAR, keys->invert };
      if (may_be_inverse && rise > DW_CLEAR_CONTRAST)
        meanings[count++] = (DwMeaning){ DW_DEPTH_INVERSE, keys->invert };
      return count;
    }

  const gboolean is_stretched =
      dw_numbers_are_estimate (numbers) &&
      numbers->inner.low < LEAST_NEAREST * survey->high;

  /* Floats that stop short of 1 were not stretched: a small scene. */
  const gboolean is_small = dw_numbers_are_float (numbers) && !is_stretched &&
                            survey->high < 1.0 - DW_UNIT_SLACK && !has_ends;
  const gboolean inverse_leads = is_small && is_bright_near &&
                                 shows_white_near (numbers) &&
                                 prefers_disparity (numbers);

  /* Over so short a stretch, planes are flat in every reading. */
  if (survey->low > CROWDED_LOW && survey->high > CROWDED_HIGH && !has_ends &&
      may_be_inverse && !is_bright_near)
    meanings[count++] = (DwMeaning){ DW_DEPTH_ZBUFFER };
  if (is_engine)
    meanings[count++] = ramp_from_camera (keys, TRUE);
  if (inverse_leads)
    meanings[count++] = (DwMeaning){ DW_DEPTH_INVERSE, FALSE };
  if (is_small)
    meanings[count++] = (DwMeaning){ DW_DEPTH_DISTANCE, FALSE };
  if (may_be_inverse && is_bright_near && !inverse_leads)
    meanings[count++] = (DwMeaning){ DW_DEPTH_INVERSE, FALSE };
  if (!is_small)
    meanings[count++] = (DwMeaning){ DW_DEPTH_LINEAR, is_bright_near };
  if (may_be_inverse && !is_bright_near && isnan (keys->far))
    meanings[count++] = (DwMeaning){ DW_DEPTH_INVERSE, TRUE };

  /* A ramp from the camera never reaches its near end. */
  if (isnan (keys->near) &&
      (is_bright_near ? survey->n_one == 0 : !is_small && survey->n_zero == 0))
    meanings[count++] =
        (DwMeaning){ DW_DEPTH_LINEAR, is_bright_near, DW_START_AT_CAMERA };
  if (isnan (keys->near) && isnan (keys->far))
    meanings[count++] =
        (DwMeaning){ DW_DEPTH_LINEAR, is_bright_near, DW_START_FITTED };
  return count;
}

int
dw_list_meanings (const DwNumbers *numbers, DwMeaning meanings[DW_MAX_MEANINGS])
{
  const DwPassKeys *keys = numbers->keys;

  meanings[0] = (DwMeaning){ keys->encoding != DW_AUTO ? keys->encoding
                                                       : DW_DEPTH_DISTANCE,
                             keys->invert == TRUE };

  /* Colours do not say which of their ends an encoding's 0 is. */
  if (keys->colormap > DW_COLORMAP_NONE && keys->invert == DW_AUTO &&
      (keys->encoding == DW_DEPTH_LINEAR || keys->encoding == DW_DEPTH_INVERSE))
    meanings[0].invert =
        warm_is_near (numbers) == (keys->encoding == DW_DEPTH_LINEAR);
  if (keys->encoding != DW_AUTO || !isnan (keys->scale))
    return 1;
  if (numbers->all.high > 1.0 + DW_UNIT_SLACK ||
      dw_numbers_are_signed (numbers))
    return list_unbounded (numbers, meanings);

  const gboolean may_be_codes = may_be_sensor (numbers);

  if (may_be_codes && is_surely_sensor (&numbers->inner))
    return 1;

  const int kept = may_be_codes && may_be_far_sensor (&numbers->inner);

  return kept + list_bounded (numbers, meanings + kept);
}
