/* Walks along the cracks from one pixel corner to the next. */
#include "config.h"

#include "effects/outline/curves.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* More than this is noise, and would take gigabytes. */
#define MAX_POINTS (1u << 25)

/* The four cracks at a corner, clockwise. */
enum
{
  UP,
  RIGHT,
  DOWN,
  LEFT,
  N_ARMS,
  NO_ARM = -1
};

/* Standing at the top left corner of pixel (x, y), about to follow an arm. */
typedef struct
{
  int x, y;
  int arm;
} Walker;

static const int arm_x[N_ARMS] = { 0, 1, 0, -1 },
                 arm_y[N_ARMS] = { -1, 0, 1, 0 };

static DwCrack
crack_of (Walker walker)
{
  return (DwCrack){ walker.x - (walker.arm != RIGHT),
                    walker.y - (walker.arm != DOWN), walker.arm % 2 };
}

/* The same crack from its other end. */
static Walker
reverse (Walker walker)
{
  return (Walker){ walker.x + arm_x[walker.arm], walker.y + arm_y[walker.arm],
                   (walker.arm + 2) % N_ARMS };
}

/* The depth of the pixel between an arm and the next one clockwise. */
static float
depth_after (const DwScene *scene, Walker corner, int arm)
{
  return scene->depth[dw_scene_clamped_index (
      scene, corner.x - (arm >= DOWN), corner.y - (arm == UP || arm == LEFT))];
}

/* Of three lines that meet, the one that ends: the odd kind, or the farthest,
 * which runs behind the other two. */
static int
ending_arm (const DwCracks *cracks, Walker corner, const guint kinds[N_ARMS])
{
  int   ending = NO_ARM, n_of_kind[DW_N_LINE_KINDS] = { 0 };
  float farthest = 0.0f;

  for (int arm = 0; arm < N_ARMS; arm++)
    n_of_kind[kinds[arm]]++;

  for (int arm = 0; arm < N_ARMS; arm++)
    {
      const float depth =
          dw_min (depth_after (cracks->scene, corner, arm),
                  depth_after (cracks->scene, corner, (arm + 3) % N_ARMS));

      if (kinds[arm] == DW_LINE_NONE)
        continue;
      if (n_of_kind[kinds[arm]] == 1)
        return arm;
      if (depth > farthest)
        {
          farthest = depth;
          ending = arm;
        }
    }
  return ending;
}

/* The arm that carries on from `corner.arm`. Arms always pair off both ways. */
static int
partner (const DwCracks *cracks, Walker corner)
{
  guint kinds[N_ARMS];
  int   count = 0;

  for (int arm = 0; arm < N_ARMS; arm++)
    {
      kinds[arm] = dw_crack_bits (
                       cracks, crack_of ((Walker){ corner.x, corner.y, arm })) &
                   DW_CRACK_KIND;
      count += kinds[arm] != DW_LINE_NONE;
    }

  /* Turn around the two farther pixels, so that a thin diagonal holds together.
   */
  if (count == N_ARMS)
    {
      const DwScene *scene = cracks->scene;
      const gboolean even_is_far = dw_min (depth_after (scene, corner, UP),
                                           depth_after (scene, corner, DOWN)) >
                                   dw_min (depth_after (scene, corner, RIGHT),
                                           depth_after (scene, corner, LEFT));

      return even_is_far ? corner.arm ^ 1 : LEFT - corner.arm;
    }

  const int ending = count == 3 ? ending_arm (cracks, corner, kinds) : NO_ARM;

  for (int arm = 0; arm < N_ARMS && ending != corner.arm; arm++)
    if (kinds[arm] != DW_LINE_NONE && arm != corner.arm && arm != ending)
      return arm;
  return NO_ARM;
}

/* FALSE at the line's end. */
static gboolean
advance (const DwCracks *cracks, Walker *walker)
{
  Walker next = reverse (*walker);

  next.arm = partner (cracks, next);
  if (next.arm != NO_ARM)
    *walker = next;
  return next.arm != NO_ARM;
}

static gboolean
is_same (Walker a, Walker b)
{
  return a.x == b.x && a.y == b.y && a.arm == b.arm;
}

static void
trace_from (DwCurves *curves, DwCracks *cracks, Walker seed)
{
  DwCurve curve = { .start = curves->points->len };
  Walker  walker = seed;

  while (!curve.is_closed && advance (cracks, &walker))
    curve.is_closed = is_same (walker, seed);

  const Walker first = walker = reverse (walker);

  do
    {
      const DwCurvePoint point = { .crack = crack_of (walker),
                                   .left = (gint8) (walker.arm == DOWN ||
                                                    walker.arm == LEFT) };

      dw_crack_mark (cracks, point.crack, DW_CRACK_TRACED);
      g_array_append_val (curves->points, point);
      curve.count++;
    }
  while (advance (cracks, &walker) && !is_same (walker, first));

  g_array_append_val (curves->curves, curve);
}

static void
trace_row (DwCurves *curves, DwCracks *cracks, int y)
{
  const guint8 *row = &cracks->map[dw_scene_index (cracks->scene, 0, y)];
  const int     width = cracks->scene->width;

  for (int x = 0; x < width; x++)
    for (int axis = 0; row[x] != 0 && axis < 2; axis++)
      {
        const guint bits = dw_crack_bits (cracks, (DwCrack){ x, y, axis });

        if ((bits & DW_CRACK_KIND) && !(bits & DW_CRACK_TRACED))
          trace_from (curves, cracks,
                      (Walker){ x + 1, y + 1, axis == 0 ? UP : LEFT });
      }
}

gboolean
dw_curves_trace (DwCurves *curves, DwCracks *cracks, DwJob *job, GError **error)
{
  for (int y = 0; y < cracks->scene->height; y++)
    {
      trace_row (curves, cracks, y);
      if (!dw_job_continues (job, error))
        return FALSE;

      if (curves->points->len > MAX_POINTS)
        {
          g_set_error_literal (
              error, DW_ERROR, DW_ERROR_SETTING,
              _ ("The passes are so noisy that nearly every pixel is a line. "
                 "Raise step-threshold or crease-angle."));
          return FALSE;
        }
    }
  return TRUE;
}
