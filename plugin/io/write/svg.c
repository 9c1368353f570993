/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/write/svg.h"

#include "core/settings/quantity.h"

#define PLACES 2      /* decimals of a pixel */
#define FINE_PLACES 3 /* of an opacity or a millimetre */

/* In units of the last decimal, so that relative moves add up exactly. */
typedef struct
{
  gint64 x, y;
} Spot;

static gint64
to_units (double value, int places)
{
  return llround (value * pow (10.0, places));
}

static Spot
spot_of (DwPoint point)
{
  return (Spot){ to_units (point.x, PLACES), to_units (point.y, PLACES) };
}

static gboolean
is_same_spot (Spot a, Spot b)
{
  return a.x == b.x && a.y == b.y;
}

/* From integers, which no locale alters. */
static void
add_units (GString *text, gint64 units, int places)
{
  const gint64 one = to_units (1.0, places);
  gint64       fraction = ABS (units) % one;

  g_string_append_printf (text, "%s%" G_GINT64_FORMAT "%s",
                          units < 0 ? "-" : "", ABS (units) / one,
                          fraction ? "." : "");
  for (gint64 digit = one / 10; fraction > 0; digit /= 10)
    {
      g_string_append_c (text, (char) ('0' + fraction / digit));
      fraction %= digit;
    }
}

static void
add_number (GString *text, const char *name, double value, int places,
            const char *unit)
{
  g_string_append_printf (text, " %s=\"", name);
  add_units (text, to_units (value, places), places);
  g_string_append_printf (text, "%s\"", unit);
}

static void
add_command (GString *text, char command, Spot origin, const Spot *spots,
             int count)
{
  g_string_append_c (text, command);
  for (int i = 0; i < 2 * count; i++)
    {
      const gint64 units =
          i % 2 ? spots[i / 2].y - origin.y : spots[i / 2].x - origin.x;

      if (i > 0 && units >= 0)
        g_string_append_c (text, ' ');
      add_units (text, units, PLACES);
    }
}

static void
add_path_data (GString *text, const DwStroke *stroke)
{
  const guint count = stroke->anchors->len;
  Spot        pen = spot_of (dw_stroke_anchor (stroke, 0)->at);

  g_string_append (text, " d=\"");
  add_command (text, 'M', (Spot){ 0 }, &pen, 1);
  for (guint i = 1; i < count + stroke->is_closed; i++)
    {
      const Spot spots[] = { spot_of (dw_stroke_anchor (stroke, i - 1)->out),
                             spot_of (dw_stroke_anchor (stroke, i)->in),
                             spot_of (dw_stroke_anchor (stroke, i)->at) };

      if (!is_same_spot (spots[0], pen) || !is_same_spot (spots[1], spots[2]))
        add_command (text, 'c', pen, spots, 3);
      else if (i < count)
        add_command (text, 'l', pen, &spots[2], 1);
      pen = spots[2];
    }
  g_string_append (text, stroke->is_closed ? "z\"" : "\"");
}

static int
code_of (float linear)
{
  return (int) lround (255.0 * dw_srgb_encode (dw_sat (linear)));
}

/* `part` is "fill" or "stroke". */
static void
add_paint (GString *text, const char *part, DwColor color)
{
  g_string_append_printf (text, " %s=\"#%02x%02x%02x\"", part,
                          code_of (color.r), code_of (color.g),
                          code_of (color.b));
  if (color.a < 1.0f)
    {
      g_autofree char *name = g_strconcat (part, "-opacity", NULL);

      add_number (text, name, color.a, FINE_PLACES, "");
    }
}

/* SVG blends sRGB codes, and we blend light. On a known paper, this opacity
 * gives the same grey there as `opacity` does here. */
static float
encoded_opacity (const DwDrawing *drawing, DwColor color, float opacity)
{
  const float paper = dw_color_luminance (drawing->paper),
              ink = dw_color_luminance (color);
  const double from = dw_srgb_encode (paper), to = dw_srgb_encode (ink);

  if (drawing->paper.a == 0.0f || code_of (paper) == code_of (ink) ||
      opacity == 1.0f)
    return opacity;
  return (float) ((dw_srgb_encode (dw_mix (paper, ink, opacity)) - from) /
                  (to - from));
}

