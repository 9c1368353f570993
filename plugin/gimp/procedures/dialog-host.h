/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The image, as an effect's dialog sees it. */
#pragma once

#include "gimp/call.h"
#include "ui/host.h"

/* The data of the host's functions. */
typedef struct
{
  const DwCall *call;
  DwJob         loading;
  gboolean      selects_matte; /* in the scene that was loaded last */

  /* For `apply` to set. */
  gboolean is_applied;
  int      made;
} DwDialogRun;

/* Fills all but `apply` and `edited_layer`. Each function reads the image
 * afresh, since that can be edited while the dialog is open. */
DwHost dw_dialog_host (DwDialogRun *run);
