/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the stages of dw_scene_load share. */
#pragma once

#include "decode/depth/depth.h"
#include "decode/normal/normal.h"
#include "decode/pass-reader.h"

/* One role's pass, with its keys. */
typedef struct
{
  DwPass    *pass;
  DwPassKeys keys;
} DwInput;

/* The scene's own depth and normals, or the second object's. */
typedef struct
{
  DwScene        *scene;
  DwRole          depth_role, normal_role;
  DwInput         depth; /* its pass is kept only if it holds normals too */
  DwDepthReading  depth_reading;
  DwNormalReading normal_reading;

  /* The see-through surfaces that were made solid, at the depth pass's size;
   * NULL if there were none. */
  guint8 *panes;
  int     panes_width, panes_height;
} DwSurfaces;

typedef struct
{
  DwScene          *scene;
  DwNeeds           needs;
  const DwSettings *overrides;
  DwPassReader      reader;
  gpointer          reader_data;
  DwJob            *job;

  int              n_read;
  int              depth_width, depth_height; /* before it is resized */
  int              matte_height;              /* likewise */
  DwSurfaces       own, object;
  DwCameraEstimate estimate;
  DwPass          *early[DW_N_ROLES]; /* see dw_input_peek */
} DwLoading;

void dw_loading_clear (DwLoading *loading);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwLoading, dw_loading_clear)

static inline void
dw_input_clear (DwInput *input)
{
  g_clear_pointer (&input->pass, dw_pass_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwInput, dw_input_clear)

static inline gboolean
dw_loading_wants (const DwLoading *loading, DwRole role)
{
  return ((loading->needs.required | loading->needs.optional) &
          DW_ROLE_BIT (role)) != 0;
}

static inline gboolean
dw_loading_requires (const DwLoading *loading, DwRole role)
{
  return (loading->needs.required & DW_ROLE_BIT (role)) != 0;
}

/* The pass's tag becomes all that is said about it. */
gboolean dw_input_read_keys (const DwLoading *loading, DwRole role,
                             DwInput *input, GError **error);

/* Leaves the pass NULL if nothing holds the role, and it may be missed. */
gboolean dw_input_read (DwLoading *loading, DwRole role, gboolean required,
                        DwInput *input, GError **error);

/* A role's pass as evidence about another, whether the effect wants it or not.
 * It is kept for dw_input_read, which also reports any fault. NULL if there is
 * none to be had. It has its own size. */
const DwPass *dw_input_peek (DwLoading *loading, DwRole role);

gboolean dw_input_check_size (const DwLoading *loading, const DwPass *pass,
                              GError **error);

/* Data of the picture's shape is resized to it; an object's never is. */
gboolean dw_input_fit_size (const DwLoading *loading, DwRole role, DwPass *pass,
                            GError **error);

/* Counts the pass, if there is one, as read, and gives it the scene's size. */
gboolean dw_input_accept (DwLoading *loading, DwRole role, DwPass *pass,
                          GError **error);

/* Reads a role that is wanted, at the scene's size. */
gboolean dw_input_read_fitted (DwLoading *loading, DwRole role, DwInput *input,
                               GError **error);

/* The second object's scene, which shares the size, the camera and the notes.
 */
DwScene *dw_loading_object (DwScene *scene);

gboolean dw_depth_load (DwLoading *loading, DwSurfaces *surfaces,
                        GError **error);

gboolean dw_depth_fit_to_color (DwLoading *loading, const DwPass *color,
                                GError **error);

/* Resolves what the depth left open, and makes the normals if they are wanted.
 */
gboolean dw_surfaces_finish (DwLoading *loading, DwSurfaces *surfaces,
                             GError **error);
