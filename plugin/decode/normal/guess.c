/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a normal pass's numbers mean, where its keys do not say. */
#include "config.h"

#include "decode/normal/normal.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/normal/unpack.h"
#include "decode/packed.h"
#include "decode/probes.h"
#include "decode/transfer.h"

/* A length this far from 1 no longer counts towards a reading. */
#define UNIT_TOLERANCE 0.05

/* Below the first share of unit vectors the pass is in doubt; above the second,
 * no other encoding is tried. */
#define DOUBTFUL_FIT 0.4
#define SURE_FIT 0.8

/* A later reading must beat an earlier by this share of unit vectors. */
#define FIT_MARGIN 0.02

/* In degrees: how closely bytes must follow the depth to be octahedral. */
#define OCTAHEDRAL_FIT 5.0f

typedef struct
{
  DwTransfer       transfer;
  DwNormalEncoding encoding;
  double           fit; /* the share of the vectors that have unit length */
} Guess;

static double
unit_fit (const DwScene *scene, const DwPass *pass, DwTransfer transfer,
          DwNormalEncoding encoding)
{
  double sum = 0.0;
  int    count = 0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t index = dw_probe_index (pass, n);
      const double length =
          dw_vec3_length (dw_normal_unpack (pass, transfer, encoding, index));

      if (length == 0.0 || dw_is_sky (scene->depth[index]))
        continue;

      sum += MAX (0.0, 1.0 - fabs (length - 1.0) / UNIT_TOLERANCE);
      count++;
    }
  return count > 0 ? sum / count : 1.0;
}

/* Normals have unit length in only one reading. */
static Guess
guess_by_length (const DwScene *scene, const DwPass *pass,
                 const DwPassKeys *keys)
{
  const DwTransfer transfers[] = { pass->transfer,
                                   dw_transfer_other (pass->transfer) };
  Guess            best = { .fit = -1.0 };

  for (size_t t = 0; t < G_N_ELEMENTS (transfers); t++)
    for (DwNormalEncoding encoding = DW_NORMAL_UNSIGNED;
         encoding <= DW_NORMAL_SIGNED && best.fit < 1.0 - FIT_MARGIN;
         encoding++)
      {
        if ((keys->transfer != DW_AUTO &&
             keys->transfer != (int) transfers[t]) ||
            (keys->encoding != DW_AUTO && keys->encoding != (int) encoding))
          continue;

        const double fit = unit_fit (scene, pass, transfers[t], encoding);

        if (fit > best.fit + FIT_MARGIN)
          best = (Guess){ transfers[t], encoding, fit };
      }
  return best;
}

/* A curve that went on in the other direction: sRGB numbers in an EXR, say. */
static gboolean
try_relabelling (const DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                 Guess *guess)
{
  if (keys->transfer != DW_AUTO || guess->fit >= SURE_FIT)
    return FALSE;

  pass->transfer = dw_transfer_other (pass->transfer);

  const Guess other = guess_by_length (scene, pass, keys);

  if (other.fit < SURE_FIT)
    {
      pass->transfer = dw_transfer_other (pass->transfer);
      return FALSE;
    }
  *guess = other;
  return TRUE;
}

/* Packed vectors always have unit length, so the depth must vouch for them. */
static gboolean
try_packed (const DwPass *pass, const DwPassKeys *keys,
            const DwNormalContext *context, DwNormalReading *reading)
{
  *reading =
      (DwNormalReading){ .transfer = dw_transfer_resolve (pass, keys->transfer),
                         .encoding = keys->encoding };

  if (keys->encoding == DW_AUTO)
    reading->encoding = dw_looks_unity_packed (pass, reading->transfer)
                            ? DW_NORMAL_UNITY_PACKED
                            : DW_NORMAL_OCTAHEDRAL;

  dw_normal_calibrate (pass, keys, context, reading);
  return keys->encoding != DW_AUTO ||
         reading->encoding == DW_NORMAL_UNITY_PACKED ||
         (reading->verdict == DW_NORMALS_FITTED &&
          reading->fit.median < OCTAHEDRAL_FIT && reading->variety > 2);
}

static gboolean
check_guess (DwScene *scene, const DwPass *pass, const DwPassKeys *keys,
             Guess guess, GError **error)
{
  if (guess.encoding == DW_NORMAL_SIGNED &&
      dw_storage_top_code (pass->storage) > 0.0 &&
      (keys->encoding == DW_NORMAL_SIGNED || guess.fit >= DOUBTFUL_FIT / 4))
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("“%s” holds normals from −1 to 1 as integers, so the "
                       "negative values are lost. Keep the pass in floating "
                       "point, or export it from 0 to 1."),
                    pass->name);

  if (guess.fit < DOUBTFUL_FIT)
    dw_notes_add (scene->notes,
                  _ ("“%s”: its vectors do not have unit length, so it may "
                     "not be a normal pass."),
                  pass->name);
  else if (keys->transfer == DW_AUTO && guess.transfer != pass->transfer &&
           (pass->is_file || guess.transfer == DW_TRANSFER_LINEAR) &&
           dw_transfer_prove (pass, DW_AUTO) == (int) pass->transfer)
    dw_notes_add (scene->notes,
                  _ ("“%s”: the normals were saved with a colour curve, so "
                     "that they lacked unit length. The curve is undone."),
                  pass->name);
  return TRUE;
}

gboolean
dw_normal_guess (DwScene *scene, DwPass *pass, const DwPassKeys *keys,
                 const DwNormalContext *context, DwNormalReading *reading,
                 GError **error)
{
  if (dw_pass_color_channels (pass) < 3)
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("“%s” is grey, but a normal pass needs three channels. "
                       "Use an RGB image, or leave the pass out."),
                    pass->name);
  if (keys->encoding > DW_NORMAL_SIGNED)
    return try_packed (pass, keys, context, reading);

  Guess guess = guess_by_length (scene, pass, keys);

  if (keys->encoding == DW_AUTO && guess.fit < SURE_FIT &&
      try_packed (pass, keys, context, reading))
    return TRUE;

  const gboolean is_relabelled = try_relabelling (scene, pass, keys, &guess);

  if (!check_guess (scene, pass, keys, guess, error))
    return FALSE;

  *reading = (DwNormalReading){ guess.transfer, guess.encoding, is_relabelled };
  dw_normal_calibrate (pass, keys, context, reading);
  return TRUE;
}
