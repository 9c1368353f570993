/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Template matching from coarse to fine: a full search over turns, sizes and
 * places, and then a pattern search (Hooke and Jeeves 1961) in finer cells. */
#include "config.h"

#include "gimp/import/matching.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "gimp/import/patches.h"

/* Cells along the layer's longer side. The finest are smaller than a pixel of a
 * phone's depth map. */
#define SEARCH_CELLS 14
#define CHOICE_CELLS 56
#define FINEST_CELLS 896

#define N_TURNS 8
#define SMALLEST_CROP 0.2 /* of the largest box of its shape */
#define SIZE_STEP 0.94
#define LAST_STEP 0.1 /* of a cell */
#define MOST_MOVES 40

/* A lead that tells nothing. The earlier and plainer of two poses then stays.
 */
#define TIE 1e-6

/* Relative: a box this near the layer's size was cropped, and not scaled. */
#define SAME_SIZE 0.002

typedef struct
{
  DwSums layer, file;
} Pair;

/* The layer is this box of the file, after this turn. */
typedef struct
{
  DwTurn turn;
  DwBox  box;
  double score;
} Pose;

static DwTurn
nth_turn (int n)
{
  return (DwTurn){ n >> 2 & 1, n >> 1 & 1, n & 1 };
}

/* The layer in the file's axes. A cell is at least a pixel of both. */
static DwPatch *
template_of (const Pair *pair, const Pose *pose, int cells)
{
  const int    width = pair->layer.width, height = pair->layer.height;
  const double most = MAX (pose->box.width, pose->box.height);
  const double share = MIN (MIN (cells, most) / MAX (width, height), 1.0);
  g_autoptr (DwPatch) patch =
      dw_patch_new (&pair->layer, (DwBox){ 0, 0, width, height },
                    MAX ((int) lround (share * width), 1),
                    MAX ((int) lround (share * height), 1));

  return dw_patch_unturn (patch, pose->turn);
}

/* Takes the box, moved into the file, if it is the better one. */
static gboolean
try_box (const Pair *pair, const DwPatch *template, DwBox box, Pose *pose)
{
  box.width = CLAMP (box.width, 1.0, pair->file.width);
  box.height = CLAMP (box.height, 1.0, pair->file.height);
  box.x = CLAMP (box.x, 0.0, pair->file.width - box.width);
  box.y = CLAMP (box.y, 0.0, pair->file.height - box.height);

  g_autoptr (DwPatch) patch =
      dw_patch_new (&pair->file, box, template->columns, template->rows);
  const double score = dw_patch_correlation (template, patch);

  if (!(score > pose->score + TIE))
    return FALSE;
  *pose = (Pose){ pose->turn, box, score };
  return TRUE;
}

/* Gives the pose its score in cells of a new size, and returns the template. */
static DwPatch *
start_level (const Pair *pair, Pose *pose, int cells)
{
  DwPatch *template = template_of (pair, pose, cells);

  pose->score = -INFINITY;
  try_box (pair, template, pose->box, pose);
  return template;
}

/* About its middle, keeping its shape. */
static DwBox
grow (DwBox box, double pixels)
{
  const double share = pixels / MAX (box.width, box.height);

  return (DwBox){ box.x - share * box.width, box.y - share * box.height,
                  box.width * (1.0 + 2.0 * share),
                  box.height * (1.0 + 2.0 * share) };
}

static gboolean
try_moves (const Pair *pair, const DwPatch *template, double step,
           gboolean resizes, Pose *pose)
{
  gboolean has_moved = FALSE;

  for (int i = 0; i < (resizes ? 6 : 4); i++)
    {
      const double by = i % 2 ? step : -step;
      DwBox        box = i / 2 == 2 ? grow (pose->box, by) : pose->box;

      box.x += i / 2 == 0 ? by : 0.0;
      box.y += i / 2 == 1 ? by : 0.0;
      has_moved |= try_box (pair, template, box, pose);
    }
  return has_moved;
}

static void
refine (const Pair *pair, Pose *pose, int first_cells, int last_cells)
{
  for (int cells = first_cells; cells <= last_cells; cells *= 2)
    {
      g_autoptr (DwPatch) template = start_level (pair, pose, cells);
      const double cell = pose->box.width / template->columns;
      double       step = 0.5;

      for (int i = 0; i < MOST_MOVES && step > LAST_STEP; i++)
        if (!try_moves (pair, template, step * cell, TRUE, pose))
          step /= 2.0;
    }
}

static Pose
whole_file (const Pair *pair, DwTurn turn)
{
  Pose pose = { turn, { 0, 0, pair->file.width, pair->file.height } };

  g_free (start_level (pair, &pose, CHOICE_CELLS));
  return pose;
}

