/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From a normal pass's numbers to vectors. */
#pragma once

#include "decode/packed.h"
#include "decode/transfer.h"

/* `rgb` is the file's numbers. */
static inline DwVec3
dw_normal_of_numbers (const float *rgb, gboolean is_transparent,
                      DwNormalEncoding encoding)
{
  /* In Unity's texture, alpha is a part of the depth. */
  if (encoding == DW_NORMAL_UNITY_PACKED)
    return dw_unpack_unity_normal (rgb);
  if (is_transparent || (rgb[0] == 0.0f && rgb[1] == 0.0f && rgb[2] == 0.0f))
    return (DwVec3){ 0.0f, 0.0f, 0.0f };
  if (encoding == DW_NORMAL_OCTAHEDRAL)
    return dw_unpack_octahedral (rgb);
  if (encoding == DW_NORMAL_SIGNED)
    return (DwVec3){ rgb[0], rgb[1], rgb[2] };
  return (DwVec3){ 2.0f * rgb[0] - 1.0f, 2.0f * rgb[1] - 1.0f,
                   2.0f * rgb[2] - 1.0f };
}

/* A pixel's vector, before any flip; zero if it is empty. */
static inline DwVec3
dw_normal_unpack (const DwPass *pass, DwTransfer transfer,
                  DwNormalEncoding encoding, size_t index)
{
  float rgb[3];

  for (int c = 0; c < 3; c++)
    rgb[c] = (float) dw_transfer_read (pass, transfer,
                                       dw_pass_pixel (pass, index)[c]);
  if (!isfinite (rgb[0] + rgb[1] + rgb[2]))
    return (DwVec3){ 0.0f, 0.0f, 0.0f };
  return dw_normal_of_numbers (rgb, dw_pass_is_transparent (pass, index),
                               encoding);
}
