/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs an effect on the light before the view transform in force, and gives a
 * layer that does the same to the picture that shows. Views cannot be inverted,
 * so that picture is split in two: the view of the render, and paint. */
#pragma once

#include "effects/effect.h"

typedef struct
{
  DwLightUse     use; /* DW_LIGHT_UNUSED if the effect gets the picture */
  const DwScene *shown;
  DwScene       *lit; /* its colour is the light */
  DwScene *paint;     /* NULL unless there is some, and the picture is remade */
} DwLightStage;

/* Whether an effect is being run on a stage's paint. What it makes of that is
 * added to the view of what it makes of the light. */
static inline gboolean
dw_light_stage_is_paint (const DwScene *scene)
{
  return scene->light && scene->color != scene->light;
}

/* `stage` starts as zeros. `shown` must outlive it. */
gboolean dw_light_stage_init (DwLightStage *stage, DwScene *shown,
                              DwLightUse use, DwJob *job, GError **error);
void     dw_light_stage_clear (DwLightStage *stage);

/* Turns what the effect made of `lit` into the layer. `paint` is what it made
 * of that scene, in the same area, or NULL. */
gboolean dw_light_stage_finish (const DwLightStage *stage, const DwBand *band,
                                const DwColor *paint, DwJob *job,
                                GError **error);
