/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Shows the decoded passes, as layers that are passes themselves. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "effects/common/colors.h"
#include "effects/effect.h"

/* White is the sky, so solid things stop one 8-bit code short of it. */
#define LAST_SOLID (254.0f / 255.0f)

/* The most that a tag's `near` and `far` can be. */
#define MAX_TAGGED 1e9

/* A tag leaves nothing to be guessed. */
#define PLAIN_DEPTH "role=depth scale=1 radial=no channel=red empty=sky snap=no"

typedef enum
{
  SHOW_DEPTH,
  SHOW_DISTANCE,
  SHOW_NORMAL,
  SHOW_ALBEDO,
  SHOW_SHADOW,
  SHOW_MATTE,
} Show;

typedef enum
{
  SPACING_LINEAR,
  SPACING_INVERSE,
} Spacing;

typedef struct
{
  int      show, spacing;
  gboolean false_color;
  float    near, far;
} Decode;

static const DwChoice shows[] = {
  { "depth", N_ ("Depth, from black to white") },
  { "distance", N_ ("Distance in scene units") },
  { "normal", N_ ("Normals") },
  { "albedo", N_ ("Albedo") },
  { "shadow", N_ ("Shadow") },
  { "matte", N_ ("Matte") },
  { NULL, NULL },
};

static const DwRole extra_roles[] = {
  [SHOW_ALBEDO] = DW_ROLE_ALBEDO,
  [SHOW_SHADOW] = DW_ROLE_SHADOW,
  [SHOW_MATTE] = DW_ROLE_MATTE,
};

static const DwChoice spacings[] = {
  { "linear", N_ ("Even") },
  { "inverse", N_ ("Finer nearby") },
  { NULL, NULL },
};

#define FIELD(name) offsetof (Decode, name)

static const DwParam params[] = {
  { "show", N_ ("Show"), N_ ("What the new layer holds"), DW_PARAM_CHOICE,
    FIELD (show), "depth", .choices = shows },
  { "false-color", N_ ("False colour"),
    N_ ("Run from red nearby to blue far away. The layer is then a picture, "
        "not a pass."),
    DW_PARAM_BOOL, FIELD (false_color), "no", .shown_when = "show=depth" },
  { "spacing", N_ ("Spacing"),
    N_ ("Whether the shades follow the distance or its inverse, which suits a "
        "deep scene"),
    DW_PARAM_CHOICE, FIELD (spacing), "linear", .choices = spacings,
    .shown_when = "show=depth" },
  { "near", N_ ("Near"), N_ ("The depth that is black"), DW_PARAM_POSITION,
    FIELD (near), "auto", .max = MAX_TAGGED, .shown_when = "show=depth" },
  { "far", N_ ("Far"), N_ ("The depth that is white, like the sky"),
    DW_PARAM_POSITION, FIELD (far), "auto", .max = MAX_TAGGED,
    .shown_when = "show=depth spacing=linear" },
  { NULL },
};

static const DwPreset presets[] = {
  { "deep", N_ ("Deep scene"), "spacing=inverse" },
  { "false-color", N_ ("False colour"), "spacing=inverse false-color=yes" },
  { "normals", N_ ("Normals"), "show=normal" },
  { NULL, NULL, NULL },
};

static DwNeeds
needs (const void *state)
{
  const Decode *decode = state;

  if (decode->show == SHOW_NORMAL)
    return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH),
                      .optional = DW_ROLE_BIT (DW_ROLE_NORMAL),
                      .smooth_depth = TRUE };
  if (decode->show > SHOW_NORMAL)
    return (DwNeeds){ .required = DW_ROLE_BIT (extra_roles[decode->show]),
                      .optional = DW_ROLE_BIT (DW_ROLE_DEPTH) };
  return (DwNeeds){ .required = DW_ROLE_BIT (DW_ROLE_DEPTH) };
}

static float
choose_far (const DwScene *scene, float near)
{
  const gboolean is_disparity = scene->depth_step.c > 0.0f;

  /* A range that was given is kept, unless its far end holds solid things. */
  if (scene->far_plane == scene->farthest && !is_disparity &&
      scene->farthest > near)
    return scene->farthest;
  if (scene->farthest > near * 1.0001f)
    return near + (scene->farthest - near) / LAST_SOLID;
  return dw_max (2.0f * near, 1e-6f);
}

static gboolean
prepare (void *state, const DwScene *scene, DwJob *job, GError **error)
{
  Decode *decode = state;

  if (decode->show != SHOW_DEPTH)
    return TRUE;

  dw_resolve (&decode->near, dw_min (decode->spacing == SPACING_INVERSE
                                         ? dw_scene_quantile (scene, 0.0f)
                                         : scene->nearest,
                                     0.5f * (float) MAX_TAGGED));
  dw_resolve (&decode->far,
              dw_min (choose_far (scene, decode->near), (float) MAX_TAGGED));

  if (decode->spacing == SPACING_INVERSE)
    return decode->near > 0.0f ||
           dw_fail (error, DW_ERROR_SETTING,
                    _ ("“near” must be above 0 for spacing=inverse."));
  return decode->far > decode->near ||
         dw_fail (error, DW_ERROR_SETTING,
                  _ ("“far” (%g) must be greater than “near” (%g)."),
                  decode->far, decode->near);
}

