/* SPDX-License-Identifier: GPL-3.0-or-later */
/* In a clean ID pass, one run of equal numbers ends where the next begins. A
 * thin object may lie between them, but seldom with a number between theirs. */
#include "config.h"

#include "decode/id/unmix.h"

#define N_LINES 48 /* rows, and as many columns */
#define LEAST_RUN 3

/* How far a mixture may lie from the line between its parts, as a share of that
 * line: a colour curve bends it, and a cubic filter overshoots its ends. */
#define SLACK 0.3f

/* Shares of the borders, and a number of them that is no accident. */
#define MIXED_SHARE 0.25
#define LOSSY_SHARE 0.2
#define LEAST_BORDERS 8

/* A wavering number stays this near to its region's, on a scale of 0 to 1. */
#define WAVER 0.06f

typedef struct
{
  const DwPass *pass;
  size_t        first, stride;
  int           length;
} Line;

typedef struct
{
  int all, blended, wavering;
} Borders;

static DwVec3
value_at (const Line *line, int place)
{
  return dw_id_value (line->pass, line->first + place * line->stride);
}

static gboolean
is_mixture (DwVec3 value, DwVec3 from, DwVec3 to)
{
  const float  share = dw_sat (dw_id_share (value, from, to));
  const DwVec3 nearest =
      dw_vec3_add (from, dw_vec3_scale (dw_vec3_sub (to, from), share));

  return dw_id_distance (value, nearest) < SLACK * dw_id_distance (from, to);
}

/* The runs end at `start` and begin at `end`. */
static void
judge_border (const Line *line, int start, int end, Borders *borders)
{
  const DwVec3   from = value_at (line, start), to = value_at (line, end);
  const gboolean is_one_region = dw_id_equal (from, to);
  gboolean       blends = !is_one_region && end > start + 1;
  gboolean       wavers =
      end > start + 2 && dw_storage_top_code (line->pass->storage) > 0.0;
  gboolean is_between = FALSE;
  int      n_turns = 0;

  for (int place = start + 1; place < end; place++)
    {
      const DwVec3 value = value_at (line, place);
      const DwVec3 before = dw_vec3_sub (value, value_at (line, place - 1));
      const DwVec3 after = dw_vec3_sub (value_at (line, place + 1), value);

      blends = blends && is_mixture (value, from, to);
      is_between |=
          blends && fabsf (dw_id_share (value, from, to) - 0.5f) < 0.5f;
      n_turns +=
          dw_vec3_dot (before, after) < 0.0f && dw_vec3_length (before) < WAVER;
    }
  borders->all++;
  borders->blended += blends && is_between;
  borders->wavering += wavers && n_turns > 2;
}

static void
walk (const Line *line, Borders *borders)
{
  int last_end = -1, start = 0;

  for (int place = 1; place <= line->length; place++)
    {
      if (place < line->length &&
          dw_id_equal (value_at (line, place), value_at (line, start)))
        continue;
      if (place - start >= LEAST_RUN)
        {
          if (last_end >= 0)
            judge_border (line, last_end, start, borders);
          last_end = place - 1;
        }
      start = place;
    }
}

DwIdMixing
dw_id_find_mixing (const DwPass *pass)
{
  const size_t width = pass->width, height = pass->height;
  Borders      borders = { 0 };

  for (size_t n = 1; n < 2 * (size_t) N_LINES; n += 2)
    {
      walk (&(Line){ pass, n * height / 2 / N_LINES * width, 1, pass->width },
            &borders);
      walk (&(Line){ pass, n * width / 2 / N_LINES, width, pass->height },
            &borders);
    }

  const gboolean is_lossy =
      borders.wavering >= MAX (LEAST_BORDERS, LOSSY_SHARE * borders.all);

  return (DwIdMixing){ is_lossy ||
                           borders.blended >=
                               MAX (LEAST_BORDERS, MIXED_SHARE * borders.all),
                       is_lossy };
}
