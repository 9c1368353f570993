/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Selects by distance, facing and name, or cuts the picture into slices. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "effects/common/edge-repair.h"
#include "effects/common/ground.h"
#include "effects/common/subject/subject.h"
#include "effects/mask/matte.h"
#include "effects/mask/picks.h"

/* The share of the picture that the automatic range holds. */
#define AUTO_SHARE 0.5f

static const DwChoice outputs[] = {
  [DW_OUTPUT_LAYER] = { "layer", N_ ("New layer") },
  [DW_OUTPUT_LAYER_MASK] = { "layer-mask", N_ ("Layer mask") },
  [DW_OUTPUT_CHANNEL] = { "channel", N_ ("Channel") },
  [DW_OUTPUT_SELECTION] = { "selection", N_ ("Selection") },
  { NULL, NULL },
};

static const DwChoice facings[] = {
  { "any", N_ ("Any way") },
  { "up", N_ ("Up") },
  { "camera", N_ ("The camera") },
  { "direction", N_ ("A direction") },
  { NULL, NULL },
};

static const DwChoice spacings[] = {
  { "area", N_ ("Equal areas") },
  { "distance", N_ ("Equal distances") },
  { "parallax", N_ ("Equal parallax") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (DwMask, name)
#define ONE_MASK "slices=0"
static const DwParam params[] = {
  { "near", N_ ("From"), N_ ("The nearest distance that is selected"),
    DW_PARAM_POSITION, FIELD (near), "auto", .max = DW_PARAM_HUGE,
    .shown_when = ONE_MASK },
  { "far", N_ ("To"), N_ ("The farthest distance that is selected"),
    DW_PARAM_POSITION, FIELD (far), "auto", .max = DW_PARAM_HUGE,
    .shown_when = ONE_MASK },
  { "feather", N_ ("Feather"),
    N_ ("The distance beyond each end over which the mask fades out"),
    DW_PARAM_SPAN, FIELD (feather), "0", .max = DW_PARAM_HUGE,
    .shown_when = ONE_MASK, .anchor = "far", .reach = DW_REACH_FARTHER },
  { "sky", N_ ("Include the sky"), N_ ("Select the sky as well as the range"),
    DW_PARAM_BOOL, FIELD (sky), "no", .shown_when = ONE_MASK },
  { "invert", N_ ("Invert"), N_ ("Select all the rest instead"), DW_PARAM_BOOL,
    FIELD (invert), "no", .shown_when = ONE_MASK },
  { "output", N_ ("Make"), N_ ("What the mask becomes in GIMP"),
    DW_PARAM_CHOICE, FIELD (output), "layer", .choices = outputs,
    .shown_when = ONE_MASK },

  { "facing", N_ ("Facing"), N_ ("Select only the surfaces that face this way"),
    DW_PARAM_CHOICE, FIELD (facing), "any", .choices = facings,
    .group = N_ ("Facing"), .shown_when = ONE_MASK },
  { "direction", N_ ("Direction"),
    N_ ("The way that the selected surfaces face"), DW_PARAM_DIRECTION,
    FIELD (direction), "-1,1,1", .group = N_ ("Facing"),
    .shown_when = ONE_MASK " facing=direction" },
  { "up", N_ ("Up"), N_ ("Which way is up, if the passes do not tell"),
    DW_PARAM_DIRECTION, FIELD (up), "auto", .group = N_ ("Facing"),
    .shown_when = ONE_MASK " facing=up" },
  { "facing-angle", N_ ("Within"),
    N_ ("How far a selected surface may turn from that way"), DW_PARAM_NUMBER,
    FIELD (facing_angle), "35", .max = 180, .slider_max = 90, .unit = N_ ("°"),
    .group = N_ ("Facing"), .shown_when = ONE_MASK " facing!=any" },
  { "facing-feather", N_ ("Angle feather"),
    N_ ("The further turn over which the mask fades out"), DW_PARAM_NUMBER,
    FIELD (facing_feather), "15", .max = 180, .slider_max = 90,
    .unit = N_ ("°"), .group = N_ ("Facing"),
    .shown_when = ONE_MASK " facing!=any" },

  { "slices", N_ ("Slices"),
    N_ ("Instead of a mask, cut the picture into this many layers by depth"),
    DW_PARAM_INTEGER, FIELD (slices.count), "0", .max = DW_MAX_SLICES,
    .slider_max = 16, .group = N_ ("Slices") },
  { "spacing", N_ ("Spacing"), N_ ("Where the cuts between the slices lie"),
    DW_PARAM_CHOICE, FIELD (slices.spacing), "area", .choices = spacings,
    .group = N_ ("Slices"), .shown_when = "slices!=0" },
  { "defringe", N_ ("Defringe"),
    N_ ("Take the colour of what lay behind out of each slice's edge, for "
        "moving the slices apart"),
    DW_PARAM_BOOL, FIELD (slices.defringe), "no", .group = N_ ("Slices"),
    .shown_when = "slices!=0 edge-repair=yes" },
  DW_SOURCE_PARAM (DwMask, source, N_ ("Slices")),

  { "antialias", N_ ("Anti-aliasing"),
    N_ ("Smooth the border where the range ends on a slope"), DW_PARAM_BOOL,
    FIELD (antialias), "yes", .group = N_ ("Edges"), .shown_when = ONE_MASK },
  DW_EDGE_REPAIR_PARAM (DwMask, repair, N_ ("Edges")),

  { "objects", N_ ("Objects"),
    N_ ("Select only these objects of a Cryptomatte or ID pass"),
    DW_PARAM_NAMES, FIELD (objects), "", .if_empty = N_ ("All"),
    .named_by = DW_OBJECT_ID_ROLES, .shown_when = ONE_MASK },
  { "materials", N_ ("Materials"),
    N_ ("Select only these materials, and any objects that are named"),
    DW_PARAM_NAMES, FIELD (materials), "", .if_empty = N_ ("All"),
    .named_by = DW_ROLE_BIT (DW_ROLE_MATERIAL), .shown_when = ONE_MASK },
  { "subject", N_ ("Select the subject"),
    N_ ("Find the subject, and let an automatic range end behind it"),
    DW_PARAM_BOOL, FIELD (subject), "no", .shown_when = ONE_MASK },
  { NULL },
};

static const DwPreset presets[] = {
  { "subject", N_ ("Subject"), "subject=yes" },
  { "background", N_ ("Background"), "invert=yes" },
  { "sky", N_ ("Sky"), "far=100% invert=yes" },
  { "tops", N_ ("Floors and tops"), "far=100% facing=up" },
  { "parallax", N_ ("Slices for parallax"), "slices=5 defringe=yes" },
  { NULL, NULL, NULL },
};

static gboolean
is_by_names_alone (const DwMask *mask)
{
  return (*mask->objects || *mask->materials) && mask->slices.count == 0 &&
         isnan (mask->near) && isnan (mask->far) &&
         mask->facing == DW_FACING_ANY && !mask->sky;
}

static DwNeeds
needs (const void *state)
{
  const DwMask *mask = state;
  DwNeeds       wanted = { .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                           .smooth_depth = TRUE,
                           .stacked = mask->source == DW_SOURCE_VISIBLE };

  if (is_by_names_alone (mask))
    {
      wanted.optional = wanted.required;
      wanted.required = 0;
    }
  if (mask->slices.count > 0)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_COLOR);
  if (mask->repair)
    wanted.optional |= DW_BORDER_ROLES & ~wanted.required;
  if (mask->slices.count == 0 && mask->facing != DW_FACING_ANY)
    wanted.optional |= DW_ROLE_BIT (DW_ROLE_NORMAL);
  if (mask->slices.count == 0 && *mask->objects)
    wanted.optional |= DW_OBJECT_ID_ROLES;
  if (mask->slices.count == 0 && *mask->materials)
    wanted.required |= DW_ROLE_BIT (DW_ROLE_MATERIAL);
  return wanted;
}

static gboolean
resolve_range (DwMask *mask, const DwScene *scene, GError **error)
{
  if (mask->far <= mask->near)
    return dw_fail (
        error, DW_ERROR_SETTING,
        _ ("The range is empty: far (%g) is not beyond near (%g). "
           "Make far greater than near, and use invert=yes for what "
           "lies outside a range."),
        mask->far, mask->near);

  /* Whoever gives only the near end means all that lies beyond it. */
  dw_resolve (&mask->far, mask->near > scene->nearest ||
                                  mask->facing != DW_FACING_ANY || mask->picked
                              ? fmaxf (scene->farthest, mask->near)
                          : mask->subject
                              ? dw_depth_behind_subject (scene)
                              : dw_scene_quantile (scene, AUTO_SHARE));
  dw_resolve (&mask->near, dw_min (scene->nearest, mask->far));

  mask->low = mask->near <= scene->nearest ? -G_MAXFLOAT : mask->near;
  mask->high =
      mask->far >= scene->farthest && mask->far <= scene->farthest * 1.000001f
          ? G_MAXFLOAT
          : mask->far;
  return TRUE;
}

static gboolean
pick (DwMask *mask, const DwScene *scene, DwJob *job, GError **error)
{
  if (!*mask->objects && !*mask->materials)
    return TRUE;
  if (*mask->objects && !dw_scene_id_map (scene, DW_OBJECT_ID_ROLES))
    return dw_fail (error, DW_ERROR_MISSING_PASS,
                    _ ("“objects” needs a Cryptomatte or ID pass, and there is "
                       "none. Render one, or add its file."));

  mask->picked = dw_alloc (dw_scene_size (scene), sizeof (float), error);
  if (!mask->picked)
    return FALSE;
  memset (mask->picked, 0, dw_scene_size (scene) * sizeof (float));
  return (!*mask->objects ||
          dw_picks_cover (scene, DW_OBJECT_ID_ROLES, "objects", mask->objects,
                          mask->picked, job, error)) &&
         (!*mask->materials ||
          dw_picks_cover (scene, DW_ROLE_BIT (DW_ROLE_MATERIAL), "materials",
                          mask->materials, mask->picked, job, error));
}

static gboolean
is_empty (const float *shares, size_t count)
{
  for (size_t i = 0; i < count; i++)
    if (shares[i] > 0.0f)
      return FALSE;
  return TRUE;
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  DwMask  *mask = state;
  DwGround ground;

  if (mask->slices.count > 0)
    {
      dw_slices_place (&mask->slices, scene);
      return TRUE;
    }

  if (mask->facing == DW_FACING_UP)
    {
      if (!dw_ground_find (scene, mask->up, &ground, error))
        return FALSE;
      mask->direction = mask->up = ground.up;
    }
  if (!pick (mask, scene, job, error))
    return FALSE;

  mask->notes = g_ptr_array_new_with_free_func (g_free);
  if (mask->picked && is_empty (mask->picked, dw_scene_size (scene)))
    dw_notes_add (mask->notes,
                  _ ("Nothing that is named shows in this picture."));
  return !scene->depth || resolve_range (mask, scene, error);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const DwMask *mask = state;

  if (mask->slices.count > 0)
    return (DwProduct){ DW_PRODUCT_SLICES, DW_BLEND_REPLACE,
                        .n_pictures = mask->slices.count };
  return (DwProduct){ DW_PRODUCT_MATTE, .output = mask->output,
                      .notes = mask->notes };
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  const DwMask *mask = state;

  if (mask->slices.count > 0)
    dw_slices_render (&mask->slices, mask->repair, scene, band);
  else
    dw_mask_render (mask, scene, band);
}

static void
clear (void *state)
{
  DwMask *mask = state;

  g_free (mask->picked);
  g_clear_pointer (&mask->notes, g_ptr_array_unref);
}

static char *
explain_empty (const void *state, const DwScene *scene)
{
  const DwMask *mask = state;

  if (mask->invert)
    return g_strdup (_ ("All of the picture is chosen, and then inverted. "
                        "Choose less, or turn off “invert”."));
  if (scene->depth &&
      (mask->near > scene->farthest || mask->far < scene->nearest))
    return g_strdup_printf (_ ("“near” and “far” miss the scene, which runs "
                               "from %g to %g. Move them into it."),
                            scene->nearest, scene->farthest);
  return g_strdup (_ (
      "No pixel meets all the conditions. Widen the range, or ask for less."));
}

const DwEffect dw_mask_effect = {
  .name = "mask",
  .title = N_ ("Depth Mask"),
  .menu_label = N_ ("Depth Mask…"),
  .blurb = N_ ("Select by distance, facing, object or material, or cut the "
               "picture into depth slices"),
  .menu_group = DW_MENU_DATA,
  .params = params,
  .state_size = sizeof (DwMask),
  .needs = needs,
  .prepare = prepare,
  .render = render,
  .describe = describe,
  .explain_empty = explain_empty,
  .presets = presets,
  .first_use = "subject=yes",
  .clear = clear,
};
