/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A half is a map if it is painted with a colour map; or if it is grey and
 * smooth, and has the other half's edges but not its tones. */
#include "config.h"

#include "io/maps/halves.h"

#include "decode/depth/colormap/colormap.h"
#include "decode/probes.h"
#include "io/maps/edges.h"

#define LEAST_SIDE 32 /* pixels of a half, to guess from */

/* JPEG leaves white above this, and grey's channels within this. */
#define WHITE 0.9f
#define GREY_TOLERANCE 0.04f

#define LINE_SAMPLES 64

/* Shares of a line that are white: in a gap, and through a caption. */
#define BLANK 0.95
#define LETTERED 0.4

#define LEAST_GREY 0.98 /* of a map's pixels */

/* The curvature of three quarters of a map is below this; a grey picture's is
 * this many times its map's. */
#define MOST_ROUGHNESS 0.06
#define ROUGHER 2.0

/* Estimated maps have from 0.13 to 0.55, and those of other pictures 0.02. */
#define LEAST_AGREEMENT 0.08

/* Only a grey copy of the picture, even a blurred one, reaches this with the
 * product of its edges' agreement and its tones' correlation. */
#define COPY 0.6

static double
white_share (const DwRaster *raster, GeglRectangle line)
{
  const int          count = MIN (MAX (line.width, line.height), LINE_SAMPLES);
  g_autoptr (DwPass) samples = dw_raster_sample (
      raster, line, MIN (line.width, count), MIN (line.height, count));
  int n_white = 0;

  for (int i = 0; samples && i < count; i++)
    {
      const float *pixel = dw_pass_pixel (samples, i);
      const int    last = dw_pass_color_channels (samples) - 1;

      n_white += pixel[0] + pixel[last / 2] + pixel[last] > 3 * WHITE;
    }
  return (double) n_white / count;
}

/* The column, or the row, at a place along the axis that is split. */
static GeglRectangle
line_at (GeglRectangle whole, gboolean is_beside, int place)
{
  return is_beside ? (GeglRectangle){ place, 0, 1, whole.height }
                   : (GeglRectangle){ 0, place, whole.width, 1 };
}

/* The length of a half: the gap lies evenly about the middle. */
static int
measure_half (const DwRaster *raster, GeglRectangle whole, gboolean is_beside)
{
  const int length = is_beside ? whole.width : whole.height;

  for (int half = length / 2; half > length / 4; half--)
    if (white_share (raster, line_at (whole, is_beside, half - 1)) < BLANK ||
        white_share (raster, line_at (whole, is_beside, length - half)) < BLANK)
      return half;
  return length / 2;
}

/* Depth Anything writes a line of text on a white strip above both halves. The
 * strip ends with its last blank row. */
static int
measure_caption (const DwRaster *raster, GeglRectangle whole)
{
  gboolean has_text = FALSE;
  int      height = 0;

  for (int y = 0; y < whole.height / 2; y++)
    {
      const double share = white_share (raster, line_at (whole, FALSE, y));

      if (share < (y == 0 ? BLANK : LETTERED))
        break;
      has_text |= share < 1.0;
      if (share == 1.0 && has_text)
        height = y + 1;
    }
  return height;
}

DwHalves
dw_halves_measure (const DwRaster *raster, DwLayout layout)
{
  const GeglRectangle whole = dw_raster_upright (raster);
  const gboolean      is_beside =
      layout == DW_LAYOUT_RIGHT || layout == DW_LAYOUT_LEFT;
  const int     half = measure_half (raster, whole, is_beside);
  GeglRectangle first = { 0, 0, whole.width, half };
  GeglRectangle second = { 0, whole.height - half, whole.width, half };

  if (is_beside)
    {
      const int top =
          whole.width - 2 * half > 1 ? measure_caption (raster, whole) : 0;

      first = (GeglRectangle){ 0, top, half, whole.height - top };
      second = (GeglRectangle){ whole.width - half, top, half, first.height };
    }
  return layout == DW_LAYOUT_RIGHT || layout == DW_LAYOUT_BELOW
             ? (DwHalves){ first, second }
             : (DwHalves){ second, first };
}

static float
tone_at (const DwPass *pass, size_t index)
{
  const float *pixel = dw_pass_pixel (pass, index);

  if (pass->channels < 3)
    return dw_sat (*pixel);
  return dw_sat (0.3f * pixel[0] + 0.6f * pixel[1] + 0.1f * pixel[2]);
}

