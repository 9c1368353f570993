/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A photo is stored as its sensor lay, with an EXIF orientation. A map that was
 * made from it has no such tag, and lies as the tool saw the photo: upright if
 * it obeyed the tag, and else as stored. Orientations are EXIF's 1 to 8. */
#pragma once

#include "io/maps/edges.h"

typedef struct
{
  int      orientation; /* its file's */
  DwBox    frame;
  DwEdges *edges;

  /* The host may have left it as it is stored, so that an upright map is the
   * one to turn. */
  gboolean may_be_unturned;
} DwTurnedPhoto;

/* NULL if the orientation is upright. */
DwTurnedPhoto *dw_turned_photo_new (const DwPass *picture, int orientation);
void           dw_turned_photo_free (DwTurnedPhoto *photo);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwTurnedPhoto, dw_turned_photo_free)

/* The orientation that lays the map on the photo. */
int dw_turned_photo_match (const DwTurnedPhoto *photo, const DwPass *map,
                           GPtrArray *notes);

/* Turns the pixels as the orientation asks, and a normal pass's vectors too. */
gboolean dw_map_turn (DwPass *map, DwRole role, int orientation,
                      GError **error);

DwTurn dw_orientation_turn (int orientation);
