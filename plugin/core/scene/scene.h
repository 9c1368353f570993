/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scene: passes decoded once, so that no effect sees an encoding.
 *
 * Pixel coordinates run right and down, and a pixel's centre is at +0.5.
 * View space has +X right, +Y up and +Z towards the camera. */
#pragma once

#include "core/color.h"
#include "core/job.h"
#include "core/maths.h"
#include "core/scene/camera.h"
#include "core/scene/id-map.h"
#include "core/scene/pass.h"
#include "core/settings/found.h"
#include "core/view/transform.h"

#define DW_SKY INFINITY

/* The sky in a pass of distances that we write. It is Blender's value, which
 * unlike infinity survives being scaled. */
#define DW_STORED_SKY 1e10f

#define DW_N_QUANTILES 65 /* the ends of 64 equal shares */

/* The depth pass's quantisation: a + b·z + c·z² scene units at depth z. */
typedef struct
{
  float a, b, c;
} DwDepthStep;

/* A pixel of a photo near a step, where the depth map cannot be trusted and
 * hair mixes the two surfaces. These outrank the pixel's own depth. */
typedef struct
{
  float near_depth; /* 0 for a pixel that is not on a border */
  float far_depth;  /* may be DW_SKY */
  float coverage;   /* the nearer surface's share of it, from 0 to 1 */
} DwBorderPixel;

typedef struct DwScene DwScene;

/* How a scene's picture was blurred, so that what is laid on it later can go
 * through the same lens. */
typedef struct
{
  DwScene    *sharp;  /* what the blur was made from */
  const char *effect; /* static */
  DwSettings *settings;

  /* How much of each pixel shows the blur, which a mask or later ink may hide.
   * NULL if all of them do. */
  float *shares;
} DwBlurring;

struct DwScene
{
  int    width, height;
  double scale; /* pixels here per pixel of the full-size image */
  int    full_width, full_height;

  /* See dw_scene_enlarge. `original` is upright, shows the same frame, and has
   * no results on it that were laid since; it is NULL if the size was kept.
   * Only a preview's `scale` is below `result_scale`. */
  DwScene *original;
  double   result_scale;

  /* Of the result, in rows to the inch; 0 if it is not known. An `original` has
   * its own, by which it prints at the same size. */
  double dpi;

  /* See framing.h. An effect's scene is upright, and all of it is window. */
  DwInsets frame, window;
  DwTurn   turn;

  /* Rows of pixels; NULL unless they were asked for and found. */
  float   *depth;  /* planar view depth, above 0 and finite, or DW_SKY */
  DwVec3  *normal; /* unit length; +Z on the sky */
  DwColor *color;  /* finite */
  float   *mist;   /* 0 to 1 */
  DwColor *albedo;
  float   *shadow; /* 0 to 1, where 1 is lit, as the sky is */
  float   *matte;  /* 0 to 1 */
  DwIdMap *id_maps[DW_N_ROLES];

  DwBorderPixel *border; /* NULL for a render; see DW_BORDER_ROLES */

  /* With a view transform in force, `color` is what that shows, and `light` the
   * render before it. The light's alpha is how much of the render still shows:
   * in a painted scene, the rest of `color` is ink, fog or other paint. */
  DwViewTransform *view;
  DwColor         *light; /* may be NULL unless the effect asked for it */
  gboolean         is_painted;

  DwBlurring *blurring; /* NULL unless it is blurred, and the effect asked */

  /* The object-* passes, as a scene of this size with this camera. Its depth
   * is sky where the object is absent. */
  DwScene *object;

  DwRoles     passes; /* those that were read; other normals come from depth */
  DwStorage   color_storage;
  DwCamera    camera;
  DwVec3      up; /* the world's, in view space; NaN unless the passes tell */
  DwDepthStep depth_step;
  gboolean    has_terraces; /* that were left in it; see DwNeeds */
  gboolean    is_estimate;  /* a photo's depth, and not a renderer's */
  float       far_plane;    /* NaN if the pass has none */
  float focus_distance;     /* that the photo was taken with; 0 if not known */

