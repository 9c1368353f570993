/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The form (form.c) gives a field of directions (field.c). Each tone's lines
 * are traced in it (trace.c), cut into strokes (pen.c) and turned into
 * pixels (plate.c). */
#include "config.h"

#include "effects/tone/hatch/hatch.h"

#include "effects/tone/hatch/plate.h"
#include "effects/tone/hatch/trace.h"

#define THINNEST_INCHES (0.25 / 72.0) /* what a printer holds */
#define LEAST_SHARE 0.002f            /* of the paper, that is worth a set */
#define USUAL_LENGTH 30.0f            /* periods to a stroke */

/* A step is a share of the spacing. It has a least number of pixels; and it is
 * shorter if it passes a share of the frame's height, to follow the curves. */
#define STEP 0.7f
#define SHORT_STEP 0.2f
#define LEAST_STEP 2.5f
#define LONG_STEP 0.005f

/* Spacings in a preview's pixels, between which strokes fade to their mean. */
#define FADED 2.2f
#define DISTINCT 3.6f

typedef struct
{
  DwStrokeSet set;
  DwPlate     plate;
  float       contrast; /* 0 where only the strokes' mean shows */
  GError     *error;
} Tone;

struct DwHatching
{
  Tone tones[DW_MOST_LEVELS];
  int  count;
};

/* Whether a level comes before another in the order of their ink. */
static gboolean
is_lighter (const DwTones *tones, int level, int other)
{
  const float own = tones->coverage[level], others = tones->coverage[other];

  return own < others || (own == others && level < other);
}

/* Sets that cross leave the product of the paper that each leaves. */
static void
place_set (DwStrokeSet *set, const DwTones *tones, int levels, int level)
{
  float under = 0.0f;

  set->covers[DW_LEVEL_SOLID] = TRUE;
  for (int other = 1; other <= levels; other++)
    {
      set->covers[other] = !is_lighter (tones, other, level);
      if (!set->covers[other] && tones->coverage[other] > 0.0f)
        {
          set->rank++;
          under = dw_max (under, tones->coverage[other]);
        }
    }
  set->share = dw_sat ((tones->coverage[level] - under) / (1.0f - under));
}

static Tone
plan_tone (const DwToneKeys *keys, const DwTones *tones, const DwScene *scene,
           int level)
{
  const float reduction = (float) dw_scene_reduction (scene);
  DwStrokeSet set = {
    .scene = scene,
    .mixes = tones->mixes,
    .longest = keys->stroke_length,
    .thinnest = reduction * dw_max ((float) (THINNEST_INCHES * scene->dpi),
                                    keys->bilevel ? 1.0f : 0.0f),
    .wobble = keys->wobble,
    .salt = (guint32) keys->seed * DW_N_LEVELS + level,
    .is_bilevel = keys->bilevel && reduction >= 1.0f,
    .is_reduced = reduction < 1.0f,
  };

  place_set (&set, tones, keys->levels, level);
  if (set.share < LEAST_SHARE)
    return (Tone){ set, .contrast = 1.0f };

  /* Strokes that would be too thin move apart instead. */
  set.spacing = dw_max (keys->period, set.thinnest / set.share);
  set.step = dw_max (dw_clamp (LONG_STEP * dw_scene_frame_height (scene),
                               SHORT_STEP * set.spacing, STEP * set.spacing),
                     LEAST_STEP);
  return (Tone){ set, .contrast = set.is_reduced
                                      ? dw_smoothstep ((set.spacing - FADED) /
                                                       (DISTINCT - FADED))
                                      : 1.0f };
}

static gboolean
has_strokes (const Tone *tone)
{
  return tone->set.spacing > 0.0f && tone->contrast > 0.0f;
}

typedef struct
{
  Tone          *tones;
  const DwField *field;
  DwJob         *job;
} Drawing;

static void
draw_tones (int start, int end, gpointer data)
{
  const Drawing *drawing = data;

  for (Tone *tone = drawing->tones + start; tone < drawing->tones + end; tone++)
    {
      g_auto (DwStreamlines) lines = { 0 };

      if (has_strokes (tone) &&
          dw_streamlines_trace (&lines, &tone->set, drawing->field,
                                drawing->job, &tone->error) &&
          dw_pen_draw (&tone->plate.work, &tone->set, &lines, &tone->error))
        dw_plate_index (&tone->plate, &tone->set, &tone->error);
    }
}

