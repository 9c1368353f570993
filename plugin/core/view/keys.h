/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The keys that choose a view transform. */
#pragma once

#include "core/settings/param.h"

typedef struct
{
  const char *view, *look, *ocio;
  float       exposure; /* stops */
} DwViewKeys;

/* Fills DwViewKeys. */
extern const DwParam dw_view_params[];

/* Whether the keys name a look. */
gboolean dw_view_keys_have_look (const DwViewKeys *keys);

/* Whether they leave the light as it is. */
gboolean dw_view_keys_are_plain (const DwViewKeys *keys);