  /* The depth range without the sky, and the depths that split the solid
   * pixels into equal shares. Where `near` and `far` are given, these follow
   * from them alone, so that frames agree. A scaled scene keeps them. */
  float nearest, farthest;
  float quantiles[DW_N_QUANTILES];

  GPtrArray *notes; /* translated sentences that say what was assumed */

  /* How each pass was read, in plain words; NULL if there is nothing to say. */
  char    *readings[DW_N_ROLES];
  gboolean white_is_near; /* in the depth pass, as it was read */

  /* Every reading key that was "auto", with its prefix and the value that it
   * got. Given to the other frames of a sequence, they fix the reading and the
   * depth range. The world's axes are left out, since a camera may turn. */
  DwSettings *resolved;

  DwFound *found; /* for the effect that is remade; may be NULL */

  const char *depth_flip; /* static; see dw_scene_flip_depth */

  /* The owners of a derived scene's planes; see dw_scene_derive. */
  DwScene *base;
  GBytes  *own_color, *own_depth, *own_normal, *own_light, *own_border;
};

/* What an effect that works in 3D wants besides depth: a normal pass reveals
 * the camera, and which way is up. */
#define DW_CAMERA_ROLES DW_ROLE_BIT (DW_ROLE_NORMAL)

/* What an effect wants besides depth, to get a photo's `border`. */
#define DW_BORDER_ROLES \
  (DW_ROLE_BIT (DW_ROLE_COLOR) | DW_ROLE_BIT (DW_ROLE_MATTE))

/* What an effect does with the light before a view transform. */
typedef enum
{
  DW_LIGHT_UNUSED,
  DW_LIGHT_ADDED, /* its layer is more light */
  DW_LIGHT_MOVED, /* it remakes the picture from sums of its pixels */

  /* It remakes the picture from other passes. Ink must then be told from the
   * render, so hosts keep the two apart even where no view is in force. */
  DW_LIGHT_REPLACED,
} DwLightUse;

/* What to load. Normals are made from depth when no pass holds them. Their pass
 * may be read unasked, to find whether the depth is radial. */
typedef struct
{
  DwRoles required;
  DwRoles optional;

  /* The effect lights or measures surfaces, and does not only find their edges.
   * Coarse depth then loses its terraces, staying within half a step, and
   * normals are used only if their directions are known. */
  gboolean smooth_depth;

  /* The effect works on the picture as it shows: the host gives the colour with
   * the earlier results on it, and the depth with that of their ink. */
  gboolean stacked;

  DwLightUse light;

  /* The effect is a lens; or it is part of what a lens sees, so that over a
   * blur it is blurred too. */
  gboolean blurs, follows_blur;

  /* With `smooth_depth`, when the scene also serves an effect without it:
   * leaves the smoothing to dw_scene_smooth. */
  gboolean keeps_terraces;

  /* The effect traces edges. The host of a picture that has been enlarged gives
   * it the scene's `original` too. */
  gboolean traces;

  /* Passes that it takes only from the `original` of an enlarged scene. */
  DwRoles from_original;

  /* ID passes of which it needs only each pixel's largest thing. */
  DwRoles unranked;
} DwNeeds;

/* A copy for a preview, `scale` times the size, rounded.
 * Colour is averaged; data never mixes two surfaces. */
DwScene *dw_scene_scale (const DwScene *scene, double scale, DwJob *job,
                         GError **error);

/* The same with only the depth and the normals. */
DwScene *dw_scene_scale_surfaces (const DwScene *scene, double scale,
                                  DwJob *job, GError **error);

#define DW_LEAST_ENLARGEMENT 0.01
#define DW_MOST_ENLARGEMENT 100

/* A new scene, for a result of `factor` times the size, rounded; it may be
 * below 1. Lengths in pixels and the resolution grow with it. Colour is
 * interpolated, and data never mixes two surfaces. Fails at once if it cannot
 * fit in memory. */
DwScene *dw_scene_enlarge (DwScene *scene, double factor, DwJob *job,
                           GError **error);

/* The same for effects with these needs, which saves time and memory: it lacks
 * the planes that they take from its original. */