static void
add_stroke (GString *text, const DwDrawing *drawing, const DwStroke *stroke)
{
  const float whole =
      encoded_opacity (drawing, stroke->color, drawing->opacity);
  DwColor color = stroke->color;

  if (whole > 0.0f)
    color.a =
        encoded_opacity (drawing, color, color.a * drawing->opacity) / whole;

  g_string_append (text, "<path");
  add_paint (text, stroke->width > 0.0f ? "stroke" : "fill", color);
  if (stroke->width > 0.0f)
    add_number (text, "stroke-width", stroke->width, PLACES, "");
  add_path_data (text, stroke);
  g_string_append (text, "/>\n");
}

static void
add_box (GString *text, DwBox box)
{
  g_string_append (text, "<rect");
  add_number (text, "x", box.x, PLACES, "");
  add_number (text, "y", box.y, PLACES, "");
  add_number (text, "width", box.width, PLACES, "");
  add_number (text, "height", box.height, PLACES, "");
}

static gboolean
is_inset (const DwDrawing *drawing)
{
  return lround (drawing->window.width) < drawing->width ||
         lround (drawing->window.height) < drawing->height;
}

static void
add_head (GString *text, const DwDrawing *drawing)
{
  const double size = drawing->dpi > 0.0 ? DW_MM_PER_INCH / drawing->dpi : 1.0;
  const char  *unit = drawing->dpi > 0.0 ? "mm" : "";

  g_string_append (
      text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" "
            "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"");
  add_number (text, "width", size * drawing->width * drawing->pixel_aspect,
              FINE_PLACES, unit);
  add_number (text, "height", size * drawing->height, FINE_PLACES, unit);
  g_string_append_printf (
      text, " viewBox=\"0 0 %d %d\"%s>\n", drawing->width, drawing->height,
      drawing->pixel_aspect == 1.0f ? "" : " preserveAspectRatio=\"none\"");

  if (drawing->ink && is_inset (drawing))
    {
      g_string_append (text, "<clipPath id=\"window\">");
      add_box (text, drawing->window);
      g_string_append (text, "/></clipPath>\n");
    }
}

static void
open_layer (GString *text, const char *name)
{
  g_string_append_printf (
      text, "<g id=\"%s\" inkscape:label=\"%s\" inkscape:groupmode=\"layer\"",
      name, name);
}

static void
add_paper (GString *text, const DwDrawing *drawing)
{
  open_layer (text, "paper");
  g_string_append (text, ">\n");
  add_box (text, drawing->window);
  add_paint (text, "fill", drawing->paper);
  g_string_append (text, "/>\n</g>\n");
}

static void
print_layers (GString *text, const DwDrawing *drawing, const GArray *strokes,
              FILE *file)
{
  for (guint i = 0; i < strokes->len; i++)
    {
      const DwStroke *stroke = &g_array_index (strokes, DwStroke, i);

      if (i == 0 || !g_str_equal (stroke[-1].kind, stroke->kind))
        {
          open_layer (text, stroke->kind);
          if (drawing->ink && is_inset (drawing))
            g_string_append (text, " clip-path=\"url(#window)\"");
          g_string_append (text, " fill=\"none\" stroke-linecap=\"round\" "
                                 "stroke-linejoin=\"round\">\n");
        }
      add_stroke (text, drawing, stroke);
      if (i + 1 == strokes->len || !g_str_equal (stroke[1].kind, stroke->kind))
        g_string_append (text, "</g>\n");

      (void) fputs (text->str, file);
      g_string_truncate (text, 0);
    }
}

void
dw_svg_print (const DwDrawing *drawing, FILE *file)
{
  const GArray       *ink = drawing->ink;
  g_autoptr (GString) text = g_string_new (NULL);

  /* One opacity for all, so that ink does not build up where strokes cross. */
  const gboolean is_faint = ink && ink->len > 0 && drawing->opacity < 1.0f;

  add_head (text, drawing);
  if (drawing->paper.a > 0.0f)
    add_paper (text, drawing);
  if (is_faint)
    {
      open_layer (text, "ink");
      add_number (text, "opacity",
                  encoded_opacity (drawing,
                                   g_array_index (ink, DwStroke, 0).color,
                                   drawing->opacity),
                  FINE_PLACES, "");
      g_string_append (text, ">\n");
    }
  print_layers (text, drawing, ink ? ink : drawing->strokes, file);
  (void) fprintf (file, "%s%s</svg>\n", text->str, is_faint ? "</g>\n" : "");
}
