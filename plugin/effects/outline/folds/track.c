/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "effects/outline/folds/track.h"

#include "effects/outline/find/trace.h"
#include "effects/outline/folds/ridge.h"

/* For each cell that the pen moves: how far it turns towards the ridge's way,
 * and the most cells that it moves sideways to the crest. */
#define STEERING 0.3f
#define MOST_SWERVE 0.4f

/* The pen is off the ridge where their ways have less than this cosine, or the
 * crest is this many units away. It coasts on for so many units. */
#define SAME_WAY 0.8f
#define OFF_CREST 4.0f
#define LONGEST_GAP 9.0f

/* A fold that comes up to an edge at more than this cosine dies away beside it.
 */
#define GRAZING 0.93f

/* The depth must swing by this share of what the normals do. A bump map's
 * grooves are not in it. */
#define LEAST_AGREEMENT 0.35f

/* Standard deviations in units. */
#define PATH_BLUR 4.0f
#define HEIGHT_BLUR 8.0f

/* In units: a loose end narrows over this length, or its share of the stroke;
 * one that carries on from an edge bends to it over this length; and a ridge
 * veers over this. */
#define TAPER_LENGTH 45.0f
#define TAPER_SHARE 0.45f
#define BEND_LENGTH 20.0f
#define VEERING 7.0f
#define VEERING_PART 8 /* but no more than one step in so many */

/* A ridge of this many radians gets the full width; none less than a share. */
#define FULL_HEIGHT 0.45f
#define LEAST_STRENGTH 0.55f
#define MOST_STRENGTH 2.0f /* where it meets a wider edge */

/* Close beside another fold, a step adds only this much to the length. */
#define CROWDED_SHARE 0.3f

/* A fold that carries on from an edge may be this share of the least length. */
#define CARRIED_SHARE 0.4f
#define LEAST_STEPS 4

enum
{
  X,
  Y,
  HEIGHT,
  N_VALUES
};

typedef struct
{
  float values[N_VALUES];
} Step;

typedef struct
{
  DwSheet            *sheet;
  const DwFoldLimits *limits;
  GArray             *steps;
  const DwAnchor     *anchors[2];
  DwLineEnd           ends[2];
  DwAgreement         sides[2];
} Track;

static Step *
step_at (const Track *track, int i)
{
  return &g_array_index (track->steps, Step, i);
}

static DwPoint
place_at (const Track *track, int i)
{
  return (DwPoint){ step_at (track, i)->values[X],
                    step_at (track, i)->values[Y] };
}

static void
add_step (Track *track, DwPoint at, float height)
{
  g_array_append_val (track->steps, ((Step){ { at.x, at.y, height } }));
}

static gboolean
is_in_depth (const Track *track)
{
  return track->sides[0].shared > LEAST_AGREEMENT * track->sides[0].swing &&
         track->sides[1].shared > LEAST_AGREEMENT * track->sides[1].swing;
}

/* Whether the pen comes back to where it has been, round a closed ridge. */
static gboolean
has_looped (const Track *track, DwPoint at)
{
  const int    recent = (int) (2.0f * LONGEST_GAP * track->sheet->relief->unit);
  const float *first = step_at (track, 0)->values;

  return (int) track->steps->len > recent &&
         dw_length (at.x - first[X], at.y - first[Y]) < 2.0f;
}

