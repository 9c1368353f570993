/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Finds lettering, and other small marks that are painted on a plain ground. */
#pragma once

#include "core/scene/scene.h"

#define DW_LETTERING_ROLES \
  (DW_ROLE_BIT (DW_ROLE_ALBEDO) | DW_ROLE_BIT (DW_ROLE_COLOR))

#define DW_USUAL_LETTERING 0.5f /* a sensitivity */

/* A letter, several that touch, or a lone mark such as an eye. */
typedef struct
{
  GeglRectangle area;      /* of the pixels that it owns */
  size_t        peak;      /* the pixel with the most ink */
  DwColor       ground;    /* in the picture that it was found in */
  float         thickness; /* pixels across a stroke */
  int           word;      /* the first mark of its word */
  gboolean      is_letter;
} DwMark;

typedef struct
{
  const DwColor *colors; /* the scene's albedo, or else its colour */
  GArray        *marks;  /* DwMark */

  /* For each pixel, 1 + the index of the mark that it or its blurred edge
   * belongs to; else 0. It may be NULL if there are no marks. */
  guint16 *owners;
} DwLettering;

/* `sensitivity` is from 0, which finds nothing, to 1. Clear `lettering` even if
 * it fails. */
gboolean dw_lettering_find (DwLettering *lettering, const DwScene *scene,
                            float sensitivity, DwJob *job, GError **error);
void     dw_lettering_clear (DwLettering *lettering);

/* Carries what was found in a copy over to the scene itself, whose own pixels
 * then show the marks' shapes. Clear `fine` even if it fails. */
gboolean dw_lettering_refine (DwLettering *fine, const DwLettering *coarse,
                              const DwScene *copy, const DwScene *scene,
                              GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwLettering, dw_lettering_clear)
