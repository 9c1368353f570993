/* The ground is the plane that faces upwards, that much of the picture lies on,
 * and that little lies under. Patches on a coarse grid each propose their own
 * plane, and a jury of them votes. */
#include "config.h"

#include "effects/surfaces/ground.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

#define GRID 64
#define MAX_PROPOSALS 80
#define JURY_STRIDE 7
#define REFINEMENTS 30

/* How far off a plane a patch on it may be, as a share of the view's height:
 * for a true floor, and for rough ground or an estimated map. */
#define TIGHT 0.012f
#define LOOSE 0.06f

/* The cosine of the angle by which a patch on a plane may tilt from it. */
#define AGREEMENT 0.85f

/* Up must point this far up the picture: a steeper plane may be a wall. */
#define MIN_RISE 0.2f

/* The share of the solid patches that must lie on a fitted ground. */
#define MIN_SUPPORT 0.03f

/* Of the patches loosely on a true floor, this share are tightly on it. */
#define FLATNESS 0.75f

typedef struct
{
  DwVec3 point, normal;
  float  tolerance; /* scene units */
} Patch;

static gboolean
point_at (const DwScene *scene, int x, int y, DwVec3 *point)
{
  x = CLAMP (x, 0, scene->width - 1);
  y = CLAMP (y, 0, scene->height - 1);

  const float z = scene->depth[dw_scene_index (scene, x, y)];

  *point = dw_scene_point (scene, (float) x + 0.5f, (float) y + 0.5f, z);
  return !dw_is_sky (z);
}

/* Patches are wide, so that they span the terraces of an 8-bit map. */
static GArray *
sample_patches (const DwScene *scene, float tolerance)
{
  GArray   *patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  const int reach = MAX (1, (scene->height + GRID / 2) / GRID);

  for (int n = 0; n < GRID * GRID; n++)
    {
      const int x = (2 * (n % GRID) + 1) * scene->width / (2 * GRID);
      const int y = (2 * (n / GRID) + 1) * scene->height / (2 * GRID);
      DwVec3    centre, left, right, above, below;

      if (!point_at (scene, x, y, &centre))
        continue;

      Patch patch = { centre,
                      { 0.0f, 0.0f, 0.0f },
                      tolerance * (float) scene->height *
                          dw_scene_footprint (scene, -centre.z) };

      if (point_at (scene, x - reach, y, &left) &&
          point_at (scene, x + reach, y, &right) &&
          point_at (scene, x, y - reach, &above) &&
          point_at (scene, x, y + reach, &below))
        patch.normal = dw_vec3_normalize (
            dw_vec3_cross (dw_vec3_normalize (dw_vec3_sub (right, left)),
                           dw_vec3_normalize (dw_vec3_sub (above, below))));
      g_array_append_val (patches, patch);
    }
  return patches;
}

/* In tolerances. */
static float
height_above (const Patch *patch, DwGround plane)
{
  return (dw_vec3_dot (patch->point, plane.up) - plane.level) /
         patch->tolerance;
}

/* 1 for a patch exactly on the plane, falling to 0 for one that is off it. */
static float
membership (const Patch *patch, DwGround plane)
{
  const float height = height_above (patch, plane);

  return dw_vec3_dot (patch->normal, plane.up) > AGREEMENT
             ? dw_sat (1.0f - height * height)
             : 0.0f;
}

static float
support (const GArray *patches, DwGround plane)
{
  float sum = 0.0f;

  for (guint i = 0; i < patches->len; i++)
    sum += membership (&g_array_index (patches, Patch, i), plane);
  return sum / (float) patches->len;
}

static float
merit (const GArray *patches, DwGround plane)
{
  float buried = 0.0f;

  for (guint i = 0; i < patches->len; i++)
    buried += height_above (&g_array_index (patches, Patch, i), plane) < -3.0f;

  const float clear = 1.0f - buried / (float) patches->len;

  return support (patches, plane) * clear * clear;
}

/* Least squares over the patches on the plane, near ones counting for more as
 * they are known better. */
