/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A print: a copy of an image, enlarged with its passes, in which a result is
 * made in place of the image. There it is sharp, and can still be edited. */
#pragma once

#include "gimp/layers/tree.h"

typedef struct
{
  DwCall         call;   /* the given one, or the same for the copy */
  DwCanvasChange change; /* from the image's canvas to the call's */
  gboolean       is_copy;
} DwPrint;

/* Takes DW_KEY_PRINT_SCALE out of `settings`. */
gboolean dw_take_print_scale (DwSettings *settings, float *scale,
                              GError **error);

/* At a scale of 1 there is no copy. `settings` say which layers are passes, and
 * may give the copy its resolution. */
gboolean dw_print_open (DwPrint *print, const DwCall *call,
                        const DwSettings *settings, float scale, DwJob *job,
                        GError **error);

/* The call to make. Another view sets the print apart from its origin. */
DwCall dw_print_call (const DwPrint *print, gboolean changes_view);

/* Gives the table's lengths and points for the print's canvas. */
void dw_print_follow (const DwPrint *print, DwSettings *settings,
                      const DwParam *table);

/* Hands a copy to the user, or deletes it. Returns `is_well`. */
gboolean dw_print_close (const DwPrint *print, gboolean is_well);
