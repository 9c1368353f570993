/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A floor with a box and two balls, whose true depth the tests compare with. */
#pragma once

#include "decode/decoding.h"

#define YARD_WIDTH 240
#define YARD_HEIGHT 136
#define YARD_SIZE (YARD_WIDTH * YARD_HEIGHT)

/* The floor ends at this distance, under a sky. */
#define YARD_END 30.0f

typedef enum
{
  OPEN,        /* under a sky */
  LEVEL_WALL,  /* before a wall at 20 that faces the camera exactly */
  TURNED_WALL, /* the same, a little turned and leaning */
} Backdrop;

/* Depth alone, with no tag; 1e10 on the sky. */
static inline DwTestPasses
yard_at (Backdrop backdrop, int width, int height)
{
  const double      turn = backdrop == TURNED_WALL ? 0.15 : 0.0;
  const DwTestShape shapes[] = {
    { DW_TEST_PLANE, { 0, -1.5, 0 }, { 0, 1, 0.1 } },
    { DW_TEST_BOX,
      { 1.5, -0.3, -7 },
      .size = { 1, 1.2, 1 },
      .rotation = { 0, 25, 0 } },
    { DW_TEST_SPHERE, { -1.5, -0.2, -6 }, .radius = 0.8 },
    { DW_TEST_SPHERE, { 4, 0.6, -12 }, .radius = 1 },
    { DW_TEST_PLANE, { 0, 0, -20 }, { turn, -turn, 1 } },
  };
  DwTestPasses all = dw_test_raycast ((DwTestView){ width, height }, shapes,
                                      backdrop == OPEN ? 4 : 5);
  DwPass      *depth = g_steal_pointer (&all.role[DW_ROLE_DEPTH]);

  dw_test_passes_clear (&all);
  dw_settings_free (depth->tag);
  depth->tag = dw_settings_new ();
  REWRITE (depth, v < YARD_END ? v : 1e10);
  return (DwTestPasses){ { [DW_ROLE_DEPTH] = depth } };
}

static inline DwTestPasses
yard (Backdrop backdrop)
{
  return yard_at (backdrop, YARD_WIDTH, YARD_HEIGHT);
}

/* Free it with g_free. */
static inline float *
copy_depth (const DwTestPasses *passes)
{
  const DwPass *pass = passes->role[DW_ROLE_DEPTH];

  return g_memdup2 (pass->pixels, dw_pass_size (pass) * sizeof (float));
}

/* As an effect that wants nothing but depth gets it. */
static inline DwScene *
load_depth (const DwTestPasses *passes, const char *keys)
{
  g_autoptr (GError)     error = NULL;
  g_autoptr (DwSettings) settings = dw_test_settings (keys);
  DwScene               *scene =
      dw_scene_load ((DwNeeds){ DW_ROLE_BIT (DW_ROLE_DEPTH) }, settings,
                     dw_test_read_pass, (gpointer) passes, NULL, &error);

  g_assert_no_error (error);
  return scene;
}

/* As a later frame of the sequence that starts with `first`. */
static inline DwScene *
load_after (const DwTestPasses *passes, const DwScene *first)
{
  g_autofree char *keys = dw_settings_to_string (first->resolved);

  return load_depth (passes, keys);
}

static inline int
count_sky (const DwScene *scene)
{
  int count = 0;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    count += dw_is_sky (scene->depth[i]);
  return count;
}

/* The sky is where it belongs, and the rest is right but for its unit. */
static inline void
assert_shape (const DwScene *scene, const float *truth, double tolerance)
{
  const size_t last = dw_scene_size (scene) - 1;
  const double unit = scene->depth[last] / truth[last];

  for (size_t i = 0; i <= last; i++)
    if (truth[i] > YARD_END)
      g_assert_true (dw_is_sky (scene->depth[i]));
    else
      g_assert_cmpfloat_with_epsilon (scene->depth[i] / truth[i] / unit, 1,
                                      tolerance);
}

static inline void
assert_same_depth (const DwScene *a, const DwScene *b)
{
  for (size_t i = 0; i < dw_scene_size (a); i++)
    g_assert_cmpfloat_with_epsilon (1 / a->depth[i], 1 / b->depth[i],
                                    1e-5 / a->nearest);
}
