/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The lights, and what the surfaces make of them. */
#pragma once

#include "effects/common/colors.h"
#include "effects/common/interleave.h"
#include "effects/common/soa.h"
#include "effects/common/thickness.h"
#include "effects/effect.h"
#include "effects/relight/grid.h"

#define DW_N_LIGHTS 4

typedef enum
{
  DW_LIGHT_OFF,
  DW_LIGHT_DIRECTIONAL,
  DW_LIGHT_POINT,
} DwLightKind;

/* Whose colour the scattered light takes. */
typedef enum
{
  DW_SURFACE_PICTURE,
  DW_SURFACE_ALBEDO,
  DW_SURFACE_PLAIN,
} DwSurface;

typedef struct
{
  int     kind;
  DwVec3  direction; /* towards the light */
  DwPoint point;
  float   depth;
  float   reach; /* scene units at which a point light is half as bright */
  DwColor color;
  float   intensity;

  DwVec3 position; /* `point` at `depth`, in view space */
} DwRigLight;

typedef struct
{
  DwRigLight lights[DW_N_LIGHTS];

  float   existing, ambient;
  DwColor existing_color, ambient_color, sky_color;

  int     surface;
  DwColor surface_color;
  float   diffuse, tint, wrap;
  float   specular, roughness;
  float   rim, rim_power, rim_lit;
  DwColor rim_color;
  int     bands;
  float   band_softness;

  float    shadows, shadow_length, shadow_softness, thickness;
  float    smoothing, relief;
  gboolean edge_repair, protect_highlights;

  /* The scene's, or `denoised`; NULL where the grid alone serves. */
  const DwVec3 *normals;
  DwVec3       *denoised;
  DwSlabs       slabs;
  DwShapeGrid   grid; /* zeros unless the scene has a border */
} DwRig;

/* The share of each channel that stays of the picture's own light. */
static inline DwColor
dw_rig_kept_light (const DwRig *rig)
{
  const DwColor filter = rig->existing_color;

  return dw_color_scale (
      dw_color_mix (dw_grey (1.0f), dw_with_alpha (filter, 1.0f), filter.a),
      rig->existing);
}

/* A layer that adds cannot take light away, or spare the ink on a new surface.
 */
static inline gboolean
dw_rig_remakes_picture (const DwRig *rig)
{
  return rig->surface != DW_SURFACE_PICTURE || rig->sky_color.a > 0.0f ||
         !dw_color_equal (dw_rig_kept_light (rig), dw_grey (1.0f));
}

/* The rig at work on one region. */
typedef struct
{
  const DwRig   *rig;
  const DwScene *scene;

  /* How much of each light reaches each pixel of the pattern; NULL for all. */
  DwInterleave pattern;
  float       *reaching[DW_N_LIGHTS];
} DwLighting;

/* Sets `pattern` and `reaching`, which start as zeros. */
gboolean dw_lighting_cast (DwLighting *lighting, const DwSlabs *slabs,
                           const GeglRectangle *region, DwJob *job,
                           GError **error);
void     dw_lighting_clear (DwLighting *lighting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DwLighting, dw_lighting_clear)

/* The light on up to DW_RUN pixels of row y, before the surface colours it. */
typedef struct
{
  float diffuse[3][DW_RUN]; /* red, green and blue */
  float gloss[3][DW_RUN];   /* highlights and rim */
  float solid[DW_RUN];      /* 0 on the sky */
} DwLitRun;

/* `normals` has one for each of the `count` pixels from x on. */
void dw_rig_shade (const DwLighting *lighting, int x, int y, int count,
                   const DwVec3 *normals, DwLitRun *lit);

/* The same for surfaces at these depths, by the grid. */
void dw_rig_shade_depths (const DwLighting *lighting, int x, int y, int count,
                          const float *depths, DwLitRun *lit);

static inline DwColor
dw_picture_at (const DwScene *scene, size_t index)
{
  return scene->color ? scene->color[index] : dw_grey (1.0f);
}

/* The new light of a run's pixel i, which is the scene's pixel `index`, on a
 * surface that shows as `picture`. */
DwColor dw_rig_color (const DwLighting *lighting, const DwLitRun *lit, int i,
                      size_t index, DwColor picture);

/* For a scene with a border: fills the grid, and then gives up to DW_RUN pixels
 * their new light. With `normals`, they have one already, which may stay. */
gboolean dw_rig_prepare_photo (DwRig *rig, const DwScene *scene, DwJob *job,
                               GError **error);
void dw_rig_light_photo (const DwLighting *lighting, int x, int y, int count,
                         DwColor *pixels);

/* Fills a region of the layer. The second also smooths jagged edges. */
gboolean dw_rig_render (const DwRig *rig, const DwScene *scene,
                        const DwBand *region, DwJob *job, GError **error);
gboolean dw_rig_render_softened (const DwRig *rig, const DwScene *scene,
                                 const DwBand *region, DwJob *job,
                                 GError **error);

/* The same for a scene that holds only paint; see effects/light.h. */
gboolean dw_rig_render_paint (const DwRig *rig, const DwScene *scene,
                              const DwBand *region, DwJob *job, GError **error);
