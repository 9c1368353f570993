/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "support/raycast.h"

#define DEFAULT_FOV 40.0
#define SKY_DEPTH 1e10
#define BOUNDS_MARGIN 1.001 /* so that no rounding loses a grazing ray */

typedef DwTestVector Vector;

/* A direction's z is −1, so that distance along a ray is planar depth. */
typedef struct
{
  Vector origin, direction;
} Ray;

typedef struct
{
  double depth;
  Vector normal;
  int    id;
} Hit;

/* A part of the view, at depth 1. */
typedef struct
{
  double left, right, bottom, top;
} Bounds;

typedef struct
{
  DwTestShape shape;
  Vector      axes[3]; /* a box's */
  Bounds      bounds;  /* no ray outside them meets it */
} Solid;

typedef struct
{
  DwTestView   view;
  double       pixel_size; /* its height, at depth 1 */
  Solid       *solids;
  int          count;
  DwTestPasses passes;
} World;

static double
dot (Vector a, Vector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector
scaled (Vector v, double factor)
{
  return (Vector){ v.x * factor, v.y * factor, v.z * factor };
}

static Vector
moved (Vector from, Vector direction, double distance)
{
  return (Vector){ from.x + direction.x * distance,
                   from.y + direction.y * distance,
                   from.z + direction.z * distance };
}

static void
turn (double *a, double *b, double degrees)
{
  const double c = cos (DW_RADIANS (degrees)), s = sin (DW_RADIANS (degrees));
  const double turned_a = *a * c - *b * s;

  *b = *a * s + *b * c;
  *a = turned_a;
}

static Vector
rotated (Vector v, Vector degrees)
{
  turn (&v.y, &v.z, degrees.x);
  turn (&v.z, &v.x, degrees.y);
  turn (&v.x, &v.y, degrees.z);
  return v;
}

static Bounds
find_bounds (const Solid *solid, gboolean is_orthographic)
{
  const DwTestShape *shape = &solid->shape;
  const Bounds       all = { -INFINITY, INFINITY, -INFINITY, INFINITY };
  const Vector       reach =
      shape->type == DW_TEST_BOX
                ? scaled (shape->size, BOUNDS_MARGIN / 2)
                : scaled ((Vector){ 1, 1, 1 }, BOUNDS_MARGIN * shape->radius);
  Bounds bounds = { INFINITY, -INFINITY, INFINITY, -INFINITY };

  if (shape->type == DW_TEST_PLANE)
    return all;

  for (int i = 0; i < 8; i++)
    {
      Vector corner = shape->centre;

      corner = moved (corner, solid->axes[0], i & 1 ? reach.x : -reach.x);
      corner = moved (corner, solid->axes[1], i & 2 ? reach.y : -reach.y);
      corner = moved (corner, solid->axes[2], i & 4 ? reach.z : -reach.z);
      if (corner.z >= 0)
        return all;

      const Vector seen = scaled (corner, is_orthographic ? 1 : -1 / corner.z);

      bounds =
          (Bounds){ MIN (bounds.left, seen.x), MAX (bounds.right, seen.x),
                    MIN (bounds.bottom, seen.y), MAX (bounds.top, seen.y) };
    }
  return bounds;
}

/* The next three take a ray that starts from the shape's centre, and give a
 * depth that is negative or NaN for a miss. */
static Hit
hit_plane (const DwTestShape *plane, Ray ray)
{
  const double approach = dot (ray.direction, plane->normal);

  return (Hit){ .depth = -dot (ray.origin, plane->normal) / approach,
                .normal = scaled (plane->normal, approach > 0 ? -1 : 1) };
}

static Hit
hit_sphere (const DwTestShape *sphere, Ray ray)
{
  const double a = dot (ray.direction, ray.direction);
  const double b = dot (ray.origin, ray.direction);
  const double c =
      dot (ray.origin, ray.origin) - sphere->radius * sphere->radius;
  const double depth = (-b - sqrt (b * b - a * c)) / a;

  return (Hit){ .depth = depth,
                .normal = moved (ray.origin, ray.direction, depth) };
}

static Hit
hit_box (const Solid *box, Ray ray)
{
  const Vector size = box->shape.size;
  const double sides[3] = { size.x, size.y, size.z };
  Hit          entry = { .depth = -INFINITY };
  double       leave = INFINITY;

  for (int i = 0; i < 3; i++)
    {
      const double start = dot (ray.origin, box->axes[i]);
      const double speed = dot (ray.direction, box->axes[i]);
      const double face = copysign (sides[i] / 2, speed);
      const double in = (-face - start) / speed, out = (face - start) / speed;

      if (in > entry.depth)
        entry = (Hit){ .depth = in, .normal = scaled (box->axes[i], -face) };
      leave = MIN (leave, out);
      if (entry.depth > leave)
        return (Hit){ .depth = NAN };
    }
  return entry;
}

static Hit
hit_solid (const Solid *solid, Ray ray)
{
  ray.origin = moved (ray.origin, solid->shape.centre, -1);
  switch (solid->shape.type)
    {
    case DW_TEST_PLANE:
      return hit_plane (&solid->shape, ray);
    case DW_TEST_SPHERE:
      return hit_sphere (&solid->shape, ray);
    default:
      return hit_box (solid, ray);
    }
}

/* x and y are in pixels from the top left corner. */
static Hit
cast (const World *world, double x, double y)
{
  const DwTestView *view = &world->view;
  const double      side = MAX (view->width * view->pixel_aspect, view->height);
  const double      right =
      ((x - view->width / 2.0) * view->pixel_aspect + view->shift_x * side) *
      world->pixel_size;
  const double up =
      (view->height / 2.0 - y + view->shift_y * side) * world->pixel_size;
  const Ray ray = world->view.ortho_height > 0
                      ? (Ray){ { right, up, 0 }, { 0, 0, -1 } }
                      : (Ray){ { 0, 0, 0 }, { right, up, -1 } };
  Hit       nearest = { SKY_DEPTH, { 0, 0, 1 }, 0 };

  for (int i = 0; i < world->count; i++)
    {
      const Solid *solid = &world->solids[i];

      if (right < solid->bounds.left || right > solid->bounds.right ||
          up < solid->bounds.bottom || up > solid->bounds.top)
        continue;

      const Hit hit = hit_solid (solid, ray);

      if (hit.depth > 0 && hit.depth < nearest.depth)
        nearest = (Hit){ hit.depth, hit.normal, i + 1 };
    }
  nearest.normal =
      scaled (nearest.normal, 1 / sqrt (dot (nearest.normal, nearest.normal)));
  return nearest;
}

static DwColor
shade (const World *world, Hit hit)
{
  static const DwColor palette[] = { { 0.55f, 0.52f, 0.46f, 1 },
                                     { 0.8f, 0.2f, 0.1f, 1 },
                                     { 0.1f, 0.45f, 0.2f, 1 },
                                     { 0.85f, 0.65f, 0.1f, 1 },
                                     { 0.15f, 0.2f, 0.7f, 1 } };
  const Vector         sun = { -0.48, 0.64, 0.6 };

  if (hit.id == 0)
    return (DwColor){ 0.5f, 0.7f, 1.0f, 1.0f };
  if (world->solids[hit.id - 1].shape.color.a > 0)
    return world->solids[hit.id - 1].shape.color;

  const DwColor paint = palette[(hit.id - 1) % G_N_ELEMENTS (palette)];
  const float   light = (float) (0.6 + 0.4 * dot (hit.normal, sun));

  return (DwColor){ paint.r * light, paint.g * light, paint.b * light, 1.0f };
}

static DwColor
supersample (const World *world, int x, int y)
{
  const int   side = world->view.samples;
  const float share = 1.0f / (float) (side * side);
  DwColor     mean = { .a = 1.0f };

  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++)
      {
        const DwColor color =
            shade (world, cast (world, x + (column + 0.5) / side,
                                y + (row + 0.5) / side));

        mean.r += color.r * share;
        mean.g += color.g * share;
        mean.b += color.b * share;
      }
  return mean;
}