DwScene *dw_scene_enlarge_for (DwScene *scene, DwNeeds needs, double factor,
                               DwJob *job, GError **error);

/* The whole number of times that the full-size picture can be reduced, and keep
 * a frame of 1280 pixels. That is enough for finding broad shapes and shade. */
int dw_scene_coarseness (const DwScene *scene);

/* A new scene with the same pixels, as if it had been enlarged: its `original`
 * is `factor` times smaller than it was, or than the scene, which is upright.
 */
DwScene *dw_scene_coarsen (const DwScene *scene, double factor, DwJob *job,
                           GError **error);

/* What a scene is to be enlarged to. */
typedef struct
{
  double scale; /* from 1 up; 0 stands for 1 */
  double dpi;
} DwPage;

static inline int
dw_page_side (DwPage page, int side)
{
  return (int) lround (side * MAX (page.scale, 1.0));
}

/* A preview of that page, `zoom` times its size, made without the page. */
DwScene *dw_scene_scale_page (DwScene *scene, DwPage page, double zoom,
                              DwJob *job, GError **error);

/* A scene never changes once it is made, so threads may share it. */
DwScene *dw_scene_new (void);
DwScene *dw_scene_ref (DwScene *scene);
void     dw_scene_unref (DwScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DwScene, dw_scene_unref)

/* A new scene that shares this one's planes, for its maker to alter before
 * anyone else sees it. It has notes of its own. */
DwScene *dw_scene_derive (DwScene *scene);

/* A new scene, whose result has this resolution. */
DwScene *dw_scene_with_dpi (DwScene *scene, double dpi);

/* These give a derived scene another plane, which it takes. */
void dw_scene_take_color (DwScene *derived, DwColor *color);
void dw_scene_take_depth (DwScene *derived, float *depth);
void dw_scene_take_border (DwScene *derived, DwBorderPixel *border);
void dw_scene_take_normal (DwScene *derived, DwVec3 *normal);
void dw_scene_take_light (DwScene *derived, DwColor *light,
                          gboolean is_painted);
void dw_scene_take_object (DwScene *derived, DwScene *object);

void dw_scene_take_found (DwScene *derived, DwFound *found);

/* Takes `shares`. Without `sharp`, the scene is no longer blurred. */
void dw_scene_set_blurring (DwScene *derived, DwScene *sharp,
                            const char *effect, const DwSettings *settings,
                            float *shares);

/* These share another scene's planes, of the same size: its colour, light and
 * blurring; or its depth and border. It must have the same base, or outlive
 * `derived`. */
void dw_scene_use_picture_of (DwScene *derived, const DwScene *other);
void dw_scene_use_depth_of (DwScene *derived, const DwScene *other);

/* A new scene, with what results have made of another of the same size: copies
 * of its depth and border, and its blurring. */
DwScene *dw_scene_adopt_stack (DwScene *scene, const DwScene *other,
                               GError **error);

/* Gives a derived scene another ID map, which must outlive it. */
void dw_scene_use_id_map (DwScene *derived, DwRole role, DwIdMap *map);

/* Puts a view in force in a derived scene. */
void dw_scene_set_view (DwScene *derived, DwViewTransform *view);

/* These make one of a derived scene's two pictures serve as the other too. */
void dw_scene_use_color_as_light (DwScene *derived);
void dw_scene_use_light_as_color (DwScene *derived);

/* The map of the last of the roles that the scene has, or NULL. */
const DwIdMap *dw_scene_id_map (const DwScene *scene, DwRoles roles);

/* The objects and then the materials that the roles' passes name; NULL without
 * such a pass. Free the array, but not the names. */
GPtrArray *dw_scene_names (const DwScene *scene, DwRoles roles);

/* The keys, with their prefix, that swap near and far in the reading of the
 * scene's depth pass. Merge them into the settings that it was loaded with. */
DwSettings *dw_scene_flip_depth (const DwScene *scene);

DwUnits dw_scene_units (const DwScene *scene);

/* The scene's pixels to one of the result's: below 1 in a reduced preview. */
static inline double
dw_scene_reduction (const DwScene *scene)
{
  return scene->scale / scene->result_scale;
}

