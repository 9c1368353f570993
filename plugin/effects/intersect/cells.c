/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A honeycomb is the Voronoi diagram of a lattice of triangles. On a ball, the
 * lattice divides the faces of an icosahedron, which gives a Goldberg
 * polyhedron: hexagons and twelve pentagons. Squares divide the faces of a cube
 * by equal angles. Neither has a pole or a seam. */
#include "config.h"

#include "effects/intersect/cells.h"

#include <string.h>

#define GOLDEN 1.618034f
#define ROW_PITCH 0.8660254f /* of a lattice of triangles with sides of 1 */

/* The angle that an icosahedron's edge spans from its middle, in radians. */
#define EDGE_ANGLE 1.1071487f

/* Equal steps on a face would look smaller towards its corners. A weight w is
 * therefore taken as w · (1 − EVENING · w). */
#define EVENING 0.19f

#define MAX_DIVISIONS 4096.0f

/* The face in the middle of the positive octant, and for each of its corners
 * the one that lies across the opposite edge. */
static const DwVec3 middle_face[3] = { { 0, 1, GOLDEN },
                                       { 1, GOLDEN, 0 },
                                       { GOLDEN, 0, 1 } };
static const DwVec3 beyond[3] = { { GOLDEN, 0, -1 },
                                  { 0, -1, GOLDEN },
                                  { -1, GOLDEN, 0 } };

/* The corners of the lattice's triangle that holds (u, v). */
static void
find_triangle (float u, float v, DwPoint corners[3])
{
  const float i = floorf (u), j = floorf (v);
  const float upper = (float) (u - i + v - j > 1.0f);

  corners[0] = (DwPoint){ i + upper, j + upper };
  corners[1] = (DwPoint){ i + 1.0f, j };
  corners[2] = (DwPoint){ i, j + 1.0f };
}

static DwHexagon
hexagon_among (const DwVec3 sites[3], const DwPatch *patch, float line)
{
  int   own = 0;
  float least = INFINITY, widest_blur = 0.0f;

  for (int n = 0; n < 3; n++)
    {
      const DwVec3 way = dw_vec3_sub (sites[n], patch->point);

      if (dw_vec3_dot (way, way) < least)
        {
          least = dw_vec3_dot (way, way);
          own = n;
        }
    }

  DwHexagon hexagon = { .inset = 1.0f, .centre = sites[own] };

  for (int n = 1; n < 3; n++)
    {
      const DwVec3 other = sites[(own + n) % 3];
      const DwVec3 outwards =
          dw_vec3_normalize (dw_vec3_sub (other, sites[own]));
      const DwVec3 border =
          dw_vec3_scale (dw_vec3_add (other, sites[own]), 0.5f);
      const float distance =
          dw_vec3_dot (dw_vec3_sub (border, patch->point), outwards);
      const float blur = dw_patch_blur (patch, outwards);

      hexagon.lines = dw_max (
          dw_lines_cover (dw_min (distance, 0.5f), blur, line), hexagon.lines);
      hexagon.inset = dw_clamp (2.0f * distance, 0.0f, hexagon.inset);
      widest_blur = dw_max (blur, widest_blur);
    }

  hexagon.sharpness = dw_smoothstep (2.0f - 2.5f * widest_blur);
  hexagon.lines =
      dw_mix (dw_lines_cross (line, line), hexagon.lines, hexagon.sharpness);
  return hexagon;
}

DwHexagon
dw_hexagon_on_plane (const DwPatch *patch, float line)
{
  const float row = patch->point.y / ROW_PITCH;
  DwPoint     corners[3];
  DwVec3      sites[3];

  find_triangle (patch->point.x - 0.5f * row, row, corners);
  for (int n = 0; n < 3; n++)
    sites[n] = (DwVec3){ corners[n].x + 0.5f * corners[n].y,
                         corners[n].y * ROW_PITCH, patch->point.z };
  return hexagon_among (sites, patch, line);
}

static float
divisions_of (float angle, float radius)
{
  return floorf (dw_clamp (angle * radius, 1.0f, MAX_DIVISIONS) + 0.5f);
}