static void
cast_rows (int start, int end, gpointer data)
{
  const World   *world = data;
  DwPass *const *role = world->passes.role;

  for (int y = start; y < end; y++)
    for (int x = 0; x < world->view.width; x++)
      {
        const size_t i = (size_t) y * world->view.width + x;
        const Hit    hit = cast (world, x + 0.5, y + 0.5);

        role[DW_ROLE_DEPTH]->pixels[i] = (float) hit.depth;
        role[DW_ROLE_ID]->pixels[i] = (float) hit.id;
        ((DwVec3 *) role[DW_ROLE_NORMAL]->pixels)[i] =
            (DwVec3){ (float) hit.normal.x, (float) hit.normal.y,
                      (float) hit.normal.z };
        ((DwColor *) role[DW_ROLE_COLOR]->pixels)[i] =
            world->view.samples > 1 ? supersample (world, x, y)
                                    : shade (world, hit);
      }
}

static void
add_pass (World *world, DwRole role, int channels)
{
  DwPass *pass = dw_pass_new (dw_role_name (role), world->view.width,
                              world->view.height, channels, NULL);

  g_assert_nonnull (pass);
  pass->is_file = TRUE;
  world->passes.role[role] = pass;
}

static void
tag_unusual (DwSettings *tag, const char *key, double value, double usual)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (value != usual)
    dw_settings_set (tag, key, g_ascii_dtostr (number, sizeof number, value));
}

