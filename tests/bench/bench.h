/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the benchmark's groups of rows share. */
#pragma once

#include "support/support.h"

#define BENCH_WIDTH 3840
#define BENCH_HEIGHT 2160

typedef enum
{
  BENCH_COURTYARD = 1 << 0, /* or the user's own scene */
  BENCH_STREET = 1 << 1,
  BENCH_FOLIAGE = 1 << 2,
  BENCH_PHOTO = 1 << 3,

  BENCH_RENDERS = BENCH_COURTYARD | BENCH_STREET | BENCH_FOLIAGE,
  BENCH_ALL = BENCH_RENDERS | BENCH_PHOTO,
} BenchKind;

typedef struct
{
  BenchKind    kind;
  const char  *folder;
  char        *files[DW_N_ROLES]; /* NULL for a pass that it lacks */
  gboolean     is_one_file;       /* a multilayer EXR, or a phone's photo */
  DwTestPasses passes;            /* as they were read */
  int          width, height;     /* for the rows that run in memory */

  const DwSettings *keys;  /* for loading, or NULL */
  const char       *model; /* the file to estimate depth with, or NULL */
} BenchScene;

/* scene.c */

DwPass *bench_read_pass (const char *path, DwRole role);

/* The folder holds passes.*, or color.*, depth.* and perhaps normal.*. */
BenchScene bench_scene_read (const char *folder, BenchKind kind);
void       bench_scene_clear (BenchScene *source);

/* The command's words, and the flags that give it the scene. Free them. */
GStrv bench_scene_command (const BenchScene *source, const char *words,
                           const char *out);

/* Decodes the passes, repeated like tiles or cropped about their middle to fill
 * the size. `seconds`, if given, gets the time without that of the copying. */
DwScene *bench_scene_decode (const BenchScene *source, DwNeeds needs, int width,
                             int height, double *seconds);

/* The same for what an effect needs, at the scene's size. */
DwScene *bench_scene_for (const BenchScene *source, const char *effect,
                          const char *settings);

DwNeeds bench_needs (const char *effect, const char *settings);

/* measure.c */

/* Makes every time the sum over all threads, which a busy machine hardly
 * disturbs. */
void bench_use_cpu_time (void);

double bench_now (void);

typedef struct
{
  void (*run) (gpointer data);
  gpointer data;
} BenchWork;

/* The least time of several calls; slow work gets fewer. */
double bench_best (void (*run) (gpointer data), gpointer data);

/* The same for two works that take turns, so that a machine whose speed drifts
 * slows both alike. */
void bench_best_in_turns (const BenchWork works[2], double seconds[2]);

typedef struct
{
  double seconds;
  double peak_bytes;
} BenchCost;

/* Runs a program, which must succeed, in `folder`. */
BenchCost bench_spawn (const char *folder, const char *const *argv);

/* The quickest of several such runs. */
BenchCost bench_best_cost (const char *folder, const char *const *argv);

/* Runs a program that times itself, and prints wall-clock and CPU seconds. */
double bench_spawn_timer (const char *const *argv);

/* This process's resident memory now, which also becomes its peak. */
double bench_reset_peak (void);
double bench_peak (void);

/* table.c */

typedef enum
{
  BENCH_NO_TARGET,
  BENCH_FASTER, /* the peer's figure over ours is at least the bound */
  BENCH_WITHIN, /* ours over the peer's is at most the bound */
  BENCH_UNDER,  /* ours is at most the bound */
} BenchRule;

typedef struct
{
  const char *work;
  double      ours;
  const char *beside; /* NULL without a peer */
  double      theirs;
  BenchRule   rule;
  double      must, aim; /* 0 where there is none */
  gboolean    is_memory; /* bytes a pixel, rather than seconds */
} BenchRow;

void bench_print_head (const char *scene);
void bench_print (BenchRow row);

/* Whether any row so far fell short of what it must reach. */
gboolean bench_has_missed (void);

/* effect.c */

typedef struct
{
  const DwEffect *effect;
  DwSettings     *settings;
  DwScene        *scene;
  DwColor        *frame; /* NULL takes fresh memory for each run */
} BenchRun;

/* `text` may name a preset. */
DwSettings *bench_settings (const char *effect, const char *text);

/* Prepares and renders a BenchRun. */
void bench_run_effect (gpointer data);

/* The groups of rows, in rows-*.c */

void bench_outline (const BenchScene *source);
void bench_tone (const BenchScene *source);
void bench_simple (const BenchScene *source);
void bench_defocus (const BenchScene *source);
void bench_ao (const BenchScene *source);
void bench_others (const BenchScene *source);
void bench_decoding (const BenchScene *source);
void bench_scaling (const BenchScene *source);
void bench_strip (const BenchScene *source);
void bench_preview (const BenchScene *source);
void bench_estimate (const BenchScene *source);
void bench_command (const BenchScene *source);
void bench_memory (const BenchScene *source);
void bench_page (const BenchScene *source);
void bench_photo (const BenchScene *source);
void bench_chain (const BenchScene *source);
void bench_gimp (const BenchScene *source);

/* peers.c */

typedef struct
{
  const char  *operation; /* GEGL's, or NULL for memcpy */
  const float *mask;      /* only the lens has these two */
  int          radius;
} BenchPeer;

/* Times a run in turns with a peer, which works on its scene's colour. Fills in
 * all of the row but its `work` and its target. */
void bench_beside (BenchRow *row, BenchRun *run, BenchPeer peer);

/* Defocus settings whose largest blur is `radius`, and the mask that gives
 * gegl:lens-blur the same blur at each pixel. Free both. */
char  *bench_lens_settings (const DwScene *scene, int radius);
float *bench_lens_mask (const DwScene *scene);