static DwGround
refine (const GArray *patches, DwGround plane, gboolean may_tilt)
{
  const DwVec3 across =
      dw_vec3_normalize (dw_vec3_cross (plane.up, (DwVec3){ 0, 0, 1 }));
  const DwVec3 along = dw_vec3_cross (plane.up, across);
  double       sums[4][4] = { { 0 } }; /* of products of across, along, up, 1 */

  for (guint i = 0; i < patches->len; i++)
    {
      const Patch *patch = &g_array_index (patches, Patch, i);
      const double share = membership (patch, plane) / patch->tolerance;
      const double place[] = { dw_vec3_dot (patch->point, across),
                               dw_vec3_dot (patch->point, along),
                               dw_vec3_dot (patch->point, plane.up), 1.0 };

      for (int a = 0; a < 4 && share > 0.0; a++)
        for (int b = 0; b < 4; b++)
          sums[a][b] += share * share * place[a] * place[b];
    }
  if (!(sums[3][3] > 0.0))
    return plane;

  double mean[3], spread[3][3], slope[2] = { 0.0, 0.0 };

  for (int a = 0; a < 3; a++)
    mean[a] = sums[a][3] / sums[3][3];
  for (int a = 0; a < 3; a++)
    for (int b = 0; b < 3; b++)
      spread[a][b] = sums[a][b] / sums[3][3] - mean[a] * mean[b];

  const double area = spread[0][0] * spread[1][1] - spread[0][1] * spread[0][1];

  if (may_tilt && area > 1e-4 * spread[0][0] * spread[1][1] && area > 0.0)
    for (int a = 0; a < 2; a++)
      slope[a] =
          (spread[a][2] * spread[!a][!a] - spread[!a][2] * spread[0][1]) / area;

  const DwVec3 up = dw_vec3_sub (
      plane.up, dw_vec3_add (dw_vec3_scale (across, (float) slope[0]),
                             dw_vec3_scale (along, (float) slope[1])));

  return (
      DwGround){ dw_vec3_normalize (up),
                 (float) (mean[2] - slope[0] * mean[0] - slope[1] * mean[1]) /
                     dw_vec3_length (up) };
}

/* The best plane that a patch proposes: square to `up`, unless that is NaN. */
static gboolean
elect (const GArray *patches, DwVec3 up, DwGround *ground)
{
  const gboolean     may_tilt = isnan (up.x);
  g_autoptr (GArray) proposals = g_array_new (FALSE, FALSE, sizeof (DwGround));
  g_autoptr (GArray) jury = g_array_new (FALSE, FALSE, sizeof (Patch));
  float              best = 0.0f;

  for (guint i = 0; i < patches->len; i++)
    {
      const Patch   *patch = &g_array_index (patches, Patch, i);
      const DwVec3   normal = may_tilt ? patch->normal : up;
      const DwGround plane = { normal, dw_vec3_dot (patch->point, normal) };

      if (may_tilt ? normal.y > MIN_RISE : membership (patch, plane) > 0.0f)
        g_array_append_val (proposals, plane);
      if (i % JURY_STRIDE == 0)
        g_array_append_vals (jury, patch, 1);
    }

  const guint count = MIN (proposals->len, MAX_PROPOSALS);

  for (guint n = 0; n < count; n++)
    {
      const DwGround plane = refine (
          jury, g_array_index (proposals, DwGround, n * proposals->len / count),
          may_tilt);
      const float score =
          merit (jury, plane) * (may_tilt ? plane.up.y - MIN_RISE : 1.0f);

      if (score > best)
        {
          best = score;
          *ground = plane;
        }
    }
  if (best <= 0.0f)
    return FALSE;

  for (int n = 0; n < REFINEMENTS; n++)
    {
      const DwGround last = *ground;

      *ground = refine (patches, last, may_tilt);
      if (dw_vec3_length (dw_vec3_sub (ground->up, last.up)) < 1e-5f &&
          fabsf (ground->level - last.level) <= 1e-4f * fabsf (last.level))
        break;
    }
  return support (patches, *ground) >= MIN_SUPPORT;
}

/* With no floor in view, the ground is at the foot of what there is. */
static float
lowest_level (const GArray *patches, DwVec3 up)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (float));

  for (guint i = 0; i < patches->len; i++)
    {
      const float level =
          dw_vec3_dot (g_array_index (patches, Patch, i).point, up);

      g_array_append_val (levels, level);
    }
  g_array_sort (levels, dw_compare_floats);
  return levels->len > 0 ? g_array_index (levels, float, levels->len / 50)
                         : 0.0f;
}

gboolean
dw_ground_find (const DwScene *scene, DwVec3 up, DwGround *ground,
                GError **error)
{
  g_autoptr (GArray) patches = sample_patches (scene, LOOSE);
  g_autoptr (GArray) tight = sample_patches (scene, TIGHT);

  if (isnan (up.x))
    up = scene->up;
  if ((elect (tight, up, ground) &&
       support (tight, *ground) > FLATNESS * support (patches, *ground)) ||
      elect (patches, up, ground))
    return TRUE;

  /* A thumbnail may be too small to show the ground that its picture has. */
  if (isnan (up.x) && MIN (scene->width, scene->height) < GRID / 3)
    up = (DwVec3){ 0.0f, 1.0f, 0.0f };
  if (isnan (up.x))
    {
      g_set_error_literal (error, DW_ERROR, DW_ERROR_SETTING,
                           _ ("The depth shows no ground to tell which way is "
                              "up. Set “up”: up=0,1,0 suits a level camera, "
                              "and up=0,0,1 one that looks straight down."));
      return FALSE;
    }
  *ground = (DwGround){ up, lowest_level (patches, up) };
  return TRUE;
}
