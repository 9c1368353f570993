/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Gives the light the surfaces' colours and the picture's anti-aliased edges,
 * and lays it on what stays of the picture. */
#include "config.h"

#include "effects/relight/rig.h"

#include "effects/common/colors.h"
#include "effects/common/edge-repair.h"
#include "effects/common/shadows.h"
#include "effects/render.h"

/* The cosine between neighbours' normals below which they meet in a crease. */
#define CREASE 0.9f

/* The least such cosine on a round thing's last pixels. */
#define CURVE 0.8f

/* At a crease, one neighbour has at most this share of the whole turn. */
#define LOPSIDED 0.02f

/* Colours nearer together than this, for their brightness, tell nothing; a
 * pixel is then taken to lie mostly on its own side of the crease. */
#define COLOR_NOISE 0.03f
#define OWN_SHARE 0.8f

#define DARKEST_ALBEDO 1e-3f /* keeps a division finite */
#define LEAST_ROOM 1e-4f     /* so does this */

/* A colour beyond sRGB has negative parts, and would fade without them. */
static inline float
reflected (float surface, float tint)
{
  return dw_mix (1.0f, dw_clamp (surface, -1.0f, 1.0f), tint);
}

static inline DwColor
colored (const DwLitRun *lit, int i, DwColor surface, float tint)
{
  return (DwColor){
    lit->diffuse[0][i] * reflected (surface.r, tint) + lit->gloss[0][i],
    lit->diffuse[1][i] * reflected (surface.g, tint) + lit->gloss[1][i],
    lit->diffuse[2][i] * reflected (surface.b, tint) + lit->gloss[2][i], 1.0f
  };
}

/* What the sky's colour changes in a pixel that is already dimmed. */
static DwColor
with_sky (const DwRig *rig, DwColor light, DwColor picture, float solid)
{
  const DwColor kept = dw_rig_kept_light (rig), sky = rig->sky_color;
  const float   share = sky.a * (1.0f - solid);

  return (DwColor){ light.r + share * (sky.r - kept.r * picture.r),
                    light.g + share * (sky.g - kept.g * picture.g),
                    light.b + share * (sky.b - kept.b * picture.b), 1.0f };
}

static inline DwColor
surface_at (const DwLighting *lighting, size_t index, DwColor picture)
{
  const DwRig *rig = lighting->rig;

  if (rig->surface == DW_SURFACE_PICTURE)
    return picture;
  return rig->surface == DW_SURFACE_ALBEDO ? lighting->scene->albedo[index]
                                           : rig->surface_color;
}

DwColor
dw_rig_color (const DwLighting *lighting, const DwLitRun *lit, int i,
              size_t index, DwColor picture)
{
  const DwRig  *rig = lighting->rig;
  const DwColor light =
      colored (lit, i, surface_at (lighting, index, picture), rig->tint);

  return rig->sky_color.a > 0.0f ? with_sky (rig, light, picture, lit->solid[i])
                                 : light;
}

static void
shade_run (const DwLighting *lighting, int x, int y, int count,
           DwColor *restrict pixels)
{
  const DwScene *scene = lighting->scene;
  const size_t   first = dw_scene_index (scene, x, y);
  const DwRig   *rig = lighting->rig;
  const float    tint = rig->tint;
  DwLitRun       lit;

  dw_rig_shade (lighting, x, y, count, rig->normals + first, &lit);
  if (scene->color && rig->surface == DW_SURFACE_PICTURE)
    for (int i = 0; i < count; i++)
      pixels[i] = colored (&lit, i, scene->color[first + i], tint);
  else
    for (int i = 0; i < count; i++)
      pixels[i] = colored (
          &lit, i, surface_at (lighting, first + i, dw_grey (1.0f)), tint);

  for (int i = 0; rig->sky_color.a > 0.0f && i < count; i++)
    pixels[i] = with_sky (rig, pixels[i], dw_picture_at (scene, first + i),
                          lit.solid[i]);
}

/* The albedo pass is anti-aliased too, so that of the surface at `index` is
 * taken one pixel farther from the `other`, if the surface reaches there. */
static size_t
unmixed_index (const DwScene *scene, size_t index, size_t other)
{
  const int x = (int) (index % scene->width), y = (int) (index / scene->width);
  const int dx = CLAMP (x - (int) (other % scene->width), -1, 1);
  const int dy = CLAMP (y - (int) (other / scene->width), -1, 1);

  return dw_depth_jumps (scene, x, y, dx, dy)
             ? index
             : dw_scene_clamped_index (scene, x + dx, y + dy);
}

/* Scales two guesses, so that they mix to the `own` value of their pixel. */
static void
fit_to_pixel (float *near, float *far, float near_share, float own)
{
  *near = dw_sat (*near) + DARKEST_ALBEDO;
  *far = dw_sat (*far) + DARKEST_ALBEDO;

  const float gain = own / dw_mix (*far, *near, near_share);

  *near *= gain;
  *far *= gain;
}