/* Appends steps from the last one, for as long as the ridge lasts. */
static void
follow (Track *track, DwPoint heading, int end)
{
  const DwSheet  *sheet = track->sheet;
  const DwRelief *relief = sheet->relief;
  const guint     longest = 2u * (relief->width + relief->height);
  guint           kept = track->steps->len;
  DwPoint         at = place_at (track, (int) kept - 1);

  while ((float) (track->steps->len - kept) < LONGEST_GAP * relief->unit &&
         kept < longest)
    {
      DwPoint         next = dw_step (at, heading, 1.0f);
      const DwAnchor *anchor = dw_sheet_meet (sheet, next, heading);

      if (anchor && !anchor->is_end &&
          fabsf (dw_dot (anchor->way, heading)) > GRAZING)
        break;
      if (anchor || dw_relief_is_outside (relief, next))
        {
          track->anchors[end] = anchor;
          track->ends[end] = anchor ? DW_END_JOINED : DW_END_BORDER;
          return;
        }
      if (sheet->marks[dw_relief_cell (relief, next)] & DW_FOLD_TAKEN ||
          dw_relief_ends (relief, at, next) || has_looped (track, next))
        break;

      const DwRidge ridge = dw_relief_ridge (relief, next);
      const float   cosine = dw_dot (ridge.along, heading);

      if (ridge.height >= track->limits->end_height &&
          fabsf (cosine) > SAME_WAY &&
          fabsf (ridge.offset) < OFF_CREST * relief->unit)
        {
          for (int side = 0; side < 2; side++)
            dw_relief_weigh (relief, next, ridge.feet[side],
                             &track->sides[side ^ end ^ (cosine < 0.0f)]);
          next = dw_step (next, dw_across (ridge.along),
                          dw_clamp (ridge.offset, -MOST_SWERVE, MOST_SWERVE));
          heading = dw_heading_or_zero (
              (DwPoint){ 0 },
              dw_step (heading, ridge.along, copysignf (STEERING, cosine)));
          kept = track->steps->len + 1;
        }
      at = next;
      add_step (track, at, ridge.height);
    }
  g_array_set_size (track->steps, kept);
}

static void
reverse (Track *track)
{
  for (int i = 0, j = (int) track->steps->len - 1; i < j; i++, j--)
    {
      const Step step = *step_at (track, i);

      *step_at (track, i) = *step_at (track, j);
      *step_at (track, j) = step;
    }
}

/* By diffusion, which holds the ends still. */
static void
smooth (Track *track, int value, float units)
{
  const float deviation = units * track->sheet->relief->unit;

  for (int round = 0; round < (int) (2.0f * deviation * deviation); round++)
    {
      float before = step_at (track, 0)->values[value];

      for (int i = 1; i + 1 < (int) track->steps->len; i++)
        {
          float      *own = &step_at (track, i)->values[value];
          const float sum =
              before + 2.0f * *own + step_at (track, i + 1)->values[value];

          before = *own;
          *own = 0.25f * sum;
        }
    }
}

static gboolean
carries_on (const Track *track, int end)
{
  return track->anchors[end] && track->anchors[end]->is_end;
}

/* Eases the last steps over, so that they end at a place. */
static void
bend_to (Track *track, DwPoint goal)
{
  const int     last = (int) track->steps->len - 1;
  const DwPoint miss = dw_point_sub (goal, place_at (track, last));
  const float   length =
      dw_min (BEND_LENGTH * track->sheet->relief->unit, (float) last);

  for (int i = 0; i < (int) length; i++)
    {
      const float share = dw_smoothstep (1.0f - (float) i / length);

      step_at (track, last - i)->values[X] += share * miss.x;
      step_at (track, last - i)->values[Y] += share * miss.y;
    }
}

/* A ridge veers as it nears an edge, so its last steps are laid anew, straight
 * on to that. */
static void
land (Track *track, int end)
{
  const DwAnchor *anchor = track->anchors[end];
  const int       veering = MIN ((int) (VEERING * track->sheet->relief->unit),
                                 (int) track->steps->len / VEERING_PART);
  const int       last = (int) track->steps->len - 1 - veering;
  const float     height = step_at (track, last)->values[HEIGHT];
  DwPoint         at = place_at (track, last);
  const DwPoint   way =
      dw_heading_or_zero (place_at (track, MAX (last - veering - 2, 0)), at);
  const DwPoint facing = anchor->is_end ? way : dw_across (anchor->way);
  const float   distance = dw_clamp (
        dw_dot (dw_point_sub (anchor->at, at), facing) / dw_dot (way, facing),
        0.0f, (float) veering + LONGEST_GAP * track->sheet->relief->unit);
  const int n_steps = (int) ceilf (distance);

  g_array_set_size (track->steps, last + 1);
  for (int i = 0; i < n_steps; i++)
    {
      at = dw_step (at, way, distance / (float) n_steps);
      add_step (track, at, height);
    }
  if (anchor->is_end)
    {
      bend_to (track, anchor->at);
      g_array_index (track->sheet->lines, DwLine, anchor->line)
          .ends[anchor->end] = DW_END_JOINED;
    }
}

