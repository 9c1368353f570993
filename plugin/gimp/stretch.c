#include "config.h"

#include "gimp/stretch.h"

#include <string.h>

gboolean
dw_stretch_fits (int own_width, int own_height, int width, int height)
{
  const double ratio = (double) width / own_width * own_height / height;

  return own_width > 0 && own_width < width && own_height > 0 &&
         own_height < height &&
         fabs (ratio - 1.0) <= MIN (1.0 / own_width + 1.0 / own_height, 0.02);
}

DwPass *
dw_stretch_undo (const DwPass *pass, int own_width, int own_height)
{
  if (!dw_stretch_fits (own_width, own_height, pass->width, pass->height))
    return NULL;

  g_autoptr (DwPass) own =
      dw_pass_new (pass->name, own_width, own_height, pass->channels, NULL);
  const size_t bytes = sizeof (float) * pass->channels;

  for (int y = 0, last_row = -1; own && y < pass->height; y++)
    {
      const int row = dw_stretch_source (y, own_height, pass->height);

      for (int x = 0, last_column = -1; x < pass->width; x++)
        {
          const int    column = dw_stretch_source (x, own_width, pass->width);
          const float *from =
              dw_pass_pixel (pass, (size_t) y * pass->width + x);
          float *to =
              own->pixels + ((size_t) row * own_width + column) * own->channels;

          if (row != last_row && column != last_column)
            memcpy (to, from, bytes);
          else if (memcmp (to, from, bytes) != 0)
            return NULL;
          last_column = column;
        }
      last_row = row;
    }
  if (own)
    {
      own->storage = pass->storage;
      own->transfer = pass->transfer;
    }
  return g_steal_pointer (&own);
}
