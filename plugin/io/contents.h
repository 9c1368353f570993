/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a file holds, and its passes. It reads EXR, PNG, JPEG, HEIC, TIFF, WebP,
 * BMP, TGA, Radiance HDR, PGM, PPM, PFM, NPY and NPZ, telling them by their
 * content. Call gegl_init first. */
#pragma once

#include "io/listing.h"

/* `settings` may be NULL. Of them, these count: the two keys of listing.h;
 * layout; ROLE-layer=NAME, which gives the role to the pass of that name; and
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

/* Says that these roles are about to be read, which is then much quicker in an
 * EXR. Read ID passes first, for the least memory. */
void dw_contents_expect (const DwContents *contents, DwRoles roles);

/* Gives the role to the pass that dw_contents_read would take for it, and
 * empties the other roles. */
gboolean dw_contents_assign (DwContents *contents, DwRole role, GError **error);

/* Whether the colour is a photo's picture from before the phone blurred it. */
gboolean dw_contents_is_unblurred (const DwContents *contents);

/* Makes the colour the picture that a viewer shows, though the photo holds an
 * unblurred one; unless the settings name a pass. */
void dw_contents_keep_blur (DwContents *contents);

/* Whether the file is a phone's photo with depth inside. It reads only
 * metadata, so dw_contents_open may yet find that the depth is damaged. */
gboolean dw_file_holds_depth (const char *path);

/* Whether the settings say that its picture's fourth channel is depth. */
gboolean dw_contents_has_depth_in_alpha (const DwContents *contents);

/* Whether any role has the pass. */
gboolean dw_contents_uses (const DwContents *contents, const DwFilePass *pass);

/* Whether it is a JPEG or HEIC photo without depth. Then the error says why. */
gboolean dw_contents_lacks_depth (const DwContents *contents, GError **error);

/* Sets the error that lists what the file has instead of the role. */
void dw_contents_fail_role (const DwContents *contents, DwRole role,
                            GError **error);

/* Whether the key chooses among a file's passes. */
static inline gboolean
dw_is_file_key (const char *key)
{
  return g_str_equal (key, DW_KEY_VIEW_LAYER) ||
         g_str_equal (key, DW_KEY_STEREO_VIEW) ||
         dw_params_find (dw_map_file_params, key) || dw_is_layer_key (key);
}
