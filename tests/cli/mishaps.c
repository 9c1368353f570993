/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A full disk, a read-only folder, a killed command and too little memory. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "cli/shell.h"
#include "io/files.h"
#include "support/support.h"

#define SIDE 96
#define FOG "fog -q --passes in.exr "

/* Noise, so that no output is small. */
static void
write_input (const char *path)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree float *samples = g_new (float, (size_t) SIDE *SIDE * 4);

  for (int i = 0; i < SIDE * SIDE * 4; i++)
    samples[i] = (float) g_rand_double (random) + (i % 4 == 3 ? 5.0f : 0.0f);
  dw_test_write_exr (
      path, &(DwTestExr){ "R G B Z", samples, .data = { 0, 0, SIDE, SIDE } });
}

/* The limit falls early in the file, and then in its very last block. */
static void
test_full_disk (gconstpointer type)
{
  g_autofree char *early =
      g_strdup_printf ("ulimit -f 8; dw " FOG "-o new.%s", (const char *) type);
  g_autofree char *whole =
      g_strdup_printf ("dw " FOG "-o whole.%s", (const char *) type);
  g_autofree char *late = g_strdup_printf (
      "t=%s; ulimit -f $(( ($(wc -c <whole.$t) - 1) / 512 )); dw " FOG
      "-o new.$t",
      (const char *) type);

  write_input ("in.exr");
  dw_assert_succeeds (whole);
  dw_assert_fails (early, "cannot be written: File too large");
  dw_assert_fails (late, "cannot be written: File too large");
}

/* The picture fits, and must not appear without its depth. */
static void
test_full_disk_for_depth (void)
{
  write_input ("in.exr");
  dw_assert_fails ("ulimit -f 8; dw mask --passes in.exr far=99 -o out.png "
                   "--depth-out z.exr",
                   "“z.exr” cannot be written");
}

static void
test_read_only_folder (void)
{
  g_autofree char *script = g_strconcat (
      getuid () == 0 ? "setpriv --bounding-set=-dac_override " : "",
      "\"$0\" " FOG "-o locked/new.png", NULL);

  write_input ("in.exr");
  g_assert_cmpint (g_mkdir ("locked", 0500), ==, 0);
  dw_assert_fails (script, "“locked/new.png” cannot be written: Permission");
  g_assert_cmpint (g_rmdir ("locked"), ==, 0);
}

/* The signal comes when the first of many pictures is being written. */
static void
test_killed (gconstpointer name)
{
  const gboolean   can_tidy = !g_str_equal (name, "KILL");
  g_autofree char *script = g_strdup_printf (
      "mkdir k; \"$0\" scan -q --passes in.exr -o k/####.exr frames=240 & "
      "while kill -0 $! && test -z \"$(ls -A k)\"; do :; done; "
      "kill -%s $!; wait $!; test $? -gt 128 && test -z \"$(ls %s k)\" && "
      "rm -r k",
      (const char *) name, can_tidy ? "-A" : "");

  write_input ("in.exr");
  dw_assert_succeeds (script);
}

/* A sanitizer needs terabytes of address space. */
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
#define CAN_LIMIT_MEMORY FALSE
#else
#define CAN_LIMIT_MEMORY TRUE
#endif

/* 12000×12000 pixels that are nearly all outside the data window. */
static void
test_too_little_memory (void)
{
  dw_test_write_exr ("huge.exr",
                     &(DwTestExr){ "R G B Z", (float[]){ 1, 1, 1, 4 },
                                   .data = { 0, 0, 1, 1 },
                                   .display = { 0, 0, 12000, 12000 } });
  dw_assert_fails ("ulimit -v 500000; export GEGL_THREADS=2; "
                   "dw fog --passes huge.exr -o out.png",
                   "not enough memory");
}

/* Wherever memory runs out, up to the cap under which the run succeeds. Every
 * pixel of noise is an edge, so the lists of lines are as long as can be. */
static void
test_every_cap (gconstpointer words)
{
  g_autofree char *script = g_strdup_printf (
      "export GEGL_THREADS=2; errors=0; "
      "for cap in $(seq 100000 8000 2000000); do "
      "(ulimit -v $cap; exec \"$0\" %s -q --passes in.exr -o capped.png) "
      "2>err; "
      "case $? in 0) test $errors -gt 0; exit;; 127) ;; "
      "1) grep -q 'not enough memory' err || break; errors=1;; "
      "*) break;; esac; done; cat err >&2; exit 1",
      (const char *) words);

  write_input ("in.exr");
  dw_assert_succeeds (script);
}

static void
test_full_standard_output (void)
{
  write_input ("in.exr");
  dw_assert_fails ("dw info in.exr >/dev/full", "standard output");
}

static void
test_mode_is_kept (void)
{
  write_input ("in.exr");
  dw_assert_succeeds ("umask 022; echo old >own.png; chmod 640 own.png; "
                      "dw " FOG "-o own.png && ! grep -qx old own.png && "
                      "test $(stat -c %a own.png) = 640");
}

int
main (int argc, char **argv)
{
  dw_test_init (&argc, &argv);
  g_test_add_data_func ("/mishaps/full-disk/png", "png", test_full_disk);
  g_test_add_data_func ("/mishaps/full-disk/exr", "exr", test_full_disk);
  g_test_add_func ("/mishaps/full-disk/depth-out", test_full_disk_for_depth);
  g_test_add_func ("/mishaps/read-only-folder", test_read_only_folder);
  g_test_add_data_func ("/mishaps/killed/term", "TERM", test_killed);
  g_test_add_data_func ("/mishaps/killed/kill", "KILL", test_killed);
  if (CAN_LIMIT_MEMORY)
    {
      g_test_add_func ("/mishaps/too-little-memory", test_too_little_memory);
      g_test_add_data_func ("/mishaps/every-cap", "look manga --scale 8",
                            test_every_cap);
    }
  g_test_add_func ("/mishaps/full-standard-output", test_full_standard_output);
  g_test_add_func ("/mishaps/mode-is-kept", test_mode_is_kept);
  return dw_test_run_in_folder ();
}
