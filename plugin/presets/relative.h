/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Settings that were made for one picture, as they suit others. */
#pragma once

#include "core/settings/param.h"

/* The table's keys, with points, lengths and distances as percentages that mean
 * the same under `units`. A default in pixels is spelt out too. A value that no
 * percentage can stand for stays as it is. */
DwSettings *dw_settings_relative (const DwParam    *table,
                                  const DwSettings *settings,
                                  const DwUnits    *units);
