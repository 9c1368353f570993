/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Cryptomatte (Friedman and Jones, "Fully Automatic ID Mattes with Support for
 * Motion Blur and Transparency", 2015). Each of its levels is an RGBA picture
 * of two ranks: a name's hash in a float's bits, its coverage, and so again. */
#pragma once

#include "core/scene/pass.h"

/* Whether a pass without names is such a level. */
gboolean dw_looks_like_cryptomatte (const DwPass *pass);

/* The pass with ranks and names of the first level and the second, which may be
 * NULL. `manifest`, from a hash to a name, may be NULL too. */
DwPass *dw_cryptomatte_pack (const DwPass *first, const DwPass *second,
                             GHashTable *manifest, GError **error);