static void
split_albedo (const DwScene *scene, const DwEdgeSplit *split, size_t pixel,
              DwColor *near, DwColor *far)
{
  const DwColor own = scene->albedo[pixel];

  *near =
      scene->albedo[unmixed_index (scene, split->near_index, split->far_index)];
  *far =
      scene->albedo[unmixed_index (scene, split->far_index, split->near_index)];
  fit_to_pixel (&near->r, &far->r, split->near_share, own.r);
  fit_to_pixel (&near->g, &far->g, split->near_share, own.g);
  fit_to_pixel (&near->b, &far->b, split->near_share, own.b);
}

/* The light on one of the two surfaces in a mixed pixel. */
static DwColor
light_at (const DwLighting *lighting, size_t index, DwColor picture,
          DwColor surface)
{
  const DwScene *scene = lighting->scene;
  const DwRig   *rig = lighting->rig;
  const int x = (int) (index % scene->width), y = (int) (index / scene->width);
  const DwVec3 normal = rig->normals == scene->normal
                            ? dw_unmixed_normal (scene, x, y)
                            : rig->normals[index];
  DwLitRun     lit;

  dw_rig_shade (lighting, x, y, 1, &normal, &lit);
  return with_sky (rig, colored (&lit, 0, surface, rig->tint), picture,
                   lit.solid[0]);
}

static inline DwVec3
rgb (DwColor color)
{
  return (DwVec3){ color.r, color.g, color.b };
}

static DwColor
blend (const DwEdgeSplit *split, const DwLighting *lighting, size_t pixel)
{
  DwColor near = surface_at (lighting, pixel, split->near_color);
  DwColor far = surface_at (lighting, pixel, split->far_color);

  if (lighting->rig->surface == DW_SURFACE_ALBEDO)
    split_albedo (lighting->scene, split, pixel, &near, &far);
  near = light_at (lighting, split->near_index, split->near_color, near);
  far = light_at (lighting, split->far_index, split->far_color, far);

  /* Opaque, whatever the rounding of the shares. */
  return dw_with_alpha (dw_edge_overlay (split, DW_BLEND_ADDITION, near, far),
                        1.0f);
}

/* Like dw_edge_split, for two faces that meet without a step in depth. */
static gboolean
split_crease (const DwLighting *lighting, int x, int y, DwEdgeSplit *split)
{
  const DwScene *scene = lighting->scene;
  const DwVec3  *normals = lighting->rig->normals;
  const size_t   here = dw_scene_index (scene, x, y), width = scene->width;
  const float    across = dw_vec3_dot (normals[here - 1], normals[here + 1]);
  const float down = dw_vec3_dot (normals[here - width], normals[here + width]);

  if (dw_min (across, down) > CREASE)
    return FALSE;

  const size_t stride = across < down ? 1 : width;
  const size_t a = here - stride, b = here + stride;
  const float  like_a = dw_vec3_dot (normals[here], normals[a]);
  const float  like_b = dw_vec3_dot (normals[here], normals[b]);

  /* A tight curve, a third face and an anti-aliased pass all stay as they are.
   */
  if (dw_max (like_a, like_b) <
          1.0f - LOPSIDED * (1.0f - dw_min (across, down)) ||
      dw_is_sky (scene->depth[a] + scene->depth[here] + scene->depth[b]))
    return FALSE;

  const DwVec3 from = rgb (scene->color[b]), to = rgb (scene->color[a]);
  const DwVec3 span = dw_vec3_sub (to, from);
  const float  doubt =
      COLOR_NOISE * COLOR_NOISE * dw_vec3_dot (from, from) + 1e-12f;
  const float seen =
      dw_vec3_dot (dw_vec3_sub (rgb (scene->color[here]), from), span);
  const float presumed = like_a > like_b ? OWN_SHARE : 1.0f - OWN_SHARE;
  const float share =
      (seen + doubt * presumed) / (dw_vec3_dot (span, span) + doubt);

  *split = (DwEdgeSplit){ .near_share = like_a > like_b
                                            ? dw_clamp (share, 0.5f, 1.0f)
                                            : dw_clamp (share, 0.0f, 0.5f),
                          .near_color = scene->color[a],
                          .far_color = scene->color[b],
                          .near_index = a,
                          .far_index = b };
  return TRUE;
}

static DwVec3
point_at (const DwScene *scene, size_t index)
{
  return dw_pixel_point (scene, (int) (index % scene->width),
                         (int) (index / scene->width), scene->depth[index]);
}

/* A round thing's last pixels fall away as steeply as a step. But its chords
 * are square to the mean of the normals at their ends. */
static gboolean
is_one_curve (const DwScene *scene, const DwEdgeSplit *split)
{
  const DwVec3 a = scene->normal[split->near_index];
  const DwVec3 b = scene->normal[split->far_index];
  const DwVec3 chord = dw_vec3_sub (point_at (scene, split->near_index),
                                    point_at (scene, split->far_index));

  return dw_vec3_dot (a, b) > CURVE &&
         fabsf (dw_vec3_dot (chord, dw_vec3_add (a, b))) <
             dw_scene_footprint (scene, split->near_depth);
}

