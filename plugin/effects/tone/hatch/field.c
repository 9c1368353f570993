/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Strokes follow the principal curvature where that is clear (Hertzmann and
 * Zorin, "Illustrating Smooth Surfaces", 2000). Elsewhere they lie where
 * parallel planes would cut the surface: level planes for walls and balls, and
 * upright ones for floors. So they are straight on what is flat, and converge
 * as perspective has it. */
#include "config.h"

#include "effects/tone/hatch/field.h"

#include <float.h>

#include "core/memory.h"
#include "effects/common/ground.h"
#include "effects/common/surface-grid.h"
#include "effects/tone/hatch/form.h"

/* Rows of cells in the frame. A scene with up to a third more is taken as it
 * is. */
#define ROWS 720.0f
#define LEAST_REDUCTION 0.75f

/* A surface is curved where the square of its mean bend is between these shares
 * of the bend's energy, or more. Bumps cancel, and a bevel fills too little. */
#define UNSTEADY 0.45f
#define STEADY 0.65f

/* A bend of less than this, in radians over the frame's height, is flat. */
#define LEAST_BEND 0.5f

/* By which share the greater curvature's square exceeds the lesser's, from a
 * ball to a cylinder. */
#define BALL 0.45f
#define CYLINDER 0.7f

/* How far a normal rises, as a sine: a wall's or a floor's may be off by
 * these, and is then made true. */
#define WALL_RISE 0.12f
#define FLOOR_RISE 0.85f

/* A floor's strokes run along the walls, if this share of a grid's places have
 * such a wall's normal, to within this cosine (6°). Else they run ahead. */
#define LEAST_WALLS 0.05f
#define WALL_GRID 32
#define ON_WALL 0.995f

/* In depth of this bumpiness, floors would be found in patches everywhere. */
#define TOO_BUMPY 0.5f

/* Square crossings would look like tiles on a wall. So there the second set
 * leans by this much along the first: more on a wall that is seen from the
 * side. A floor's or a cylinder's stay square, as perspective makes lozenges of
 * them. */
#define FRONT_LEAN 1.1f
#define SIDE_LEAN 1.6f

/* The cosine (25°) at which sets cross on the page, however foreshortened. */
#define LEAST_CROSSING 0.9f

/* The third set halves the wider angle of the first two. Those that are nearly
 * square, to within this cosine, all count as one kind. */
#define SQUARE 0.2f

/* The cosine (20°) of a turn between two cells that no stroke takes. */
#define ABRUPT 0.94f

typedef struct
{
  const DwScene *scene;
  DwForm         form;
  DwField       *field;
  DwPoint        slant;    /* the user's angle */
  gboolean       has_up;   /* else planes at that angle cut the surfaces */
  DwVec3         up, side; /* the normals of the cutting planes */
  float          least_energy;
} Layout;

static inline DwPoint
unit (DwPoint way)
{
  return dw_heading ((DwPoint){ 0 }, way);
}

/* The way that a view-space direction runs on the page, on a given ray. */
static inline DwPoint
project (const DwScene *scene, DwVec3 ray, DwVec3 way)
{
  return unit (
      (DwPoint){ (way.x * ray.z - way.z * ray.x) / scene->camera.pixel_aspect,
                 way.z * ray.y - way.y * ray.z });
}

/* The direction in a surface that runs this way on the page. */
static inline DwVec3
lift (const DwScene *scene, DwVec3 ray, DwVec3 normal, DwPoint way)
{
  const DwVec3 flat = { way.x * scene->camera.pixel_aspect, -way.y, 0.0f };

  return dw_vec3_normalize (dw_vec3_cross (dw_vec3_cross (ray, flat), normal));
}

static inline float
ramp (float value, float from, float to)
{
  return dw_smoothstep ((value - from) / (to - from));
}

/* A line has no sign, so it is its doubled angle that can be averaged. */
static inline DwPoint
doubled (DwPoint way)
{
  return (DwPoint){ way.x * way.x - way.y * way.y, 2.0f * way.x * way.y };
}

static inline DwPoint
halved (DwPoint twice)
{
  const DwPoint way = unit (twice);

  return unit (way.x > 0.0f ? (DwPoint){ 1.0f + way.x, way.y }
                            : (DwPoint){ way.y, 1.0f - way.x });
}