/* The layer's size in the file's axes. */
static DwBox
own_box (const Pair *pair, DwTurn turn)
{
  const DwSums *layer = &pair->layer;

  return turn.swaps ? (DwBox){ 0, 0, layer->height, layer->width }
                    : (DwBox){ 0, 0, layer->width, layer->height };
}

static void
scan (const Pair *pair, const DwPatch *template, DwBox size, Pose *pose)
{
  const double step = MAX (0.5 * size.width / template->columns, 1.0);
  const int    columns = (int) ceil ((pair->file.width - size.width) / step);
  const int    rows = (int) ceil ((pair->file.height - size.height) / step);

  for (int row = 0; row <= rows; row++)
    for (int column = 0; column <= columns; column++)
      try_box (pair, template,
               (DwBox){ column * step, row * step, size.width, size.height },
               pose);
}

static Pose
part_of_file (const Pair *pair, DwTurn turn)
{
  const DwBox  own = own_box (pair, turn);
  const double largest =
      MIN (pair->file.width / own.width, pair->file.height / own.height);
  const int n_sizes = (int) ceil (log (SMALLEST_CROP) / log (SIZE_STEP));
  Pose pose = { turn, { 0, 0, largest * own.width, largest * own.height } };
  g_autoptr (DwPatch) template = start_level (pair, &pose, SEARCH_CELLS);

  for (int i = 0; i <= n_sizes; i++)
    {
      const double zoom = largest * pow (SIZE_STEP, i);

      scan (pair, template,
            (DwBox){ 0, 0, zoom * own.width, zoom * own.height }, &pose);
    }
  refine (pair, &pose, SEARCH_CELLS, CHOICE_CELLS);
  return pose;
}

static Pose
best_turn (const Pair *pair, Pose (*find) (const Pair *pair, DwTurn turn))
{
  Pose best = find (pair, nth_turn (0));

  for (int n = 1; n < N_TURNS; n++)
    {
      const Pose pose = find (pair, nth_turn (n));

      if (pose.score > best.score + TIE)
        best = pose;
    }
  return best;
}

/* A plain crop lies on whole pixels. */
static void
snap (const Pair *pair, Pose *pose)
{
  const DwBox own = own_box (pair, pose->turn), box = pose->box;

  if (fabs (box.width - own.width) > MAX (SAME_SIZE * own.width, 1.0) ||
      own.width > pair->file.width || own.height > pair->file.height)
    return;

  pose->box = (DwBox){ round (box.x + (box.width - own.width) / 2.0),
                       round (box.y + (box.height - own.height) / 2.0),
                       own.width, own.height };

  g_autoptr (DwPatch) template = start_level (pair, pose, FINEST_CELLS);

  for (int i = 0; i < MOST_MOVES; i++)
    if (!try_moves (pair, template, 1.0, FALSE, pose))
      break;
}

static gboolean
holds (const Pair *pair, const Pose *pose)
{
  g_autoptr (DwPatch) template = template_of (pair, pose, FINEST_CELLS);
  g_autoptr (DwPatch) patch =
      dw_patch_new (&pair->file, pose->box, template->columns, template->rows);

  return dw_patches_coincide (template, patch);
}

static GeglMatrix3
matrix_of (const Pair *pair, const Pose *pose)
{
  const int   width = pair->layer.width, height = pair->layer.height;
  const DwLay lay = { pose->turn, { 0, 0, width, height }, width, height };
  const DwBox own = own_box (pair, pose->turn), box = pose->box;
  const GeglMatrix3 placing = { { { box.width / own.width, 0, box.x },
                                  { 0, box.height / own.height, box.y },
                                  { 0, 0, 1 } } };

  return dw_matrix_after (placing, dw_matrix_inverse (dw_lay_matrix (&lay)));
}

static void
clear_pair (Pair *pair)
{
  dw_sums_clear (&pair->layer);
  dw_sums_clear (&pair->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, clear_pair)

gboolean
dw_match_picture (const DwPass *layer, const DwPass *file, GeglMatrix3 *to_file,
                  GError **error)
{
  g_auto (Pair) pair = { { 0 } };

  if (!dw_sums_init (&pair.layer, layer, error) ||
      !dw_sums_init (&pair.file, file, error))
    return FALSE;

  Pose     pose = best_turn (&pair, whole_file);
  gboolean is_found = holds (&pair, &pose);

  if (!is_found)
    {
      pose = best_turn (&pair, part_of_file);
      refine (&pair, &pose, 2 * CHOICE_CELLS, FINEST_CELLS);
      snap (&pair, &pose);
      is_found = holds (&pair, &pose);
    }
  *to_file = matrix_of (&pair, &pose);
  return is_found ||
         dw_fail (error, DW_ERROR_PASS,
                  _ ("“%s” no longer matches the photo in its file, so the "
                     "depth would lie in the wrong place. It may have been "
                     "straightened, distorted, painted over or cropped very "
                     "closely. Open the photo again, and add its depth first."),
                  layer->name);
}
