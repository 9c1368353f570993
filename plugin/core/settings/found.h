/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an effect's "auto" came to earlier, for a scene that no longer shows all
 * that decided it. It does not change once it is made. */
#pragma once

#include "core/settings/param.h"

typedef struct DwFound DwFound;

/* `values` are what the table's keys came to with `settings`. */
DwFound *dw_found_new (const DwParam *table, const DwSettings *settings,
                       const DwSettings *values);
DwFound *dw_found_ref (DwFound *found);
void     dw_found_unref (DwFound *found);

/* The settings with those values in place of "auto". NULL if there are none for
 * this table, or if a point, a direction or a choice differs, since any of the
 * values may have followed from it. */
DwSettings *dw_found_apply (const DwFound *found, const DwParam *table,
                            const DwSettings *settings);
