/* SPDX-License-Identifier: GPL-3.0-or-later */
/* OpenColorIO, for C. Errors hold the library's own words. In a build without
 * it, no config opens. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct DwOcio DwOcio;

DwOcio *dw_ocio_open (const char *path, GError **error);
void    dw_ocio_close (DwOcio *ocio);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwOcio, dw_ocio_close)

/* The views of the config's sRGB display, or its looks. Use g_strfreev. */
GStrv dw_ocio_list (const DwOcio *ocio, gboolean looks);

/* Prepares dw_ocio_apply. `look` may be NULL. */
gboolean dw_ocio_choose (DwOcio *ocio, const char *view, const char *look,
                         GError **error);

/* From light with sRGB's primaries to the display's codes, from 0 to 1. Safe
 * from any thread. */
void dw_ocio_apply (const DwOcio *ocio, float *rgba, int count);

G_END_DECLS
