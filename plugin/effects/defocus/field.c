#include "config.h"

#include "effects/defocus/field.h"

#include <string.h>

#include "core/error.h"
#include "core/vector.h"
#include "effects/defocus/ramps.h"

#define STRIP_WIDTH 256

/* A step this share of the gap to the hidden surface is another object. */
#define NEW_OBJECT 0.25f

typedef struct
{
  DwField       *field;
  const DwBlur  *blur;
  const DwScene *scene;
} Survey;

/* From one pixel left of the field to one pixel right of it. */
static void
read_radii (const Survey *survey, int y, float *restrict radii)
{
  const GeglRectangle area = survey->field->area;
  const DwLens        lens = survey->blur->lens;
  const float        *depth =
      survey->scene->depth + dw_scene_clamped_index (survey->scene, area.x, y);

  for (int x = 0; x < area.width; x++)
    radii[x + 1] = dw_lens_radius (&lens, depth[x]);
  radii[0] = dw_lens_radius_at (&lens, survey->scene, area.x - 1, y);
  radii[area.width + 1] =
      dw_lens_radius_at (&lens, survey->scene, area.x + area.width, y);
}

static void
snap_row (const Survey *survey, int y, const float *above, const float *here,
          const float *below, float *radii)
{
  const GeglRectangle area = survey->field->area;
  const DwLens       *lens = &survey->blur->lens;

  for (int x = 0; x < area.width; x++)
    {
      const float across =
          dw_minmod (here[x] - here[x - 1], here[x + 1] - here[x]);
      const float down = dw_minmod (here[x] - above[x], below[x] - here[x]);

      if (dw_max (fabsf (across), fabsf (down)) < DW_RAMP_SLOPE)
        continue;
      radii[x] = fabsf (across) > fabsf (down)
                     ? dw_ramp_snap (lens, survey->scene, area.x + x, y,
                                     across > 0 ? 1 : -1, 0)
                     : dw_ramp_snap (lens, survey->scene, area.x + x, y, 0,
                                     down > 0 ? 1 : -1);
    }
}

/* Leads the surface at `from` in behind the nearer pixels that follow it, as
 * far as the lens can see, and over `room` pixels at most. */
static void
pass_behind (const Survey *survey, size_t from, ptrdiff_t pace, int room,
             int side)
{
  const float *radius = survey->field->radius + from;
  DwBehind    *behind = survey->field->behind + from;

  const float sight = survey->field->sight;

  for (int distance = 1; distance <= room; distance++)
    {
      const ptrdiff_t at = distance * pace;
      const float     gap = radius[0] - radius[at];
      const float     step = radius[at - pace] - radius[at];

      if (gap < DW_BLUR_STEP || distance > sight * gap + 1.0f ||
          (distance > 2 && step > dw_max (NEW_OBJECT * gap, DW_BLUR_STEP)))
        return;
      behind[at].distance[side] = MAX (behind[at].distance[side], distance);
    }
}

/* Looks at the pixel `at`, which is `place` of `length`, and the next one. */
static inline void
look_for_edge (const Survey *survey, size_t at, ptrdiff_t pace, int place,
               int length, int first_side)
{
  const float *radius = survey->field->radius + at;
  const float  step = radius[pace] - radius[0];

  if (step <= -DW_BLUR_STEP)
    pass_behind (survey, at, pace, length - 1 - place, first_side);
  else if (step >= DW_BLUR_STEP)
    pass_behind (survey, at + pace, -pace, place + 1, first_side + 1);
}

static void
measure_patches (const DwField *field, int row)
{
  const float   *radii = field->radius + (size_t) row * field->area.width;
  DwRadiusRange *patch =
      field->patches + (size_t) (row / DW_PATCH) * field->patches_across;

  for (int x = 0; x < field->area.width; patch++)
    {
      const int     end = MIN (x + DW_PATCH, field->area.width);
      DwRadiusRange range =
          row % DW_PATCH ? *patch : (DwRadiusRange){ radii[x], radii[x] };

      for (; x < end; x++)
        range = (DwRadiusRange){ dw_min (range.low, radii[x]),
                                 dw_max (range.high, radii[x]) };
      *patch = range;
    }
}

static void
measure_zones (const DwField *field, int top, int bottom)
{
  float *zones = field->zones + (size_t) (top / DW_ZONE) * field->zones_across;

  for (int i = 0; i < field->zones_across; i++)
    zones[i] = INFINITY;
  for (int y = top; y < bottom; y += DW_PATCH)
    for (int x = 0; x < field->area.width; x += DW_PATCH)
      zones[x / DW_ZONE] = dw_min (
          zones[x / DW_ZONE],
          dw_field_patch (field, field->area.x + x, field->area.y + y).low);
}

