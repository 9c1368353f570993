/* One call of a procedure, and the steps that all procedures share. */
#pragma once

#include "gimp/adapter.h"

typedef enum
{
  DW_RUN_DIALOG,
  DW_RUN_REPEAT,
  DW_RUN_BATCH,
} DwRunMode;

typedef struct
{
  const char *procedure;
  DwRunMode   mode;
  int         image;
  int         drawable; /* a layer, mask or channel, or DW_NO_ITEM */
  const char *settings; /* may be NULL */
} DwCall;

/* Fails if the image is gone, or the drawable is another image's. The user
 * can change both while a dialog is open. */
gboolean dw_call_image (const DwCall *call, DwImageInfo *image, GError **error);

/* The call's settings: in batch alone, else over the last values. */
DwSettings *dw_call_settings (const DwCall *call, GError **error);

/* Keeps a dialog's settings for Repeat and Re-Show. */
void dw_call_remember (const DwCall *call, const DwSettings *settings);

gboolean dw_call_start_ui (GError **error);

/* Sets DW_ERROR_CANCELLED, which the user is not shown. Returns FALSE. */
gboolean dw_call_cancel (GError **error);
