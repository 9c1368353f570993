/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/tone/hatch/form.h"

#include "core/memory.h"
#include "core/scene/geometry.h"
#include "effects/common/points.h"

/* Radii of blurs, as shares of the frame's height: for a render's normals, for
 * those of bumpy or coarse depth, and for what is averaged over a surface. */
#define FINE_RADIUS 0.005f
#define ROUGH_RADIUS 0.04f
#define BROAD_RADIUS 0.025f

/* Cosines. A crease turns the normal by 30° within three pixels; unlike a bump,
 * it leaves it turned by 20° on a broader scale. */
#define SHARP_TURN 0.866f
#define LASTING_TURN 0.94f

/* Foliage is where more than this share of the pixels have a break each way.
 * Railings and folds have them only one way. */
#define CLUTTER 0.125f
#define CLUTTER_RADIUS 0.02f /* of the frame's height */

#define RIM_WEIGHT 0.02f /* of a normal on the rim of its surface */

typedef struct
{
  const DwScene *scene;
  DwForm        *form;
  float          radius;  /* of the normals' blur, in pixels */
  DwSlope       *clutter; /* the shares of pixels nearby that have each break */
  DwJob         *job;
  GError       **error;
} Survey;

static gboolean
for_rows (Survey *survey, DwRangeFunc func)
{
  return dw_parallel_for (survey->job, survey->scene->height, DW_BAND_ROWS,
                          func, survey, survey->error);
}

/* The cosine between the normals `reach` pixels beyond either side of the crack
 * that follows (x, y). */
static inline float
turn_across (const DwScene *scene, const DwVec3 *normals, int x, int y, int dx,
             int dy, int reach)
{
  return dw_vec3_dot (
      normals[dw_scene_clamped_index (scene, x - reach * dx, y - reach * dy)],
      normals[dw_scene_clamped_index (scene, x + (reach + 1) * dx,
                                      y + (reach + 1) * dy)]);
}

static inline gboolean
is_crease (const Survey *survey, int x, int y, int dx, int dy)
{
  const DwScene *scene = survey->scene;
  const DwVec3  *raw = scene->normal;

  if (turn_across (scene, raw, x, y, dx, dy, 1) > SHARP_TURN)
    return FALSE;

  const float here = turn_across (scene, raw, x, y, dx, dy, 0);

  return here < turn_across (scene, raw, x - dx, y - dy, dx, dy, 0) &&
         here <= turn_across (scene, raw, x + dx, y + dy, dx, dy, 0) &&
         turn_across (scene, survey->form->normals, x, y, dx, dy,
                      1 + (int) survey->radius) < LASTING_TURN;
}

static void
add_creases (int start, int end, gpointer data)
{
  const Survey *survey = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < survey->scene->width; x++)
      survey->form->breaks[dw_scene_index (survey->scene, x, y)] |=
          (is_crease (survey, x, y, 1, 0) ? DW_BREAK_RIGHT : 0) |
          (is_crease (survey, x, y, 0, 1) ? DW_BREAK_DOWN : 0);
}

/* Whether a pixel is the last of its surface. Its normal may be a mixture, and
 * a blur would repeat it beyond the rim. */
static inline gboolean
is_on_rim (const Survey *survey, int x, int y)
{
  const DwScene *scene = survey->scene;
  const guint8  *breaks = survey->form->breaks + dw_scene_index (scene, x, y);

  return x == 0 || y == 0 || x + 1 == scene->width || y + 1 == scene->height ||
         *breaks || breaks[-1] & DW_BREAK_RIGHT ||
         breaks[-scene->width] & DW_BREAK_DOWN;
}

static void
weigh_normals (int start, int end, gpointer data)
{
  const Survey  *survey = data;
  const DwScene *scene = survey->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        survey->form->normals[i] = dw_vec3_scale (
            scene->normal[i], is_on_rim (survey, x, y) ? RIM_WEIGHT : 1.0f);
      }
}

