/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "decode/depth/colormap/curves.h"

/* Codes between the first tries of a search: no curve folds back so soon. */
#define STRIDE 5

/* Polylines, each knot a code with its red, green and blue. They are
 * least-squares fits, within 1.6 of each map as Matplotlib draws it. */
static const guint32 inferno[] = {
  0x00000002, 0x0c06051a, 0x1c1a0d41, 0x29300a5d, 0x34440969, 0x445d126f,
  0x5a801f6d, 0x71a52c61, 0x86c53c4f, 0x9ade5139, 0xadf06d21, 0xc1fa9007,
  0xc9fc9f06, 0xd2fcb014, 0xe0f9cb34, 0xecf3e359, 0xf6f1f482, 0xfffbffa5
};
static const guint32 magma[] = { 0x00000003, 0x0a040415, 0x1a150f38, 0x26251255,
                                 0x31380f6d, 0x3a470f78, 0x465a167f, 0x5a792382,
                                 0x709c2e80, 0x84bd3978, 0x95d8456c, 0xa2e95461,
                                 0xadf3655c, 0xb8f9795c, 0xc5fd9265, 0xd5feb078,
                                 0xe8fed395, 0xfffcfdbf };
static const guint32 plasma[] = {
  0x000d0887, 0x061e068e, 0x11330598, 0x214e02a2, 0x306600a8, 0x3c7801a9,
  0x468707a6, 0x549b169f, 0x65b02991, 0x7cc8437b, 0x95de5f65, 0xacee7b51,
  0xc0f99540, 0xd2fdaf31, 0xe0fdc527, 0xebfbd724, 0xfbf2f227, 0xfff0f922
};
static const guint32 viridis[] = {
  0x00440154, 0x0f48176a, 0x1d482979, 0x2c443b84, 0x3d3c4f8b, 0x5431678e,
  0x7225838e, 0x861f968b, 0x931fa287, 0x9e26ad81, 0xa933b67a, 0xb649c16e,
  0xc467cc5d, 0xd38bd647, 0xe9c5e021, 0xf1dae318, 0xf7eae519, 0xfffde724
};
static const guint32 turbo[] = {
  0x0031123c, 0x093b2d7a, 0x124246ad, 0x1b465ed4, 0x244776ef, 0x2d458cfe,
  0x353ca0fe, 0x3f2ab9ee, 0x4a19d2d2, 0x5317e2bb, 0x5b24eca8, 0x6542f787,
  0x7379ff58, 0x7d9cfe3f, 0x87b7f834, 0x93d5e835, 0xa1f0cd3b, 0xacfcb638,
  0xb8ff962b, 0xc7f66817, 0xd3e7490b, 0xe1cf2d04, 0xf0aa1501, 0xff7b0402
};
static const guint32 spectral[] = { 0x005e4fa2, 0x193287bd, 0x3366c2a5,
                                    0x4caadca4, 0x66e6f598, 0x80ffffbf,
                                    0x99fee08b, 0xb3fdad60, 0xccf46d43,
                                    0xe5d63f4f, 0xff9e0142 };
static const guint32 jet[] = { 0x0000007f, 0x1c0000ff, 0x200000ff, 0x5600d8ff,
                               0x5900e5f8, 0x6016ffe1, 0xa3eeff09, 0xa6f8f500,
                               0xa9ffea00, 0xe3ff1300, 0xe8e80000, 0xff800000 };

/* The edges of the colour cube, as in MATLAB. */
static const guint32 opencv_jet[] = { 0x00000080, 0x200000ff, 0x6000ffff,
                                      0x9fffff00, 0xdfff0000, 0xff800000 };

static const guint32 *const polylines[DW_N_COLORMAPS] = {
  [DW_COLORMAP_INFERNO] = inferno, [DW_COLORMAP_MAGMA] = magma,
  [DW_COLORMAP_PLASMA] = plasma,   [DW_COLORMAP_VIRIDIS] = viridis,
  [DW_COLORMAP_TURBO] = turbo,     [DW_COLORMAP_SPECTRAL] = spectral,
  [DW_COLORMAP_JET] = jet,         [DW_COLORMAP_OPENCV_JET] = opencv_jet,
};

static int
code_of (guint32 knot)
{
  return (int) (knot >> 24);
}

static DwVec3
color_of (guint32 knot)
{
  return (DwVec3){ (float) (knot >> 16 & 0xff), (float) (knot >> 8 & 0xff),
                   (float) (knot & 0xff) };
}

void
dw_color_curve_init (DwColorCurve *curve, DwColormap map)
{
  const guint32 *knot = polylines[map];

  for (int code = 0; code < DW_CURVE_CODES; code++)
    {
      if (code > code_of (knot[1]))
        knot++;

      const DwVec3 from = color_of (knot[0]);
      const float  share = (float) (code - code_of (knot[0])) /
                          (float) (code_of (knot[1]) - code_of (knot[0]));

      curve->colors[code] = dw_vec3_add (
          from, dw_vec3_scale (dw_vec3_sub (color_of (knot[1]), from), share));
    }
}

int
dw_color_curve_descend (const DwColorCurve *curve, int code, DwVec3 color)
{
  float least = dw_color_curve_miss (curve, code, color);

  /* It goes on over level ground, since jet rests on pure blue. */
  for (int way = -1; way <= 1; way += 2)
    for (int next = code + way; next >= 0 && next < DW_CURVE_CODES; next += way)
      {
        const float miss = dw_color_curve_miss (curve, next, color);

        if (miss > least)
          break;
        least = miss;
        code = next;
      }
  return code;
}

int
dw_color_curve_find (const DwColorCurve *curve, DwVec3 color)
{
  float least = INFINITY;
  int   best = 0;

  for (int code = 0; code < DW_CURVE_CODES; code += STRIDE)
    {
      const float miss = dw_color_curve_miss (curve, code, color);

      if (miss < least)
        {
          least = miss;
          best = code;
        }
    }
  return dw_color_curve_descend (curve, best, color);
}