static gboolean
is_grey (const DwPass *half)
{
  int n_coloured = 0;

  for (int n = 0; n < DW_N_PROBES && half->channels >= 3; n++)
    {
      const float *rgb = dw_probe_pixel (half, n);

      n_coloured += fabsf (rgb[0] - rgb[1]) > GREY_TOLERANCE ||
                    fabsf (rgb[2] - rgb[1]) > GREY_TOLERANCE;
    }
  return n_coloured <= (1.0 - LEAST_GREY) * DW_N_PROBES;
}

static gboolean
is_painted (const DwPass *half)
{
  return half->channels >= 3 &&
         dw_colormap_recognise (half, half->transfer) != DW_COLORMAP_NONE;
}

/* Steps are left out, and a code is added for the rounding. */
static double
measure_roughness (const DwPass *half)
{
  g_autoptr (GArray) bends = g_array_new (FALSE, FALSE, sizeof (float));
  const size_t       width = half->width;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const size_t at = CLAMP (dw_probe_index (half, n), width,
                               dw_pass_size (half) - width - 1);
      const float  bend =
          fabsf (tone_at (half, at - 1) + tone_at (half, at + 1) +
                 tone_at (half, at - width) + tone_at (half, at + width) -
                 4.0f * tone_at (half, at));

      g_array_append_val (bends, bend);
    }
  return dw_quantile (bends, 0.75f, 0.0f) + 1.0 / G_MAXUINT8;
}

static double
correlate_tones (const DwPass *one, const DwPass *other)
{
  double sa = 0.0, sb = 0.0, saa = 0.0, sbb = 0.0, sab = 0.0;

  for (int n = 0; n < DW_N_PROBES; n++)
    {
      const double a = tone_at (one, dw_probe_index (one, n));
      const double b = tone_at (other, dw_probe_index (one, n));

      sa += a;
      sb += b;
      saa += a * a;
      sbb += b * b;
      sab += a * b;
    }
  return (DW_N_PROBES * sab - sa * sb) /
         sqrt ((DW_N_PROBES * saa - sa * sa) * (DW_N_PROBES * sbb - sb * sb) +
               1.0);
}

static double
agree (const DwPass *map, const DwPass *picture)
{
  g_autofree DwEdges *one = dw_edges_new (map, (DwTurn){ 0 });
  g_autofree DwEdges *other = dw_edges_new (picture, (DwTurn){ 0 });

  return dw_edges_agreement (one, other);
}

static gboolean
is_map_of (const DwPass *map, const DwPass *picture)
{
  if (!is_grey (map))
    return is_painted (map) && !is_painted (picture) &&
           agree (map, picture) > LEAST_AGREEMENT / 2;

  const double roughness = measure_roughness (map);

  if (roughness > MOST_ROUGHNESS ||
      (is_grey (picture) ? measure_roughness (picture) < ROUGHER * roughness
                         : is_painted (picture)))
    return FALSE;

  const double agreement = agree (map, picture);

  return agreement > LEAST_AGREEMENT &&
         agreement * correlate_tones (map, picture) < COPY;
}

static DwPass *
sample_half (const DwRaster *raster, GeglRectangle half)
{
  if (MIN (half.width, half.height) < LEAST_SIDE)
    return NULL;
  return dw_raster_sample (raster, half, MIN (half.width, DW_EDGE_SAMPLES),
                           MIN (half.height, DW_EDGE_SAMPLES));
}

gboolean
dw_raster_is_painted (const DwRaster *raster)
{
  g_autoptr (DwPass) whole = sample_half (raster, dw_raster_upright (raster));

  return whole && is_painted (whole);
}

DwLayout
dw_halves_guess (const DwRaster *raster)
{
  for (DwLayout layout = DW_LAYOUT_RIGHT; layout <= DW_LAYOUT_BELOW;
       layout += 2)
    {
      const DwHalves     halves = dw_halves_measure (raster, layout);
      g_autoptr (DwPass) first = sample_half (raster, halves.picture);
      g_autoptr (DwPass) second = sample_half (raster, halves.map);

      if (first && second && is_map_of (second, first))
        return layout;
      if (first && second && is_map_of (first, second))
        return layout == DW_LAYOUT_RIGHT ? DW_LAYOUT_LEFT : DW_LAYOUT_ABOVE;
    }
  return DW_LAYOUT_SINGLE;
}
