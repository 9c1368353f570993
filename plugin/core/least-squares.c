/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/least-squares.h"

void
dw_least_squares_add (double *system, int n, const double *equation,
                      double weight)
{
  for (int row = 0; row < n; row++)
    for (int column = 0; column <= n; column++)
      *system++ += weight * equation[row] * equation[column];
}

/* Gauss–Jordan elimination: normal equations need no pivoting. */
gboolean
dw_least_squares_solve (double *system, int n, double *solution)
{
  const size_t stride = (size_t) n + 1;

  for (int i = 0; i < n; i++)
    {
      double      *own = system + i * stride;
      const double pivot = own[i];

      if (!(pivot > 0.0))
        return FALSE;
      for (int column = 0; column <= n; column++)
        own[column] /= pivot;

      for (int row = 0; row < n; row++)
        {
          double      *other = system + row * stride;
          const double factor = row == i ? 0.0 : other[i];

          for (int column = 0; column <= n; column++)
            other[column] -= factor * own[column];
        }
    }

  for (int i = 0; i < n; i++)
    solution[i] = system[i * stride + n];
  return TRUE;
}
