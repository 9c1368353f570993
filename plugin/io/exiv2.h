/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The way in to gexiv2, for a build that has it. */
#pragma once

#include <gexiv2/gexiv2.h>

/* Starts the library with its log muted. Hold the result while you use it:
 * Exiv2 keeps the namespaces that it has met in tables of its own. */
GMutexLocker *dw_exiv2_enter (void);
