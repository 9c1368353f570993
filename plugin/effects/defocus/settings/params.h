/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Defocus's state, its keys and its presets. */
#pragma once

#include "effects/defocus/blur.h"
#include "effects/defocus/grain/grain.h"

#define DW_MOST_ASPECT 4.0f

typedef struct
{
  float    focus, radius, focus_range;
  gboolean subject;
  float    subject_near, subject_far;
  gboolean show_focus;
  float    near_strength, far_strength, max_radius;
  float    f_stop, focal_length, sensor_size, unit_size;

  DwApertureShape aperture;
  float           highlight_boost, highlight_threshold;
  int             source;
  gboolean        edge_repair;
  float           grain_amount;

  DwBlur   blur;
  DwGrain *grain; /* NULL if there is none to add */
} DwDefocus;

extern const DwParam  dw_defocus_params[];
extern const DwPreset dw_defocus_presets[];
