/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a HEIF item is to be turned (ISO/IEC 23008-12, 6.5.10 and 6.5.12), which
 * libheif tells only from 1.16 on. */
#pragma once

#include <glib.h>

typedef struct
{
  int      orientation; /* irot and imir together, as EXIF's 1 to 8 */
  gboolean is_cropped;
} DwHeifTurns;

/* `file` is untrusted. */
DwHeifTurns dw_heif_turns (GBytes *file, guint32 item);