static void
finish_normals (int start, int end, gpointer data)
{
  const Survey  *survey = data;
  const DwScene *scene = survey->scene;
  DwVec3        *normals = survey->form->normals;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    normals[i] = dw_is_sky (scene->depth[i]) ||
                         dw_min (survey->clutter[i].right,
                                 survey->clutter[i].down) > CLUTTER
                     ? (DwVec3){ 0 }
                     : dw_vec3_normalize (normals[i]);
}

static gboolean
measure_clutter (Survey *survey)
{
  const DwScene *scene = survey->scene;
  const guint8  *breaks = survey->form->breaks;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    survey->clutter[i] = dw_is_sky (scene->depth[i])
                             ? (DwSlope){ 0 }
                             : (DwSlope){ (breaks[i] & DW_BREAK_RIGHT) != 0,
                                          (breaks[i] & DW_BREAK_DOWN) != 0 };
  return dw_blur_leaking (scene, breaks, 1.0f, (float *) survey->clutter, 2,
                          CLUTTER_RADIUS * dw_scene_frame_height (scene),
                          survey->job, survey->error);
}

/* As it is seen along a ray: over a ball it is then the same everywhere. */
static inline DwPoint
change (DwVec3 from, DwVec3 to, DwVec3 ray)
{
  const float deep = (to.z - from.z) / ray.z;

  return (DwPoint){ to.x - from.x - deep * ray.x,
                    to.y - from.y - deep * ray.y };
}

static inline DwBend
bend_at (const Survey *survey, int x, int y)
{
  const DwVec3 *normal =
      survey->form->normals + dw_scene_index (survey->scene, x, y);

  if (is_on_rim (survey, x, y))
    return (DwBend){ 0 };

  const DwVec3  ray = dw_scene_to_camera (survey->scene, x + 0.5f, y + 0.5f);
  const DwPoint right = change (*normal, normal[1], ray);
  const DwPoint down = change (*normal, normal[survey->scene->width], ray);

  return (DwBend){ right, down, dw_dot (right, right) + dw_dot (down, down),
                   1.0f };
}

static void
measure_bends (int start, int end, gpointer data)
{
  const Survey *survey = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < survey->scene->width; x++)
      survey->form->bends[dw_scene_index (survey->scene, x, y)] =
          bend_at (survey, x, y);
}

gboolean
dw_form_find (DwForm *form, const DwScene *scene, DwJob *job, GError **error)
{
  const size_t size = dw_scene_size (scene);
  const float  height = dw_scene_frame_height (scene);
  const float  roughness =
      dw_normals_are_coarse (scene) ? 1.0f : dw_bumpiness (scene);
  g_autofree DwSlope *clutter = dw_alloc (size, sizeof *clutter, error);
  Survey              survey = {
                 scene,   form, height * dw_mix (FINE_RADIUS, ROUGH_RADIUS, roughness),
                 clutter, job,  error
  };

  if (!clutter)
    return FALSE;
  form->breaks = dw_find_breaks (scene, job, error);
  if (!form->breaks)
    return FALSE;
  form->normals = dw_denoise_normals (scene, survey.radius, 1.0f, job, error);
  if (!form->normals)
    return FALSE;

  /* Where there are creases to be trusted, the blur is redone between them. */
  if (roughness == 0.0f &&
      !(for_rows (&survey, add_creases) && for_rows (&survey, weigh_normals) &&
        dw_blur_between (scene, form->breaks, (float *) form->normals, 3,
                         survey.radius, job, error)))
    return FALSE;

  form->bends = dw_alloc (size, sizeof *form->bends, error);
  return form->bends && measure_clutter (&survey) &&
         for_rows (&survey, finish_normals) &&
         for_rows (&survey, measure_bends) &&
         dw_blur_between (scene, form->breaks, (float *) form->bends,
                          sizeof (DwBend) / sizeof (float),
                          dw_max (BROAD_RADIUS * height, 3.0f * survey.radius),
                          job, error);
}

void
dw_form_clear (DwForm *form)
{
  g_free (form->breaks);
  g_free (form->normals);
  g_free (form->bends);
}