/* `row` holds the pixels from column `start` up to `end`. */
static void
repair_row (const DwLighting *lighting, int start, int end, int y, DwColor *row)
{
  const DwScene *scene = lighting->scene;
  DwEdgeSplit    split;

  if (y > 0 && y < scene->height - 1)
    for (int x = MAX (start, 1); x < MIN (end, scene->width - 1); x++)
      if (split_crease (lighting, x, y, &split))
        row[x - start] = blend (&split, lighting, dw_scene_index (scene, x, y));

  for (int x = dw_edge_next (scene, start, y, end); x < end;
       x = dw_edge_next (scene, x + 1, y, end))
    if (dw_edge_split (scene, x, y, &split) && !is_one_curve (scene, &split))
      row[x - start] = blend (&split, lighting, dw_scene_index (scene, x, y));
}

/* The share of the new light that eases a channel towards white, and never
 * takes it there. */
static inline float
share_that_fits (float kept, float added)
{
  const float room = dw_max (1.0f - kept, LEAST_ROOM);

  return room / sqrtf (room * room + added * added);
}

/* All channels are held back alike, so that skin keeps its hue. */
static void
protect_highlights (const DwLighting *lighting, size_t first, int count,
                    DwColor *row)
{
  const DwColor kept = dw_rig_kept_light (lighting->rig);

  for (int i = 0; i < count; i++)
    {
      const DwColor picture = dw_picture_at (lighting->scene, first + i);

      row[i] = dw_color_scale (
          row[i],
          dw_min (
              share_that_fits (kept.r * picture.r, dw_max (row[i].r, 0)),
              dw_min (
                  share_that_fits (kept.g * picture.g, dw_max (row[i].g, 0)),
                  share_that_fits (kept.b * picture.b, dw_max (row[i].b, 0)))));
    }
}

/* Turns a row of new light into the whole picture. */
static void
add_kept_light (const DwLighting *lighting, size_t first, int count,
                DwColor *row)
{
  const DwColor kept = dw_rig_kept_light (lighting->rig);

  for (int i = 0; i < count; i++)
    {
      const DwColor picture = dw_picture_at (lighting->scene, first + i);

      row[i] = (DwColor){ row[i].r + kept.r * picture.r,
                          row[i].g + kept.g * picture.g,
                          row[i].b + kept.b * picture.b, picture.a };
    }
}

static void
shade_band (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwLighting   *lighting = state;
  const DwRig        *rig = lighting->rig;
  const GeglRectangle area = band->area;

  for (int y = area.y; y < area.y + area.height; y++)
    {
      DwColor     *row = dw_band_pixel_at (band, area.x, y);
      const size_t first = dw_scene_index (scene, area.x, y);

      for (int i = 0; rig->normals && i < area.width; i += DW_RUN)
        shade_run (lighting, area.x + i, y, MIN (DW_RUN, area.width - i),
                   row + i);
      if (rig->normals && rig->edge_repair && scene->color)
        repair_row (lighting, area.x, area.x + area.width, y, row);
      for (int i = 0; rig->grid.normals && i < area.width; i += DW_RUN)
        dw_rig_light_photo (lighting, area.x + i, y,
                            MIN (DW_RUN, area.width - i), row + i);

      /* A view has a shoulder of its own. */
      if (rig->protect_highlights && scene->color && !scene->view)
        protect_highlights (lighting, first, area.width, row);
      if (dw_rig_remakes_picture (rig))
        add_kept_light (lighting, first, area.width, row);
    }
}

gboolean
dw_lighting_cast (DwLighting *lighting, const DwSlabs *slabs,
                  const GeglRectangle *region, DwJob *job, GError **error)
{
  const DwRig *rig = lighting->rig;

  if (!dw_interleave_init (&lighting->pattern, lighting->scene, region, job,
                           error))
    return FALSE;

  for (int n = 0; n < DW_N_LIGHTS; n++)
    {
      const DwRigLight   *light = &rig->lights[n];
      const DwShadowLight caster = { light->direction, rig->shadow_length,
                                     rig->shadow_softness,
                                     light->kind == DW_LIGHT_POINT,
                                     light->position };

      if (light->kind == DW_LIGHT_OFF)
        continue;

      dw_job_aim (job, 0.9 - 0.1 * (DW_N_LIGHTS - 1 - n));
      lighting->reaching[n] =
          dw_shadows_cast (&lighting->pattern, slabs, &caster, job, error);
      if (!lighting->reaching[n])
        return FALSE;
    }
  return TRUE;
}

void
dw_lighting_clear (DwLighting *lighting)
{
  dw_interleave_clear (&lighting->pattern);
  for (int n = 0; n < DW_N_LIGHTS; n++)
    g_free (lighting->reaching[n]);
}

gboolean
dw_rig_render (const DwRig *rig, const DwScene *scene, const DwBand *region,
               DwJob *job, GError **error)
{
  g_auto (DwLighting) lighting = { rig, scene };

  dw_job_aim (job, 0.55);
  return (rig->shadows == 0.0f || !rig->normals ||
          dw_lighting_cast (&lighting, &rig->slabs, &region->area, job,
                            error)) &&
         dw_render_in_bands (shade_band, &lighting, scene, region, job, error);
}