static char *
depth_request (const Decode *decode)
{
  char near[G_ASCII_DTOSTR_BUF_SIZE], far[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (near, sizeof near, "%.9g", decode->near);
  g_ascii_formatd (far, sizeof far, "%.9g", decode->far);
  if (decode->spacing == SPACING_INVERSE)
    return g_strdup_printf (PLAIN_DEPTH " encoding=inverse invert=yes near=%s",
                            near);
  return g_strdup_printf (
      PLAIN_DEPTH " encoding=linear invert=no near=%s far=%s", near, far);
}

static DwProduct
describe (const void *state, const DwScene *scene)
{
  const Decode *decode = state;

  switch (decode->show)
    {
    case SHOW_DISTANCE:
      return (DwProduct){ DW_PRODUCT_PASS,
                          .tag_request = g_strdup (
                              PLAIN_DEPTH " encoding=distance invert=no"),
                          .needs_float = TRUE };
    case SHOW_NORMAL:
      return (DwProduct){ DW_PRODUCT_PASS,
                          .tag_request = g_strdup (
                              "role=normal encoding=unsigned space=view "
                              "flip-x=no flip-y=no flip-z=no") };
    case SHOW_ALBEDO:
      return (DwProduct){ DW_PRODUCT_PICTURE, DW_BLEND_REPLACE };
    case SHOW_SHADOW:
    case SHOW_MATTE:
      return (DwProduct){ DW_PRODUCT_PASS, .tag_request = g_strdup_printf (
                                               "role=%s invert=no channel=red",
                                               shows[decode->show].name) };
    default:
      if (decode->false_color)
        return (DwProduct){ DW_PRODUCT_PICTURE };
      return (DwProduct){ DW_PRODUCT_PASS,
                          .tag_request = depth_request (decode) };
    }
}

static inline float
grey_of (const Decode *decode, float z)
{
  return dw_sat (decode->spacing == SPACING_INVERSE
                     ? 1.0f - decode->near / z
                     : (z - decode->near) / (decode->far - decode->near));
}

/* The stops are the square roots of linear light, in which a blend looks even.
 */
static inline DwColor
false_color_of (float share)
{
  static const DwVec3 stops[] = {
    { 0.62f, 0.04f, 0.08f }, { 0.95f, 0.38f, 0.10f }, { 0.97f, 0.84f, 0.25f },
    { 0.40f, 0.82f, 0.35f }, { 0.10f, 0.68f, 0.76f }, { 0.18f, 0.36f, 0.82f },
    { 0.18f, 0.10f, 0.40f },
  };
  const int    last = G_N_ELEMENTS (stops) - 1;
  const float  place = share * (float) last;
  const int    stop = MIN ((int) place, last - 1);
  const DwVec3 root = dw_vec3_add (
      stops[stop], dw_vec3_scale (dw_vec3_sub (stops[stop + 1], stops[stop]),
                                  place - (float) stop));

  return (DwColor){ root.x * root.x, root.y * root.y, root.z * root.z, 1.0f };
}

static void
shade_span (const void *state, const DwScene *scene, int left, int y, int count,
            DwColor *restrict out)
{
  const Decode *decode = state;
  const size_t  start = dw_scene_index (scene, left, y);
  const float  *z = scene->depth + start;

  if (decode->show == SHOW_NORMAL)
    for (int x = 0; x < count; x++)
      {
        const DwVec3 n = scene->normal[start + x];

        out[x] = (DwColor){ 0.5f * n.x + 0.5f, 0.5f * n.y + 0.5f,
                            0.5f * n.z + 0.5f, 1.0f };
      }
  else if (decode->show == SHOW_DISTANCE)
    for (int x = 0; x < count; x++)
      out[x] = dw_grey (dw_is_sky (z[x]) ? DW_STORED_SKY : z[x]);
  else if (decode->false_color)
    for (int x = 0; x < count; x++)
      out[x] = dw_is_sky (z[x]) ? dw_grey (0.0f)
                                : false_color_of (grey_of (decode, z[x]));
  else
    for (int x = 0; x < count; x++)
      out[x] = dw_grey (grey_of (decode, z[x]));
}

static void
copy_span (const void *state, const DwScene *scene, int left, int y, int count,
           DwColor *restrict out)
{
  const Show   show = ((const Decode *) state)->show;
  const float *shares = show == SHOW_SHADOW ? scene->shadow : scene->matte;
  const size_t start = dw_scene_index (scene, left, y);

  for (int x = 0; x < count; x++)
    out[x] = show == SHOW_ALBEDO ? scene->albedo[start + x]
                                 : dw_grey (shares[start + x]);
}

static void
render (const void *state, const DwScene *scene, const DwBand *band)
{
  dw_band_fill (band, scene,
                ((const Decode *) state)->show > SHOW_NORMAL ? copy_span
                                                             : shade_span,
                state);
}

const DwEffect dw_decode_effect = {
  .name = "decode",
  .title = N_ ("Decode"),
  .menu_label = N_ ("Decode…"),
  .blurb = N_ ("View depth and normals, or convert them to plain passes"),
  .menu_group = DW_MENU_DATA,
  .params = params,
  .state_size = sizeof (Decode),
  .needs = needs,
  .prepare = prepare,
  .describe = describe,
  .render = render,
  .presets = presets,
};
