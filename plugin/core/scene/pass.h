/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A pass: one layer's or file's pixels, as a host hands them over. */
#pragma once

#include "core/job.h"
#include "core/scene/framing.h"
#include "core/settings/role.h"

typedef enum
{
  DW_STORAGE_U8,
  DW_STORAGE_U16,
  DW_STORAGE_U32,
  DW_STORAGE_HALF,
  DW_STORAGE_FLOAT,
} DwStorage;

/* As babl names its types; DW_AUTO for any other name, or NULL. */
const char *dw_storage_name (DwStorage storage);
int         dw_storage_from_name (const char *name);

/* The largest code of an integer storage; 0 for floating point. */
double dw_storage_top_code (DwStorage storage);

/* The gap between neighbouring numbers of a storage, at most, near `value`. */
double dw_storage_step (DwStorage storage, double value);

/* A colour pass is "RGBA float": four channels of linear light with straight
 * alpha. Any other pass holds its stored numbers, with no curve or profile
 * applied, integers scaled to 0..1, and NaN where the layer does not reach. */
typedef struct
{
  char  *name; /* of the layer or file, for messages */
  int    width, height;
  int    channels; /* 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA */
  float *pixels;

  DwStorage  storage;  /* what the numbers were kept as */
  DwTransfer transfer; /* the reading that `pixels` is */
  gboolean   is_file;  /* read directly, so nothing has converted it */

  /* Of a Cryptomatte pass, whose three channels are ranks as in id-map.h: the
   * name of each ID from 0 on. Else NULL. */
  GStrv names;

  DwInsets frame; /* see framing.h */

  DwSettings *tag; /* the layer's and the image's, merged; never NULL */
} DwPass;

#define DW_MAX_SIDE 65536 /* pixels; coordinates stay exact in a float */

/* The pixels are left for the caller to fill. Refuses a side over DW_MAX_SIDE.
 */
DwPass *dw_pass_new (const char *name, int width, int height, int channels,
                     GError **error);
void    dw_pass_free (DwPass *pass);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwPass, dw_pass_free)

static inline size_t
dw_pass_size (const DwPass *pass)
{
  return (size_t) pass->width * pass->height;
}

static inline DwBox
dw_pass_frame (const DwPass *pass)
{
  return dw_insets_box (pass->frame, pass->width, pass->height);
}

static inline const float *
dw_pass_pixel (const DwPass *pass, size_t index)
{
  return pass->pixels + index * pass->channels;
}

static inline int
dw_pass_color_channels (const DwPass *pass)
{
  return pass->channels < 3 ? 1 : 3;
}

static inline gboolean
dw_pass_is_transparent (const DwPass *pass, size_t index)
{
  return pass->channels % 2 == 0 &&
         !(dw_pass_pixel (pass, index)[pass->channels - 1] > 0.0f);
}

/* The index of the nth of a fixed, evenly scattered sequence of pixels. */
size_t dw_scattered_index (int width, int height, int n);