static inline DwCross
cross_of (DwPoint along, DwPoint across)
{
  const DwPoint left = dw_left_of (along);
  const float   cosine =
      dw_clamp (dw_dot (along, across) * copysignf (1, dw_dot (left, across)),
                -LEAST_CROSSING, LEAST_CROSSING);
  const float sine = sqrtf (1.0f - cosine * cosine);

  return (DwCross){ along,
                    { cosine * along.x + sine * left.x,
                      cosine * along.y + sine * left.y } };
}

/* The direction of the cut through a surface, whose normal it may true. */
static inline DwVec3
section (const Layout *layout, float curved, DwVec3 *normal, float *lean)
{
  const float rise = dw_vec3_dot (*normal, layout->up);

  *lean = dw_mix (SIDE_LEAN, FRONT_LEAN, fabsf (normal->z));
  if (!layout->has_up || curved > 0.5f)
    return dw_vec3_cross (*normal, layout->up);

  if (fabsf (rise) > FLOOR_RISE)
    {
      *normal = layout->up;
      *lean = 0.0f;
      return dw_vec3_cross (*normal, layout->side);
    }
  *normal = dw_vec3_sub (
      *normal,
      dw_vec3_scale (layout->up,
                     rise * ramp (fabsf (rise), 2.0f * WALL_RISE, WALL_RISE)));
  return dw_vec3_cross (*normal, layout->up);
}

static inline DwCross
cross_at (const Layout *layout, int x, int y)
{
  const DwScene *scene = layout->scene;
  const size_t   i = dw_scene_index (scene, x, y);
  DwVec3         normal = layout->form.normals[i];

  if (dw_is_formless (normal))
    return (DwCross){ layout->slant, dw_left_of (layout->slant) };

  /* The structure tensor of the mean bend: its trace, and the doubled direction
   * in which the normal changes least. */
  const DwBend bend = layout->form.bends[i];
  const float  xx = dw_dot (bend.right, bend.right),
              yy = dw_dot (bend.down, bend.down);
  const DwPoint least = { yy - xx, -2.0f * dw_dot (bend.right, bend.down) };
  const float   curved = ramp (
        (xx + yy) /
            (bend.weight * (bend.energy + bend.weight * layout->least_energy) +
           FLT_MIN),
        UNSTEADY, STEADY);
  const DwVec3 ray = dw_scene_to_camera (scene, x + 0.5f, y + 0.5f);
  float        lean;
  const DwVec3 cut = section (layout, curved, &normal, &lean);
  DwPoint      along = project (scene, ray, dw_vec3_normalize (cut));

  if (curved > 0.0f)
    {
      const DwPoint stretch = { least.x / (xx + yy), least.y / (xx + yy) };
      const DwVec3  axis = lift (scene, ray, normal, halved (stretch));
      const DwPoint ring = project (scene, ray, dw_vec3_cross (normal, axis));
      const float   rolled =
          curved * ramp (dw_length (stretch.x, stretch.y), BALL, CYLINDER);

      along = halved (dw_between (doubled (along), doubled (ring), rolled));
      lean *= 1.0f - rolled;
    }

  const DwVec3 first = lift (scene, ray, normal, along);

  return cross_of (along, project (scene, ray,
                                   dw_vec3_add (dw_vec3_cross (normal, first),
                                                dw_vec3_scale (first, lean))));
}

static void
find_crosses (int start, int end, gpointer data)
{
  const Layout *layout = data;

  for (int y = start; y < end; y++)
    for (int x = 0; x < layout->scene->width; x++)
      layout->field->crosses[dw_scene_index (layout->scene, x, y)] =
          cross_at (layout, x, y);
}

/* Strokes pass through foliage, and end where the direction jumps. */
static inline int
break_between (const Layout *layout, size_t from, size_t to, int bit)
{
  const DwCross *crosses = layout->field->crosses;
  const float   *depth = layout->scene->depth;

  if (dw_is_formless (layout->form.normals[from]) &&
      dw_is_formless (layout->form.normals[to]))
    return dw_is_sky (depth[from]) != dw_is_sky (depth[to]) ? bit : 0;
  return fabsf (dw_dot (crosses[from].along, crosses[to].along)) < ABRUPT
             ? bit
             : layout->form.breaks[from] & bit;
}

