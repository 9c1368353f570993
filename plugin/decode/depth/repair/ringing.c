/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Deringing. JPEG and DWA code blocks of 8×8 pixels, and those that hold a step
 * come back with ripples all over. They end at the block's border, which tells
 * them from a scene's own fine detail. Each pixel of such a block moves onto
 * the plane that fits the like pixels round it: a sigma filter (Lee, "Digital
 * Image Smoothing and the Sigma Filter", 1983) of the first order. */
#include "config.h"

#include "decode/depth/repair.h"

#include "core/memory.h"
#include "decode/transfer.h"

#define BLOCK 8
#define N_LINES 48     /* rows, and as many columns: a sample will do */
#define MAX_STEPS 1024 /* of those that the lines cross */
#define MIN_WINDOWS 16

/* DWA codes a half float's logarithm. This many codes to the factor e make its
 * ripples about as high as a JPEG's. */
#define LOG_CODES 500.0f
#define NO_SURFACE 1e6f

/* In codes: a step that surely rings. */
#define CLEAR_STEP 12.0f

/* A window that reaches into a step's block has at least this many ripples, and
 * this many times those of a block beside it. */
#define FEW_RIPPLES 0.5f
#define CONFINEMENT 2.0f

/* Pixels are alike within this many times the height of the usual ripple, but
 * within no more than this share of their block's highest step. */
#define RIPPLES_ALIKE 2.5f
#define STEP_ALIKE 0.6f

/* In codes: a block with no higher step is left to the smoothing of noise. */
#define LEAST_STEP 2.5f

/* So many of the like pixels at an end of the range make a pixel sky. */
#define CLIPPED_SHARE 0.4f

#define REACH 3 /* pixels */
#define N_ROUNDS 2

typedef struct
{
  DwPass    *pass;
  DwTransfer transfer;
  gboolean   is_log;
  gboolean   is_video;     /* which is lossy, but has other blocks */
  float      dust, beyond; /* surfaces lie between these */
  float      alike;        /* in codes */
  float     *planes[2];    /* of codes, before and after a round */
  float     *tolerances;   /* one for each block; 0 if it is clean */
} Deringing;

/* An 8×8 window's highest step, and its peaks and pits along rows and columns.
 */
typedef struct
{
  float step, height;
  int   n_ripples;
} Window;

typedef struct
{
  int   n_steps;
  int   n_windows[2], n_ripples[2]; /* on the blocks' grid, and half off it */
  float height;                     /* of the ripples in the steps' blocks */
  int   n_heights;
} Tally;

static float
code_at (const Deringing *work, int x, int y)
{
  const float number = dw_transfer_number (work->pass, work->transfer,
                                           (size_t) y * work->pass->width + x);

  if (!work->is_log)
    return G_MAXUINT8 * number;

  /* Far enough from any surface to make a step, and to be left as it is. */
  return number > work->dust && number < work->beyond
             ? LOG_CODES * logf (number)
             : NO_SURFACE;
}

/* Its step is NaN if it is not whole. */
static Window
look_at (const Deringing *work, int left, int top)
{
  float  codes[BLOCK][BLOCK];
  Window window = { 0 };

  if (left < 0 || top < 0 || left + BLOCK > work->pass->width ||
      top + BLOCK > work->pass->height)
    return (Window){ NAN };

  for (int i = 0; i < BLOCK * BLOCK; i++)
    codes[i / BLOCK][i % BLOCK] =
        roundf (code_at (work, left + i % BLOCK, top + i / BLOCK));

  for (int line = 0; line < 2 * BLOCK; line++)
    {
      const int at = line / 2;
      float     last = 0.0f;

      for (int i = 1; i < BLOCK; i++)
        {
          const float rise = line % 2 ? codes[i][at] - codes[i - 1][at]
                                      : codes[at][i] - codes[at][i - 1];

          window.step = fmaxf (window.step, fabsf (rise));
          if (rise * last < 0.0f)
            {
              window.n_ripples++;
              window.height +=
                  dw_min (dw_min (fabsf (rise), fabsf (last)), CLEAR_STEP);
            }
          last = rise;
        }
    }
  return window;
}

/* The step lies between (x, y) and the next pixel along the axis. */
static void
tally_step (const Deringing *work, int x, int y, int axis, Tally *tally)
{
  const int    place = axis ? y : x;
  const int    line = (axis ? x : y) / BLOCK * BLOCK;
  const Window own = look_at (work, x / BLOCK * BLOCK, y / BLOCK * BLOCK);

  tally->n_steps++;
  tally->height += own.height;
  tally->n_heights += own.n_ripples;

  /* The nearest windows of each kind that lie wholly before and after it. */
  for (int i = 0; i < 4; i++)
    {
      const int kind = i % 2, shift = kind * BLOCK / 2;
      const int after = (place + BLOCK + shift) / BLOCK * BLOCK - shift;
      const int start =
          i < 2 ? after : after - (after == place + 1 ? BLOCK : 2 * BLOCK);
      const Window window =
          axis ? look_at (work, line, start) : look_at (work, start, line);

      if (window.step < CLEAR_STEP)
        {
          tally->n_windows[kind]++;
          tally->n_ripples[kind] += window.n_ripples;
        }
    }
}

/* The usual height of a ripple, in codes; 0 if the pass does not ring. */
static float
measure_ringing (const Deringing *work)
{
  const DwPass *pass = work->pass;
  Tally         tally = { 0 };

  /* In an order that covers the picture, should the steps run out first. */
  for (int n = 0; n < 2 * N_LINES && tally.n_steps < MAX_STEPS; n++)
    {
      const int line = n * 37 % (2 * N_LINES), dy = line % 2, dx = 1 - dy;
      int       x = dy * (line | 1) * pass->width / (2 * N_LINES);
      int       y = dx * (line | 1) * pass->height / (2 * N_LINES);
      float     here = code_at (work, x, y);

      for (; x + dx < pass->width && y + dy < pass->height; x += dx, y += dy)
        {
          const float next = code_at (work, x + dx, y + dy);

          if (fabsf (next - here) >= CLEAR_STEP)
            tally_step (work, x, y, dy, &tally);
          here = next;
        }
    }
  if (MIN (tally.n_windows[0], tally.n_windows[1]) < MIN_WINDOWS)
    return 0.0f;

  const float beside = (float) tally.n_ripples[0] / (float) tally.n_windows[0];
  const float across = (float) tally.n_ripples[1] / (float) tally.n_windows[1];

  return (work->is_video || across > FEW_RIPPLES + CONFINEMENT * beside) &&
                 tally.n_heights > 0
             ? tally.height / (float) tally.n_heights
             : 0.0f;
}

static int
count_blocks (int pixels)
{
  return (pixels + BLOCK - 1) / BLOCK;
}

/* The items are rows of blocks. */
static void
read_blocks (int start, int end, gpointer data)
{
  const Deringing *work = data;
  const int        width = work->pass->width, height = work->pass->height;

  for (int y = start * BLOCK; y < MIN (end * BLOCK, height); y++)
    for (int x = 0; x < width; x++)
      work->planes[0][(size_t) y * width + x] = code_at (work, x, y);

  for (int row = start; row < end; row++)
    for (int column = 0; column < count_blocks (width); column++)
      {
        const Window window =
            look_at (work, MIN (column * BLOCK, width - BLOCK),
                     MIN (row * BLOCK, height - BLOCK));

        work->tolerances[(size_t) row * count_blocks (width) + column] =
            window.step > LEAST_STEP && window.n_ripples > 0
                ? dw_min (work->alike, STEP_ALIKE * window.step)
                : 0.0f;
      }
}

/* The least-squares plane's code at (x, y). */
static float
fit_plane (const Deringing *work, int x, int y, float tolerance)
{
  const int    width = work->pass->width, height = work->pass->height;
  const float *centre = work->planes[0] + (size_t) y * width + x;
  const float  end = *centre < 128.0f ? 0.0f : G_MAXUINT8;
  float        n = 0, sx = 0, sy = 0, sv = 0, at_end = 0;
  float        sxx = 0, sxy = 0, syy = 0, sxv = 0, syv = 0;

  for (int row = MAX (-REACH, -y); row <= MIN (REACH, height - 1 - y); row++)
    for (int column = MAX (-REACH, -x); column <= MIN (REACH, width - 1 - x);
         column++)
      {
        const float code = centre[(ptrdiff_t) row * width + column];
        const float v = code - *centre, dx = (float) column, dy = (float) row;

        if (!(fabsf (v) <= tolerance))
          continue;

        n++, sx += dx, sy += dy, sv += v;
        sxx += dx * dx, sxy += dx * dy, syy += dy * dy;
        sxv += dx * v, syv += dy * v;
        at_end += fabsf (code - end) < 0.01f;
      }

  /* Half of a sky's ripples were clipped, so their mean is not the sky. */
  if (!work->is_log && at_end > CLIPPED_SHARE * n)
    return end;

  /* The added 1 keeps a single row or pixel solvable. */
  const float xx = sxx - sx * sx / n + 1.0f, yy = syy - sy * sy / n + 1.0f;
  const float xy = sxy - sx * sy / n;
  const float xv = sxv - sx * sv / n, yv = syv - sy * sv / n;
  const float determinant = xx * yy - xy * xy;
  const float right = (xv * yy - yv * xy) / determinant;
  const float down = (yv * xx - xv * xy) / determinant;

  const float fitted = *centre + (sv - right * sx - down * sy) / n;

  return work->is_log ? fitted : dw_clamp (fitted, 0.0f, G_MAXUINT8);
}

static float
tolerance_at (const Deringing *work, int x, int y)
{
  return work
      ->tolerances[(size_t) (y / BLOCK) * count_blocks (work->pass->width) +
                   x / BLOCK];
}

static void
fit_rows (int start, int end, gpointer data)
{
  const Deringing *work = data;
  const int        width = work->pass->width;

  for (int y = start; y < end; y++)
    for (int x = 0; x < width; x++)
      {
        const size_t index = (size_t) y * width + x;
        const float  tolerance = tolerance_at (work, x, y);
        const float  code = work->planes[0][index];

        work->planes[1][index] = tolerance > 0.0f && code < NO_SURFACE
                                     ? fit_plane (work, x, y, tolerance)
                                     : code;
      }
}

static void
store_rows (int start, int end, gpointer data)
{
  const Deringing *work = data;
  DwPass          *pass = work->pass;

  for (int y = start; y < end; y++)
    for (int x = 0; x < pass->width; x++)
      {
        const size_t index = (size_t) y * pass->width + x;
        const float  code = work->planes[0][index];

        if (tolerance_at (work, x, y) > 0.0f && code < NO_SURFACE &&
            code != code_at (work, x, y))
          pass->pixels[index * pass->channels] = (float) dw_transfer_store (
              pass, work->transfer,
              work->is_log ? expf (code / LOG_CODES) : code / G_MAXUINT8);
      }
}

gboolean
dw_depth_dering (DwPass *pass, DwDepthReading *reading, DwJob *job,
                 GError **error)
{
  Deringing work = { pass, reading->transfer, .is_video = reading->is_video,
                     .dust = reading->dust };

  work.beyond = reading->plateau > 0.0f
                    ? (1.0f - DW_END_TOLERANCE) * reading->plateau
                    : DW_HALF_MAX / 2;
  work.is_log = reading->encoding == DW_DEPTH_DISTANCE &&
                (reading->grid == DW_STORAGE_HALF ||
                 dw_depth_has_lossy_markers (reading));
  if (work.is_log || reading->source == DW_STORAGE_U8)
    work.alike = RIPPLES_ALIKE * measure_ringing (&work);
  reading->had_ringing = work.alike > 0.0f;
  if (!reading->had_ringing)
    return TRUE;

  const size_t size = dw_pass_size (pass);
  const size_t n_blocks =
      (size_t) count_blocks (pass->width) * count_blocks (pass->height);
  g_autofree float *memory =
      dw_alloc (2 * size + n_blocks, sizeof (float), error);

  if (!memory)
    return FALSE;

  work.planes[0] = memory;
  work.planes[1] = memory + size;
  work.tolerances = memory + 2 * size;
  if (!dw_parallel_for (job, count_blocks (pass->height), 2, read_blocks, &work,
                        error))
    return FALSE;

  for (int n = 0; n < N_ROUNDS; n++)
    {
      float *before = work.planes[0];

      if (!dw_parallel_for (job, pass->height, DW_BAND_ROWS, fit_rows, &work,
                            error))
        return FALSE;
      work.planes[0] = work.planes[1];
      work.planes[1] = before;
    }
  return dw_parallel_for (job, pass->height, DW_BAND_ROWS, store_rows, &work,
                          error);
}
