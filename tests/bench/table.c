/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prints the rows as a Markdown table, and judges them. */
#include "config.h"

#include "bench/bench.h"

static gboolean has_missed;

void
bench_print_head (const char *scene)
{
  g_print ("\n## %s\n\n", scene);
  g_print ("| Work | Ours | Beside | Theirs | Ratio | Must reach | Aim |\n"
           "| --- | ---: | --- | ---: | ---: | --- | --- |\n");
}

static void
print_figure (const BenchRow *row, double figure)
{
  if (row->is_memory)
    g_print ("%.0f B/px", figure);
  else if (figure < 0.01)
    g_print ("%.1f ms", 1000.0 * figure);
  else if (figure < 1.0)
    g_print ("%.0f ms", 1000.0 * figure);
  else
    g_print ("%.2f s", figure);
}

static gboolean
reaches (const BenchRow *row, double bound)
{
  if (row->rule == BENCH_FASTER)
    return row->theirs >= bound * row->ours;
  return row->ours <= bound * (row->rule == BENCH_WITHIN ? row->theirs : 1.0);
}

static void
print_target (const BenchRow *row, double bound, const char *failure)
{
  if (bound > 0.0)
    {
      if (row->rule == BENCH_UNDER)
        print_figure (row, bound);
      else
        g_print (row->rule == BENCH_FASTER ? "%g× faster" : "at most %g×",
                 bound);
      g_print (": %s", reaches (row, bound) ? "met" : failure);
    }
  g_print (" |");
}

void
bench_print (BenchRow row)
{
  g_print ("| %s | ", row.work);
  print_figure (&row, row.ours);
  g_print (" | %s | ", row.beside ? row.beside : "");
  if (row.beside)
    print_figure (&row, row.theirs);
  g_print (" | ");
  if (row.rule == BENCH_FASTER)
    g_print ("%.1f× faster", row.theirs / row.ours);
  else if (row.beside)
    g_print ("%.2f×", row.ours / row.theirs);
  g_print (" | ");
  print_target (&row, row.must, "**missed**");
  g_print (" ");
  print_target (&row, row.aim, "not met");
  g_print ("\n");
  has_missed |= row.must > 0.0 && !reaches (&row, row.must);
}

gboolean
bench_has_missed (void)
{
  return has_missed;
}
