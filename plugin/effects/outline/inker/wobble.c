/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A hand's unevenness, as a warp of the page by value noise. It depends only on
 * the place in the frame, so lines that meet move together, and it holds still
 * over the frames of a sequence. */
#include "config.h"

#include "effects/common/value-noise.h"
#include "effects/outline/inker/along.h"
#include "effects/outline/inker/inking.h"

/* At full unevenness: the farthest that a line strays each way, as a share of
 * the frame's height, and the doublings of its width. */
#define FULL_SWAY 0.004f
#define FULL_STOPS 0.75f

#define PRESSURE_PACE 0.6f /* pressure changes more slowly than course */

typedef enum
{
  FIELD_X,
  FIELD_Y,
  FIELD_WIDTH,
  N_FIELDS,
} Field;

/* The arm's sway and the fingers' tremor. Their lattices are turned, or upright
 * lines would follow them. */
static const struct
{
  float cells; /* in the frame's height */
  float weight, cosine, sine;
} octaves[] = {
  { 13.0f, 0.7f, 0.8f, 0.6f },
  { 41.0f, 0.3f, 0.28f, -0.96f },
};

/* The place is in heights of the frame. */
static float
field_at (DwPoint place, int seed, Field field)
{
  const float pace = field == FIELD_WIDTH ? PRESSURE_PACE : 1.0f;
  const float x = pace * place.x, y = pace * place.y;
  float       sum = 0.0f;

  for (guint i = 0; i < G_N_ELEMENTS (octaves); i++)
    sum += octaves[i].weight *
           dw_value_noise (
               octaves[i].cells * (x * octaves[i].cosine - y * octaves[i].sine),
               octaves[i].cells * (x * octaves[i].sine + y * octaves[i].cosine),
               (seed * N_FIELDS + field) * G_N_ELEMENTS (octaves) + i);
  return sum;
}

/* Or the warp could pull it back into the picture. */
static void
run_off_border (const DwLine *line, int which, float distance)
{
  const DwPoint heading = dw_line_heading (line, which);
  DwLinePoint   point = *dw_line_point (line, dw_end_index (line, which));

  point.x += distance * heading.x;
  point.y += distance * heading.y;
  g_array_insert_val (line->points, which ? line->points->len : 0, point);
}

static void
wobble_line (const DwInking *inking, int index, gpointer data)
{
  const DwPen  *pen = inking->pen;
  const DwLine *line = dw_inking_line (inking, index);
  const DwBox   frame = dw_scene_frame (inking->scene);
  const float   height = dw_scene_frame_height (inking->scene);
  const float   sway = pen->wobble * FULL_SWAY * height;

  for (int which = 0; which < 2; which++)
    if (!line->is_closed && line->ends[which] == DW_END_BORDER)
      run_off_border (line, which, 1.0f + 2.0f * sway);

  for (int i = 0; i < dw_line_count (line); i++)
    {
      DwLinePoint  *point = dw_line_point (line, i);
      const DwPoint place = { (point->x - (float) frame.x) / height,
                              (point->y - (float) frame.y) / height };

      dw_inking_weigh (inking, point,
                       exp2f (pen->wobble * FULL_STOPS *
                              field_at (place, pen->seed, FIELD_WIDTH)));
      dw_inking_move (inking, point,
                      (DwPoint){ sway * field_at (place, pen->seed, FIELD_X),
                                 sway * field_at (place, pen->seed, FIELD_Y) });
    }
}

gboolean
dw_wobble (const DwInking *inking, GError **error)
{
  return inking->pen->wobble == 0.0f ||
         dw_inking_each (inking, wobble_line, NULL, error);
}
