/* What a file holds, and its passes. It reads EXR, PNG, JPEG, TIFF, PGM, PPM
 * and PFM, telling them by their content. Call gegl_init first. */
#pragma once

#include "core/pass.h"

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
  gboolean    premultiplied; /* so that colour under alpha 0 is light */

  GPtrArray *passes; /* every DwFilePass, with a role or not */

  /* The pass that is chosen for each role, or NULL. A plain picture gets the
   * role that its stored tag gives, else its file's name, else its pixels. */
  const DwFilePass *roles[DW_N_ROLES];

  GStrv       view_layers, views; /* those to choose from; maybe none */
  const char *view_layer, *view;  /* those chosen, or "" */

  DwSettings *camera; /* the camera keys that the file gives; never NULL */

  struct DwFileSource *source; /* private */
} DwContents;

/* `settings` may be NULL. Of them, these count: the two keys above;
 * ROLE-layer=NAME, which gives the role to the pass of that name; and
 * ROLE-transfer. Of an EXR, only the header is read. Sentences that say what
 * was assumed are added to `notes`, here and below. */
DwContents *dw_contents_open (const char *path, const DwSettings *settings,
                              GPtrArray *notes, GError **error);
void        dw_contents_free (DwContents *contents);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwContents, dw_contents_free)

/* Reads the role's pass, and no other channel. If none is chosen, a second
 * object takes the scene's, and a plain picture serves any role; else it fails
 * with a list of what the file has. The pass's tag holds `roles`, and the keys
 * that the file gives for that role and for the camera. */
DwPass *dw_contents_read (const DwContents *contents, DwRole role,
                          GPtrArray *notes, GError **error);

/* Gives the role to the pass that dw_contents_read would take for it, and
 * empties the other roles. */
gboolean dw_contents_assign (DwContents *contents, DwRole role, GError **error);

/* Whether any role has the pass. */
gboolean dw_contents_uses (const DwContents *contents, const DwFilePass *pass);

/* Sets the error that lists what the file has instead of the role. */
void dw_contents_fail_role (const DwContents *contents, DwRole role,
                            GError **error);