static void
settle_breaks (int start, int end, gpointer data)
{
  const Layout  *layout = data;
  const DwScene *scene = layout->scene;

  for (int y = start; y < end; y++)
    for (int x = 0; x < scene->width; x++)
      {
        const size_t i = dw_scene_index (scene, x, y);

        layout->form.breaks[i] =
            break_between (layout, i, dw_scene_clamped_index (scene, x + 1, y),
                           DW_BREAK_RIGHT) |
            break_between (layout, i, dw_scene_clamped_index (scene, x, y + 1),
                           DW_BREAK_DOWN);
      }
}

/* The share of the picture that lies on walls along the grid. */
static float
walled_share (const DwScene *scene, const DwSurfaceGrid *grid)
{
  int count = 0;

  for (int n = 0, x, y; n < WALL_GRID * WALL_GRID; n++)
    {
      dw_grid_pixel (scene, WALL_GRID, n, &x, &y);

      const size_t i = dw_scene_index (scene, x, y);

      count += !dw_is_sky (scene->depth[i]) &&
               dw_max (fabsf (dw_vec3_dot (scene->normal[i], grid->axes[0])),
                       fabsf (dw_vec3_dot (scene->normal[i], grid->axes[2]))) >
                   ON_WALL;
    }
  return (float) count / (WALL_GRID * WALL_GRID);
}

static void
choose_planes (Layout *layout)
{
  const DwScene *scene = layout->scene;
  DwSurfaceGrid  grid = { 0 };
  DwGround       ground;

  layout->has_up = dw_bumpiness (scene) < TOO_BUMPY &&
                   (!isnan (scene->up.x) ||
                    dw_ground_find (scene, scene->up, &ground, NULL));
  layout->up = (DwVec3){ layout->slant.y, layout->slant.x, 0.0f };
  if (!layout->has_up)
    return;

  dw_surface_grid_align (&grid, scene, scene);
  layout->up = grid.axes[1];
  layout->side = walled_share (scene, &grid) > LEAST_WALLS
                     ? grid.axes[0]
                     : (DwVec3){ 1.0f, 0.0f, 0.0f };
}

gboolean
dw_field_find (DwField *field, const DwScene *scene, float angle, DwJob *job,
               GError **error)
{
  const DwScene *source = dw_tone_source (scene);
  const float    reduction = dw_min (ROWS, dw_scene_frame_height (scene)) /
                          dw_scene_frame_height (source);
  g_autoptr (DwScene) reduced = NULL;

  if (reduction < LEAST_REDUCTION)
    source = reduced = dw_scene_scale (source, reduction, job, error);
  if (!source)
    return FALSE;

  const float least_bend = LEAST_BEND / dw_scene_frame_height (source);
  Layout      layout = { .scene = source,
                         .field = field,
                         .slant = { (float) cos (DW_RADIANS (angle)),
                                    (float) -sin (DW_RADIANS (angle)) },
                         .least_energy = least_bend * least_bend };

  *field =
      (DwField){ source->width,
                 source->height,
                 { (float) source->width / scene->width,
                   (float) source->height / scene->height },
                 dw_alloc (dw_scene_size (source), sizeof (DwCross), error) };
  choose_planes (&layout);

  const gboolean is_found = field->crosses &&
                            dw_form_find (&layout.form, source, job, error) &&
                            dw_parallel_for (job, source->height, DW_BAND_ROWS,
                                             find_crosses, &layout, error) &&
                            dw_parallel_for (job, source->height, DW_BAND_ROWS,
                                             settle_breaks, &layout, error);

  field->breaks = g_steal_pointer (&layout.form.breaks);
  dw_form_clear (&layout.form);
  return is_found;
}

void
dw_field_clear (DwField *field)
{
  g_free (field->crosses);
  g_free (field->breaks);
}

DwPoint
dw_field_way (const DwField *field, DwPoint at, int set)
{
  const DwCross cross = field->crosses[dw_field_cell (field, at)];

  if (set < 2)
    return set == 0 ? cross.along : cross.across;

  const gboolean is_obtuse = dw_dot (cross.along, cross.across) < -SQUARE;

  return unit (dw_step (cross.along, cross.across,
                        is_obtuse == (set == 2) ? 1.0f : -1.0f));
}

gboolean
dw_field_parts (const DwField *field, int from, int to)
{
  const int first = MIN (from, to), last = MAX (from, to);
  const int column = first % field->width, shift = last % field->width - column;
  const int corner = first + shift;

  return (shift != 0 && field->breaks[MIN (first, corner)] & DW_BREAK_RIGHT) ||
         (corner != last && field->breaks[corner] & DW_BREAK_DOWN);
}
