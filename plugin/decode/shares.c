/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/shares.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "decode/auto-keys.h"
#include "decode/probes.h"
#include "decode/transfer.h"

/* The share of clear pixels that makes a cut-out, and no frayed border. */
#define CUT_OUT 0.02

static gboolean
is_cut_out (const DwPass *pass)
{
  int n_clear = 0;

  for (int n = 0; n < DW_N_PROBES && pass->channels % 2 == 0; n++)
    n_clear += dw_probe_pixel (pass, n)[pass->channels - 1] < 0.5f;
  return n_clear > CUT_OUT * DW_N_PROBES;
}

/* A pixel without data is far, lit, and outside the matte. */
static void
fill (float *shares, DwRole role, const DwPass *pass, DwChannel channel,
      gboolean invert)
{
  const gboolean is_alpha = channel == DW_CHANNEL_ALPHA;
  const int      offset =
      is_alpha ? pass->channels - 1
                    : MIN ((int) channel, dw_pass_color_channels (pass) - 1);

  for (size_t i = 0; i < dw_pass_size (pass); i++)
    {
      const float share = dw_sat (dw_pass_pixel (pass, i)[offset]);

      if (!is_alpha && dw_pass_is_transparent (pass, i))
        shares[i] = role == DW_ROLE_MATTE ? 0.0f : 1.0f;
      else
        shares[i] = invert ? 1.0f - share : share;
    }
}

/* Mist has no keys but `transfer`. */
static DwChannel
choose_channel (const DwAutoKeys *autos, const DwPass *pass)
{
  const DwPassKeys *keys = autos->given;
  const DwChannel   usual = autos->role == DW_ROLE_MATTE && is_cut_out (pass)
                                ? DW_CHANNEL_ALPHA
                                : DW_CHANNEL_RED;

  if (autos->role == DW_ROLE_MIST)
    return usual;
  dw_auto_record (autos, "channel", usual);
  return keys->channel == DW_AUTO ? usual : (DwChannel) keys->channel;
}

gboolean
dw_shares_decode (DwScene *scene, DwRole role, DwPass *pass,
                  const DwPassKeys *keys, DwJob *job, GError **error)
{
  const DwAutoKeys autos = { scene, role, keys };
  const DwTransfer transfer = dw_transfer_resolve (pass, keys->transfer);
  const DwChannel  channel = choose_channel (&autos, pass);
  float          **planes[DW_N_ROLES] = { [DW_ROLE_MIST] = &scene->mist,
                                          [DW_ROLE_SHADOW] = &scene->shadow,
                                          [DW_ROLE_MATTE] = &scene->matte };

  if (channel == DW_CHANNEL_ALPHA && pass->channels % 2)
    return dw_fail (error, DW_ERROR_PASS,
                    _ ("“%s” has no alpha. Choose another %s-channel."),
                    pass->name, dw_role_name (role));

  float *shares = *planes[role] =
      dw_alloc (dw_scene_size (scene), sizeof *shares, error);

  dw_auto_record (&autos, "transfer", transfer);
  if (!shares || !dw_transfer_apply (pass, transfer, job, error))
    return FALSE;
  fill (shares, role, pass, channel, keys->invert == TRUE);

  /* Blender leaves the sky black. */
  for (size_t i = 0;
       role == DW_ROLE_SHADOW && scene->depth && i < dw_scene_size (scene); i++)
    if (dw_is_sky (scene->depth[i]))
      shares[i] = 1.0f;
  return TRUE;
}