/* In proportion to the weights with which a face's corners add up to `point`.
 */
static void
weigh_corners (const DwVec3 face[3], DwVec3 point, float weights[3])
{
  const float volume = dw_vec3_dot (face[0], dw_vec3_cross (face[1], face[2]));

  for (int n = 0; n < 3; n++)
    weights[n] =
        volume * dw_vec3_dot (point, dw_vec3_cross (face[(n + 1) % 3],
                                                    face[(n + 2) % 3]));
}

/* For a point in the positive octant: its face, and its place on the evened
 * lattice there, as three shares that add up to 1. */
static void
find_face (DwVec3 point, DwVec3 face[3], float shares[3])
{
  float weights[3];

  memcpy (face, middle_face, sizeof middle_face);
  weigh_corners (face, point, weights);
  for (int n = 0; n < 3; n++)
    if (weights[n] < 0.0f)
      {
        face[n] = beyond[n];
        weigh_corners (face, point, weights);
        break;
      }

  /* Each round brings the shares some twenty times nearer. */
  shares[0] = shares[1] = shares[2] = 0.0f;
  for (int round = 0; round < 4; round++)
    {
      for (int n = 0; n < 3; n++)
        shares[n] = weights[n] / (1.0f - EVENING * shares[n]);

      const float per_sum = 1.0f / (shares[0] + shares[1] + shares[2]);

      for (int n = 0; n < 3; n++)
        shares[n] *= per_sum;
    }
}

DwHexagon
dw_hexagon_on_ball (const DwPatch *patch, float radius, float line)
{
  const DwVec3 point = patch->point;
  const float  divisions = divisions_of (EDGE_ANGLE, radius);
  DwVec3       face[3], sites[3];
  DwPoint      corners[3];
  float        shares[3];

  find_face ((DwVec3){ fabsf (point.x), fabsf (point.y), fabsf (point.z) },
             face, shares);
  find_triangle (shares[0] * divisions, shares[1] * divisions, corners);
  for (int n = 0; n < 3; n++)
    {
      const float u = corners[n].x / divisions, v = corners[n].y / divisions;
      const float weights[3] = { u, v, 1.0f - u - v };
      DwVec3      sum = { 0 };

      for (int i = 0; i < 3; i++)
        sum = dw_vec3_add (
            sum, dw_vec3_scale (face[i],
                                weights[i] * (1.0f - EVENING * weights[i])));

      const DwVec3 site = dw_vec3_normalize (sum);

      sites[n] = (DwVec3){ site.x * copysignf (radius, point.x),
                           site.y * copysignf (radius, point.y),
                           site.z * copysignf (radius, point.z) };
    }
  return hexagon_among (sites, patch, line);
}

/* The great circles at equal angles from the axis `front` towards `side`. */
static float
meridians (const DwPatch *patch, DwVec3 front, DwVec3 side, float radius,
           float line)
{
  const float divisions = divisions_of (G_PI_2, radius);
  const float per_radian = divisions / (float) G_PI_2;
  const float a = dw_vec3_dot (patch->point, front);
  const float b = dw_vec3_dot (patch->point, side);

  /* In cells of the pattern, for each unit along the surface. */
  const DwVec3 gradient = dw_vec3_scale (
      dw_vec3_sub (dw_vec3_scale (side, a), dw_vec3_scale (front, b)),
      per_radian / (a * a + b * b));

  return dw_lines_cover (atanf (b / a) * per_radian + 0.5f * divisions,
                         dw_patch_blur (patch, gradient),
                         dw_sat (line * dw_vec3_length (gradient)));
}

float
dw_squares_on_ball (const DwPatch *patch, float radius, float line)
{
  static const DwVec3 axes[] = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } };
  const float         x = fabsf (patch->point.x), y = fabsf (patch->point.y),
              z = fabsf (patch->point.z);
  const int face = x > dw_max (y, z) ? 0 : y > z ? 1 : 2;

  return dw_lines_cross (
      meridians (patch, axes[face], axes[(face + 1) % 3], radius, line),
      meridians (patch, axes[face], axes[(face + 2) % 3], radius, line));
}