static void
tag_camera (DwSettings *tag, DwTestView view)
{
  const gboolean ortho = view.ortho_height > 0;
  char           number[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_dtostr (number, sizeof number, ortho ? view.ortho_height : view.fov);
  dw_settings_set (tag, "projection", ortho ? "orthographic" : "perspective");
  dw_settings_set (tag, ortho ? "ortho-height" : "fov", number);
  tag_unusual (tag, "shift-x", view.shift_x, 0);
  tag_unusual (tag, "shift-y", view.shift_y, 0);
  tag_unusual (tag, "pixel-aspect", view.pixel_aspect, 1);
}

DwTestPasses
dw_test_raycast (DwTestView view, const DwTestShape *shapes, int count)
{
  g_autofree Solid *solids = g_new (Solid, count);

  if (view.fov == 0)
    view.fov = DEFAULT_FOV;
  if (view.pixel_aspect == 0)
    view.pixel_aspect = 1;

  const double span = view.ortho_height > 0
                          ? view.ortho_height
                          : 2 * tan (DW_RADIANS (view.fov) / 2);
  World        world = { view, span / view.height, solids, .count = count };

  for (int i = 0; i < count; i++)
    {
      solids[i] =
          (Solid){ shapes[i],
                   { rotated ((Vector){ 1, 0, 0 }, shapes[i].rotation),
                     rotated ((Vector){ 0, 1, 0 }, shapes[i].rotation),
                     rotated ((Vector){ 0, 0, 1 }, shapes[i].rotation) } };
      solids[i].bounds = find_bounds (&solids[i], view.ortho_height > 0);
    }

  add_pass (&world, DW_ROLE_COLOR, 4);
  add_pass (&world, DW_ROLE_DEPTH, 1);
  add_pass (&world, DW_ROLE_NORMAL, 3);
  add_pass (&world, DW_ROLE_ID, 1);
  tag_camera (world.passes.role[DW_ROLE_DEPTH]->tag, view);
  dw_parallel_for (NULL, view.height, DW_BAND_ROWS, cast_rows, &world, NULL);
  return world.passes;
}
