/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the name of an EXR channel says. Pure: any bytes may be passed. */
#pragma once

#include <glib.h>

typedef enum
{
  DW_KIND_UNKNOWN,
  DW_KIND_COLOR,
  DW_KIND_DEPTH,
  DW_KIND_NORMAL,
  DW_KIND_MIST,
  DW_KIND_ID,
  DW_KIND_MATERIAL, /* an index, which also serves as an ID */
  DW_KIND_POSITION,

  /* Extras: they never decide how a file's other passes are read. */
  DW_KIND_ALBEDO,
  DW_KIND_SHADOW,
  DW_KIND_MATTE,
  DW_KIND_CRYPTO_OBJECT,
  DW_KIND_CRYPTO_MATERIAL,
} DwPassKind;

static inline gboolean
dw_kind_is_extra (DwPassKind kind)
{
  return kind >= DW_KIND_ALBEDO;
}

typedef enum
{
  DW_SLOT_R,
  DW_SLOT_G,
  DW_SLOT_B,
  DW_SLOT_A,
  DW_SLOT_X,
  DW_SLOT_Y,
  DW_SLOT_Z,
  DW_SLOT_VALUE, /* the one channel of its pass */
  DW_SLOT_RY,    /* subsampled chroma */
  DW_SLOT_BY,
  DW_SLOT_OTHER,
  DW_N_SLOTS,
} DwChannelSlot;

/* Texts are valid UTF-8, and "" where the name has no such piece. */
typedef struct
{
  char *view_layer, *pass, *view, *component;

  DwChannelSlot slot;
  gboolean      is_bare; /* only its part, if anything, names its pass */

  DwPassKind  kind;
  int         rank; /* among the names of a kind, the lower the likelier */
  const char *keys; /* what the name says of its reading, or NULL */
} DwChannelName;

/* `part` and `part_view` are the part's name and view, or NULL. `views` is its
 * multiView list, which NULL ends, or NULL. */
DwChannelName dw_channel_name_parse (const char *channel, const char *part,
                                     const char        *part_view,
                                     const char *const *views);
void          dw_channel_name_clear (DwChannelName *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwChannelName, dw_channel_name_clear)
