/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gallery's grid: every look, with a thumbnail of what it makes of the
 * picture. The thumbnails are rendered in turn, off the main thread. */
#pragma once

#include <gtk/gtk.h>

#include "presets/look.h"

/* What the gallery cannot do without. */
#define DW_SHELF_ROLES \
  (DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_DEPTH))

typedef struct
{
  char       *name;
  DwLook     *look; /* NULL if it cannot be read, and `damage` says why */
  GError     *damage;
  DwSettings *settings; /* of its controls, kept while another is chosen */
  GtkWidget  *child, *thumbnail;
} DwCard;

typedef struct DwShelf DwShelf;

DwShelf *dw_shelf_new (GtkFlowBox *box);
void     dw_shelf_free (DwShelf *shelf);

/* Reads the looks, and makes new cards. None is chosen. */
void dw_shelf_fill (DwShelf *shelf);

/* The card of this look; the first if there is none, or for NULL. */
DwCard *dw_shelf_find (const DwShelf *shelf, const char *name);

void    dw_shelf_choose (DwShelf *shelf, const DwCard *card);
DwCard *dw_shelf_chosen (const DwShelf *shelf); /* may be NULL */

/* What one scene needs to serve all the looks, and `more` too. It requires only
 * DW_SHELF_ROLES, so that a look that lacks a pass stops no other. */
DwNeeds dw_shelf_needs (const DwShelf *shelf, DwNeeds more);

/* A role that `needs` requires and such a scene lacks, with an error that says
 * so; else DW_NO_ROLE. */
DwRole dw_shelf_find_lack (const DwScene *scene, DwNeeds needs, GError **error);

/* Starts on the thumbnails, unless they are of this scene already. NULL stops.
 */
void dw_shelf_show (DwShelf *shelf, DwScene *scene);
