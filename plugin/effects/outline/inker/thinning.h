/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Thins crowded lines until paper shows between them. */
#pragma once

#include "effects/outline/inker/crowding.h"

/* What is known of a spot. */
typedef struct
{
  float rim;    /* from 0 to 1: it has a crowd on one side, and open paper */
  float cover;  /* on its emptier side */
  float factor; /* for its width; thinning sets it */
} DwPlace;

/* Points that are not inked lose their kind. */
gboolean dw_thin_crowds (const DwCrowding *crowding, DwPlace *places,
                         GError **error);