/* Sizes and patterns go by the frame, so that a crop leaves them as they are.
 */
static inline DwBox
dw_scene_frame (const DwScene *scene)
{
  return dw_insets_box (scene->frame, scene->width, scene->height);
}

static inline float
dw_scene_frame_height (const DwScene *scene)
{
  return (float) dw_scene_frame (scene).height;
}

/* The frame's, as it is displayed, in pixel heights. */
static inline float
dw_scene_longer_side (const DwScene *scene)
{
  return dw_camera_longer_side (&scene->camera, dw_scene_frame (scene));
}

/* The depth that `share` of the solid pixels are nearer than. */
float dw_scene_quantile (const DwScene *scene, float share);

static inline size_t
dw_scene_size (const DwScene *scene)
{
  return (size_t) scene->width * scene->height;
}

static inline size_t
dw_scene_index (const DwScene *scene, int x, int y)
{
  return (size_t) y * scene->width + x;
}

/* Repeats the border for a pixel outside the picture. */
static inline size_t
dw_scene_clamped_index (const DwScene *scene, int x, int y)
{
  return dw_scene_index (scene, CLAMP (x, 0, scene->width - 1),
                         CLAMP (y, 0, scene->height - 1));
}

/* NULL unless the pixel is on a photo's border. */
static inline const DwBorderPixel *
dw_scene_border_at (const DwScene *scene, size_t index)
{
  return scene->border && scene->border[index].near_depth > 0.0f
             ? scene->border + index
             : NULL;
}

/* A depth between a border pixel's two: halfway, as the picture sees it. */
static inline float
dw_border_parting (const DwBorderPixel *border)
{
  return 2.0f / (1.0f / border->near_depth + 1.0f / border->far_depth);
}

/* The share of a pixel that is nearer than `depth`. */
static inline float
dw_scene_share_before (const DwScene *scene, size_t index, float depth)
{
  const DwBorderPixel *border = dw_scene_border_at (scene, index);

  if (!border)
    return scene->depth[index] < depth ? 1.0f : 0.0f;
  if (border->far_depth < depth)
    return 1.0f;
  return border->near_depth < depth ? border->coverage : 0.0f;
}

static inline gboolean
dw_is_sky (float depth)
{
  return depth == DW_SKY;
}

/* The view-space point at pixel coordinates (x, y) and depth z. */
static inline DwVec3
dw_scene_point (const DwScene *scene, float x, float y, float z)
{
  return dw_camera_unproject (&scene->camera, x, y, z);
}

/* The unit vector towards the camera from anything seen at (x, y). */
static inline DwVec3
dw_scene_to_camera (const DwScene *scene, float x, float y)
{
  if (scene->camera.projection != DW_PERSPECTIVE)
    return (DwVec3){ 0.0f, 0.0f, 1.0f };
  return dw_vec3_normalize (
      dw_vec3_scale (dw_scene_point (scene, x, y, 1.0f), -1.0f));
}

/* The height of a pixel at depth z, in scene units. */
static inline float
dw_scene_footprint (const DwScene *scene, float z)
{
  return dw_camera_footprint (&scene->camera, z);
}

static inline float
dw_depth_step_at (DwDepthStep step, float z)
{
  return step.a + z * (step.b + z * step.c);
}

static inline float
dw_scene_depth_step (const DwScene *scene, float z)
{
  return dw_depth_step_at (scene->depth_step, z);
}

/* Nearness grows towards the camera, and is linear across the picture of any
 * plane: 1/z in perspective, −z in an orthographic view. */
static inline float
dw_scene_nearness (const DwScene *scene, float z)
{
  return scene->camera.projection == DW_PERSPECTIVE ? 1.0f / z : -z;
}

static inline float
dw_scene_depth_of_nearness (const DwScene *scene, float nearness)
{
  return dw_scene_nearness (scene, nearness);
}

/* The nearness that one scene unit of depth is worth at a given nearness. */
static inline float
dw_scene_nearness_per_unit (const DwScene *scene, float nearness)
{
  return scene->camera.projection == DW_PERSPECTIVE ? nearness * nearness
                                                    : 1.0f;
}