/* What makes the fold as wide as the edge that it carries on from. */
static float
strength_of_edge (const Track *track, int end)
{
  const float *widths = track->limits->widths;

  return dw_clamp (widths[track->anchors[end]->kind] / widths[DW_LINE_FOLD],
                   0.0f, MOST_STRENGTH);
}

/* `place` is in steps. */
static float
strength_at (const Track *track, float place, float height)
{
  const float last = (float) track->steps->len - 1.0f;
  const int   n_loose =
      (track->ends[0] == DW_END_LOOSE) + (track->ends[1] == DW_END_LOOSE);
  const float taper =
      dw_min (TAPER_LENGTH * track->sheet->relief->unit,
              TAPER_SHARE * last * (n_loose == 1 ? 2.0f : 1.0f));
  float strength = dw_mix (LEAST_STRENGTH, 1.0f, dw_sat (height / FULL_HEIGHT));

  for (int end = 0; end < 2; end++)
    {
      const float share = dw_sat ((end ? last - place : place) / taper);

      if (track->ends[end] == DW_END_LOOSE)
        strength *= share * (2.0f - share);
      else if (carries_on (track, end))
        strength = dw_mix (strength_of_edge (track, end), strength, share);
    }
  return strength;
}

static DwLine
make_line (const Track *track)
{
  const DwRelief *relief = track->sheet->relief;
  const int       pace = relief->pace, last = (int) track->steps->len - 1;
  DwLine          line = dw_line_new (last * pace + 1);

  line.ends[0] = track->ends[0];
  line.ends[1] = track->ends[1];
  for (int i = 0; i <= last * pace; i++)
    {
      const float *from = step_at (track, i / pace)->values;
      const float *to = step_at (track, MIN (i / pace + 1, last))->values;
      const float  share = (float) (i % pace) / (float) pace;
      DwLinePoint  point = dw_point_on_surface (
           relief->cracks, dw_mix (from[X], to[X], share) * (float) pace + 0.5f,
           dw_mix (from[Y], to[Y], share) * (float) pace + 0.5f, DW_LINE_FOLD);

      point.strength =
          strength_at (track, (float) i / (float) pace, from[HEIGHT]);
      g_array_append_val (line.points, point);
    }
  return line;
}

void
dw_fold_track (DwSheet *sheet, const DwFoldLimits *limits, DwPoint seed)
{
  const DwRidge      ridge = dw_relief_ridge (sheet->relief, seed);
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  Track              track = { sheet, limits, steps };
  float              length = 0.0f;

  add_step (&track, seed, ridge.height);
  follow (&track, (DwPoint){ -ridge.along.x, -ridge.along.y }, 0);
  reverse (&track);
  follow (&track, ridge.along, 1);
  for (int i = 0; i < (int) steps->len; i++)
    {
      guint8 *mark =
          &sheet->marks[dw_relief_cell (sheet->relief, place_at (&track, i))];

      *mark |= DW_FOLD_TRIED;
      length += *mark & DW_FOLD_NEAR ? CROWDED_SHARE : 1.0f;
    }

  const int n_carried = carries_on (&track, 0) + carries_on (&track, 1);

  if (steps->len < LEAST_STEPS || !is_in_depth (&track) ||
      (n_carried < 2 &&
       length < limits->least_length * (n_carried ? CARRIED_SHARE : 1.0f)))
    return;

  smooth (&track, HEIGHT, HEIGHT_BLUR);
  smooth (&track, X, PATH_BLUR);
  smooth (&track, Y, PATH_BLUR);
  for (int end = 0; end < 2; end++)
    {
      reverse (&track);
      if (track.anchors[end])
        land (&track, end);
    }
  dw_sheet_add (sheet, make_line (&track));
}