/* Takes one row of zones. */
static void
survey_rows (int start, int end, gpointer data)
{
  const Survey       *survey = data;
  const DwField      *field = survey->field;
  const GeglRectangle area = field->area;
  const size_t        pitch = area.width + 2;
  g_autofree float   *rows = g_new (float, pitch *(end - start + 2));

  for (int row = start - 1; row <= end; row++)
    read_radii (survey, area.y + row, rows + (row - start + 1) * pitch);

  for (int row = start; row < end; row++)
    {
      const size_t first = (size_t) row * area.width;
      const float *here = rows + (row - start + 1) * pitch + 1;

      memcpy (field->radius + first, here, area.width * sizeof *here);
      if (survey->blur->has_ramps)
        snap_row (survey, area.y + row, here - pitch, here, here + pitch,
                  field->radius + first);
      measure_patches (field, row);

      memset (field->behind + first, 0, area.width * sizeof *field->behind);
      for (int x = 0; x < area.width - 1; x++)
        look_for_edge (survey, first + x, 1, x, area.width, 0);
    }
  measure_zones (field, start, end);
}

DW_VECTORISED_RANGE (survey_rows)

static void
survey_columns (int start, int end, gpointer data)
{
  const Survey       *survey = data;
  const GeglRectangle area = survey->field->area;

  for (int y = 0; y < area.height - 1; y++)
    for (int x = start; x < end; x++)
      look_for_edge (survey, (size_t) y * area.width + x, area.width, y,
                     area.height, 2);
}

gboolean
dw_field_init (DwField *field, const DwBlur *blur, const DwScene *scene,
               GeglRectangle needed, DwJob *job, GError **error)
{
  const float   widest = blur->lens.max_radius * blur->iris.stretch;
  GeglRectangle area = dw_rectangle_grow (
      needed, DW_ZONE * (2 + (int) (4.0f * widest) / DW_ZONE));
  Survey survey = { field, blur, scene };

  gegl_rectangle_intersect (&area, &area,
                            GEGL_RECTANGLE (0, 0, scene->width, scene->height));

  const size_t size = (size_t) area.width * area.height;

  /* A slanted edge is farther along a row or column than it really is. */
  field->sight = 1.4f * blur->iris.stretch;
  field->area = area;
  field->patches_across = (area.width + DW_PATCH - 1) / DW_PATCH;
  field->patches_down = (area.height + DW_PATCH - 1) / DW_PATCH;
  field->zones_across = (area.width + DW_ZONE - 1) / DW_ZONE;
  field->zones =
      g_new (float, (size_t) field->zones_across *(area.height / DW_ZONE + 1));
  field->radius = dw_alloc (size, sizeof *field->radius, error);
  if (field->radius)
    field->behind = dw_alloc (size, sizeof *field->behind, error);
  if (field->behind)
    field->patches =
        dw_alloc ((size_t) field->patches_across * field->patches_down,
                  sizeof *field->patches, error);

  return field->patches &&
         dw_parallel_for (job, area.height, DW_ZONE, survey_rows_fast, &survey,
                          error) &&
         dw_parallel_for (job, area.width, STRIP_WIDTH, survey_columns, &survey,
                          error);
}

void
dw_field_clear (DwField *field)
{
  g_free (field->radius);
  g_free (field->behind);
  g_free (field->patches);
  g_free (field->zones);
}

DwRadiusRange
dw_field_range (const DwField *field, int x, int y, int reach)
{
  const int     column = (x - field->area.x) / DW_PATCH;
  const int     row = (y - field->area.y) / DW_PATCH;
  const int     around = (reach + DW_PATCH - 1) / DW_PATCH;
  const int     right = MIN (column + around, field->patches_across - 1);
  const int     bottom = MIN (row + around, field->patches_down - 1);
  DwRadiusRange range = { INFINITY, -INFINITY };

  for (int j = MAX (row - around, 0); j <= bottom; j++)
    for (int i = MAX (column - around, 0); i <= right; i++)
      {
        const DwRadiusRange patch =
            field->patches[(size_t) j * field->patches_across + i];

        range = (DwRadiusRange){ dw_min (range.low, patch.low),
                                 dw_max (range.high, patch.high) };
      }
  return range;
}
