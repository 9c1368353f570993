/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/common/border.h"

DwBorderColors
dw_border_colors (const DwScene *scene, int x, int y)
{
  const DwColor own = scene->color[dw_scene_index (scene, x, y)];

  return (DwBorderColors){ own, own };
}