static gboolean
draw (DwHatching *hatching, const DwScene *scene, float angle, DwJob *job,
      GError **error)
{
  g_auto (DwField) field = { 0 };
  Drawing          drawing = { hatching->tones, &field, job };

  if (!dw_field_find (&field, scene, angle, job, error))
    return FALSE;
  dw_job_aim (job, 0.7);
  if (!dw_parallel_for (job, hatching->count, 1, draw_tones, &drawing, error))
    return FALSE;

  for (int n = 0; n < hatching->count; n++)
    if (hatching->tones[n].error)
      {
        g_propagate_error (error, g_steal_pointer (&hatching->tones[n].error));
        return FALSE;
      }
  return TRUE;
}

DwHatching *
dw_hatching_new (DwToneKeys *keys, const DwTones *tones, const DwScene *scene,
                 DwJob *job, GError **error)
{
  DwHatching *hatching = g_new0 (DwHatching, 1);
  gboolean    shows = FALSE;

  dw_resolve (&keys->stroke_length, USUAL_LENGTH * keys->period);
  hatching->count = keys->levels;
  for (int n = 0; n < hatching->count; n++)
    {
      hatching->tones[n] = plan_tone (keys, tones, scene, n + 1);
      shows |= has_strokes (&hatching->tones[n]);
    }
  if (shows && !draw (hatching, scene, keys->angle, job, error))
    g_clear_pointer (&hatching, dw_hatching_free);
  return hatching;
}

void
dw_hatching_free (DwHatching *hatching)
{
  for (int n = 0; n < hatching->count; n++)
    {
      dw_plate_clear (&hatching->tones[n].plate);
      g_clear_error (&hatching->tones[n].error);
    }
  g_free (hatching);
}

/* How much of a pixel lies in the tones that a set covers. */
static inline float
covered_share (const DwStrokeSet *set, DwLevelMix mix)
{
  return dw_mix (set->covers[mix.level], set->covers[mix.other],
                 set->is_bilevel ? 0.0f : mix.share / 255.0f);
}

/* Lays a tone's strokes on an area of a band that lies within one strip. */
static void
paint_tone (const Tone *tone, GeglRectangle area, DwStrokeInk *inks,
            const DwBand *band)
{
  const DwStrokeSet *set = &tone->set;
  const float        mean = set->share * (1.0f - tone->contrast);

  memset (inks, 0, sizeof *inks * area.width * area.height);
  dw_plate_paint (&tone->plate, set, area, inks);
  for (int y = area.y; y < area.y + area.height; y++)
    {
      const DwLevelMix *mixes =
          set->mixes + dw_scene_index (set->scene, area.x, y);
      DwColor *pixels = dw_band_pixel_at (band, area.x, y);

      for (int x = 0; x < area.width; x++, inks++)
        {
          const float ink =
              mean + tone->contrast * dw_sat (inks->earlier + inks->latest);

          if (ink > 0.0f)
            pixels[x].a +=
                (1.0f - pixels[x].a) * ink * covered_share (set, mixes[x]);
        }
    }
}

void
dw_hatching_paint (const DwHatching *hatching, int level, const DwBand *band)
{
  const GeglRectangle     area = band->area;
  g_autofree DwStrokeInk *inks =
      g_new (DwStrokeInk, (size_t) area.width * DW_BAND_ROWS);

  for (size_t i = 0; i < dw_band_size (band); i++)
    band->pixels[i].a = 0.0f;

  for (int top = area.y, bottom; top < area.y + area.height; top = bottom)
    {
      bottom =
          MIN ((top / DW_BAND_ROWS + 1) * DW_BAND_ROWS, area.y + area.height);
      for (int n = 0; n < hatching->count; n++)
        if (level == DW_ALL_STROKES || level == n + 1)
          paint_tone (&hatching->tones[n],
                      (GeglRectangle){ area.x, top, area.width, bottom - top },
                      inks, band);
    }
}
