/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One call of a procedure, and the steps that all procedures share. */
#pragma once

#include "gimp/adapter/adapter.h"

typedef struct DwStackMemo DwStackMemo; /* see results/below/memo.h */

typedef enum
{
  DW_RUN_DIALOG,
  DW_RUN_REPEAT,
  DW_RUN_BATCH,
} DwRunMode;

typedef struct DwCall DwCall;

struct DwCall
{
  const char     *procedure;
  const DwEffect *effect; /* the one that is made or remade, if any */
  DwRunMode       mode;
  int             image;
  int             drawable;        /* a layer, mask or channel, or DW_NO_ITEM */
  const char     *file, *settings; /* may be NULL */

  gboolean is_update; /* the drawable is the result that is remade */

  /* In a print that has just been made: the call for the image that it was
   * enlarged from, and the factor. Else NULL. */
  const DwCall *origin;
  float         scale;

  /* For runs that go up a stack and change nothing below; else NULL. */
  DwStackMemo *memo;
};

/* Fails if the image is gone, or the drawable is another image's. The user
 * can change both while a dialog is open. */
gboolean dw_call_image (const DwCall *call, DwImageInfo *image, GError **error);

/* A job that shows in GIMP's progress bar. */
DwJob dw_call_start_job (const char *title);

/* Tells the user something that is no error. */
void dw_call_tell (const DwCall *call, const char *text);

/* The same for each different one of the notes, in one message. */
void dw_call_tell_notes (const DwCall *call, const GPtrArray *notes);

gboolean dw_call_start_ui (GError **error);

/* Sets DW_ERROR_CANCELLED, which the user is not shown. Returns FALSE. */
gboolean dw_call_cancel (GError **error);
