/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The list of a file's passes, which each format's code fills in. */
#pragma once

#include "core/scene/pass.h"
#include "io/maps/file-keys.h"

/* Settings that choose among a file's view layers and stereo views. */
#define DW_KEY_VIEW_LAYER "view-layer"
#define DW_KEY_STEREO_VIEW "stereo-view"

/* Channels that belong together. Every text is valid UTF-8. */
typedef struct
{
  char *name;       /* "ViewLayer.Depth"; of a plain file, that file's name */
  char *view_layer; /* "" if it is in none */
  char *view;       /* likewise */
  GStrv channels;   /* "R", "G", "B": without the pass's name */

  DwStorage storage;
} DwFilePass;

typedef struct
{
  char       *name;          /* the path, for messages */
  const char *format;        /* "EXR" */
  int         width, height; /* upright; an EXR's display window */
  double      dpi;           /* rows to the inch; 0 if the file does not say */
  int orientation; /* EXIF's 2 to 8 if its picture is stored turned; else 0 */
  gboolean premultiplied; /* so that colour under alpha 0 is light */

  /* A HEIC file, or a JPEG that tells of depth. Its passes are "Photo", and any
   * of "Unblurred", "Depth" and "Matte", each of a size of its own. */
  gboolean is_photo;

  GPtrArray *passes; /* every DwFilePass, with a role or not */

  /* The pass that is chosen for each role, or NULL. A plain picture gets the
   * role that its stored tag gives, else its file's name, else its pixels. */
  const DwFilePass *roles[DW_N_ROLES];

  GStrv       view_layers, views; /* those to choose from; maybe none */
  const char *view_layer, *view;  /* those chosen, or "" */

  /* The view that the file's producer shows its light with by default; NULL if
   * the file holds a finished picture. */
  const char *usual_view;

  DwMapKeys map_keys; /* of the settings */

  DwSettings *camera; /* the camera keys that the file gives; never NULL */

  /* Of its picture, as in DwRaster: each may be NULL, and is borrowed. */
  GBytes *profile, *exif;

  struct DwFileSource *source; /* private */
} DwContents;
