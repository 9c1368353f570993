/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "io/maps/upright.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/memory.h"
#include "decode/enlarge.h"
#include "decode/probes.h"

/* By this much, the edges agree better the right way up than any wrong one. */
#define CLEAR_LEAD 0.06

#define UPRIGHT 1
#define CLOCKWISE 6
#define ANTICLOCKWISE 8

/* Numbers from 0 to 1 do not overshoot to this. */
#define NEGATIVE (-0.1f)

DwTurn
dw_orientation_turn (int orientation)
{
  return (DwTurn){ orientation >= 5,
                   orientation == 2 || orientation == 3 || orientation == 6 ||
                       orientation == 7,
                   orientation == 3 || orientation == 4 || orientation >= 7 };
}

/* All but the quarter turns undo themselves. */
static int
undoing (int orientation)
{
  if (orientation == CLOCKWISE || orientation == ANTICLOCKWISE)
    return CLOCKWISE + ANTICLOCKWISE - orientation;
  return orientation;
}

DwTurnedPhoto *
dw_turned_photo_new (const DwPass *picture, int orientation)
{
  if (orientation <= UPRIGHT)
    return NULL;

  DwTurnedPhoto *photo = g_new (DwTurnedPhoto, 1);

  *photo = (DwTurnedPhoto){ orientation, dw_pass_frame (picture),
                            dw_edges_new (picture, (DwTurn){ 0 }) };
  return photo;
}

void
dw_turned_photo_free (DwTurnedPhoto *photo)
{
  if (photo)
    g_free (photo->edges);
  g_free (photo);
}

/* Minus infinity if the shapes differ. */
static double
measure_fit (const DwTurnedPhoto *photo, const DwPass *map, int orientation)
{
  const DwTurn turn = dw_orientation_turn (orientation);
  const DwBox  shape = { .width = turn.swaps ? map->height : map->width,
                         .height = turn.swaps ? map->width : map->height };

  if (!dw_frame_fits (shape, photo->frame))
    return -INFINITY;

  g_autofree DwEdges *edges = dw_edges_new (map, turn);

  return dw_edges_agreement (photo->edges, edges);
}

int
dw_turned_photo_match (const DwTurnedPhoto *photo, const DwPass *map,
                       GPtrArray *notes)
{
  const int    back = undoing (photo->orientation);
  const double as_it_is = measure_fit (photo, map, UPRIGHT);
  int          best = photo->orientation;
  double       turned = measure_fit (photo, map, best);

  if (photo->may_be_unturned && back != best)
    {
      const double turned_back = measure_fit (photo, map, back);

      best = turned_back > turned + CLEAR_LEAD ? back : best;
      turned = MAX (turned, turned_back);
    }

  if (turned > as_it_is + CLEAR_LEAD)
    {
      dw_notes_add (notes,
                    _ ("“%s” was turned to match the photo, which has an "
                       "orientation tag. To leave it as it is, set "
                       "map-orientation=1."),
                    map->name);
      return best;
    }
  if (isfinite (turned))
    dw_notes_add (notes,
                  as_it_is > turned + CLEAR_LEAD
                      ? _ ("“%s” is not turned, since its edges match the "
                           "photo's. To turn it by the photo's orientation "
                           "tag, set map-orientation=%d.")
                      : _ ("“%s” is not turned, though its edges do not show "
                           "which way up it lies. To turn it by the photo's "
                           "orientation tag, set map-orientation=%d."),
                  map->name, photo->orientation);
  return UPRIGHT;
}

/* The number that stands for 0. */
static float
find_middle (const DwPass *normals)
{
  for (int n = 0; n < DW_N_PROBES; n++)
    for (int c = 0; c < 3; c++)
      if (dw_probe_pixel (normals, n)[c] < NEGATIVE)
        return 0.0f;
  return 0.5f;
}

static void
turn_vectors (DwPass *normals, DwTurn turn)
{
  const float middle = find_middle (normals);

  for (size_t i = 0; i < dw_pass_size (normals); i++)
    {
      float       *pixel = normals->pixels + i * normals->channels;
      const DwVec3 turned = dw_turn_direction (
          turn, (DwVec3){ pixel[0] - middle, pixel[1] - middle });

      /* Black has no normal. */
      if (pixel[0] != 0.0f || pixel[1] != 0.0f || pixel[2] != 0.0f)
        {
          pixel[0] = turned.x + middle;
          pixel[1] = turned.y + middle;
        }
    }
}

gboolean
dw_map_turn (DwPass *map, DwRole role, int orientation, GError **error)
{
  if (orientation <= UPRIGHT)
    return TRUE;

  const DwTurn turn = dw_orientation_turn (orientation);
  const int    width = turn.swaps ? map->height : map->width;
  const int    height = turn.swaps ? map->width : map->height;
  const size_t size = sizeof (float) * map->channels;
  float       *pixels = dw_alloc (dw_pass_size (map), size, error);

  if (!pixels)
    return FALSE;

  dw_lay_put (&(DwLay){ turn, { 0, 0, width, height }, width, height },
              map->pixels, pixels, size);
  g_free (map->pixels);
  map->pixels = pixels;
  map->width = width;
  map->height = height;
  if (dw_role_base (role) == DW_ROLE_NORMAL && map->channels >= 3)
    turn_vectors (map, turn);
  return TRUE;
}
