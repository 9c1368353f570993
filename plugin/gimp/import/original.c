/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A layer that has only been moved holds the file's very numbers. Interpolation
 * keeps local means, so a scaled one is compared under a tent filter. */
#include "config.h"

#include "gimp/import/original.h"

#include "decode/transfer.h"
#include "gimp/import/placing.h"
#include "gimp/layers/pixels.h"

#define NODE_GAP                                               \
  4.0 /* pixels of the file or the layer, whichever are larger \
       */

/* Means may differ by this share of the range of the numbers round them, which
 * is about what moving an edge by half a pixel does. */
#define INTERPOLATED 0.15

/* A relative difference, and one in 0..1, that a change of precision makes. */
#define ROUNDED 0.002

/* The share of its filter that a node must have in the layer. */
#define WHOLE 0.95

/* One channel round a point of a grid on the file. */
typedef struct
{
  double sum, weight; /* in the file's pixels */
  float  least, most;
} Node;

typedef struct
{
  double gap;
  int    columns, rows;
} Grid;

/* A grey pass fills three channels of its layer. Colour under no alpha is lost.
 */
static float
number_at (const DwPass *pass, size_t index, int channel, gboolean is_color)
{
  const float *pixel = dw_pass_pixel (pass, index);

  return pixel[MIN (channel, dw_pass_color_channels (pass) - 1)] *
         (is_color ? pixel[3] : 1.0f);
}

static gboolean
is_within (double a, double b, double more)
{
  return !(fabs (a - b) > more + ROUNDED * MAX (fabs (a), 1.0));
}

static gboolean
is_exact (const DwPass *layer, const DwPass *file, const GeglMatrix3 *to_file,
          int channel, gboolean is_color)
{
  for (int y = 0; y < layer->height; y++)
    for (int x = 0; x < layer->width; x++)
      {
        double column = x + 0.5, row = y + 0.5;

        gegl_matrix3_transform_point (to_file, &column, &row);

        const float own =
            number_at (layer, (size_t) y * layer->width + x, channel, is_color);
        const float filed =
            number_at (file,
                       (size_t) dw_cell_at (row, file->height) * file->width +
                           dw_cell_at (column, file->width),
                       channel, is_color);

        if (!is_within (own, filed, 0.0))
          return FALSE;
      }
  return TRUE;
}

static void
splat (Node *nodes, const Grid *grid, double x, double y, float number,
       double area)
{
  const int left = dw_cell_at (x, grid->columns - 1);
  const int top = dw_cell_at (y, grid->rows - 1);

  for (int i = 0; i < 4; i++)
    {
      const int    column = left + i % 2, row = top + i / 2;
      const double weight =
          area * (1.0 - fabs (x - column)) * (1.0 - fabs (y - row));
      Node *node = &nodes[(size_t) row * grid->columns + column];

      node->least = node->weight > 0.0 ? dw_min (node->least, number) : number;
      node->most = node->weight > 0.0 ? dw_max (node->most, number) : number;
      node->sum += weight * number;
      node->weight += weight;
    }
}

static Node *
filter (const DwPass *pass, const GeglMatrix3 *to_file, const Grid *grid,
        int channel, gboolean is_color)
{
  Node        *nodes = g_try_new0 (Node, (size_t) grid->columns * grid->rows);
  const double area = fabs (gegl_matrix3_determinant (to_file));

  for (int y = 0; nodes && y < pass->height; y++)
    for (int x = 0; x < pass->width; x++)
      {
        double column = x + 0.5, row = y + 0.5;

        gegl_matrix3_transform_point (to_file, &column, &row);
        splat (
            nodes, grid, column / grid->gap, row / grid->gap,
            number_at (pass, (size_t) y * pass->width + x, channel, is_color),
            area);
      }
  return nodes;
}

/* Ringing reaches from a neighbour's edge. */
static double
range_round (const Node *nodes, const Grid *grid, int column, int row)
{
  float least = INFINITY, most = -INFINITY;

  for (int y = MAX (row - 1, 0); y <= MIN (row + 1, grid->rows - 1); y++)
    for (int x = MAX (column - 1, 0); x <= MIN (column + 1, grid->columns - 1);
         x++)
      {
        const Node *node = &nodes[(size_t) y * grid->columns + x];

        least = node->weight > 0.0 ? dw_min (least, node->least) : least;
        most = node->weight > 0.0 ? dw_max (most, node->most) : most;
      }
  return (double) most - least;
}

static gboolean
is_interpolated (const DwPass *layer, const DwPass *file,
                 const GeglMatrix3 *to_file, int channel, gboolean is_color)
{
  const DwBox  pixel = dw_box_map (to_file, (DwBox){ 0, 0, 1, 1 });
  const double gap = NODE_GAP * MAX (1.0, MAX (pixel.width, pixel.height));
  const Grid   grid = { gap, (int) (file->width / gap) + 2,
                        (int) (file->height / gap) + 2 };
  GeglMatrix3  same;

  gegl_matrix3_identity (&same);

  g_autofree Node *filed = filter (file, &same, &grid, channel, is_color);
  g_autofree Node *own = filter (layer, to_file, &grid, channel, is_color);

  for (int row = 0; filed && own && row < grid.rows; row++)
    for (int column = 0; column < grid.columns; column++)
      {
        const size_t i = (size_t) row * grid.columns + column;

        if (own[i].weight > WHOLE * gap * gap &&
            !is_within (own[i].sum / own[i].weight,
                        filed[i].sum / filed[i].weight,
                        INTERPOLATED * range_round (filed, &grid, column, row)))
          return FALSE;
      }
  return filed && own;
}

/* The part of the layer that the file lies on, even outside the canvas. */
static DwPass *
read_part (const DwTree *tree, const DwTreeLayer *layer,
           const GeglRectangle *area, gboolean is_color)
{
  DwImageInfo image = tree->image;
  DwLayerInfo info = layer->info;

  image.width = area->width;
  image.height = area->height;
  info.bounds.x -= area->x;
  info.bounds.y -= area->y;
  if (!is_color)
    return dw_pixels_read (&image, &info, dw_gimp_stored_format (info.id), NAN,
                           NULL);

  g_autofree char *profile = dw_gimp_profile_name (image.id);

  return dw_pixels_read_color (&image, profile, &info, NULL);
}

static gboolean
is_untouched (const DwTree *tree, const DwTreeLayer *layer,
              const DwCanvas *filled, const DwTaggedPass *entry)
{
  const DwCanvasChange change = dw_canvas_change (filled, &tree->frame.now);
  const gboolean       is_color = dw_role_is_color (entry->role);
  GeglRectangle        area = dw_box_round (dw_change_box (&change));

  if (!gegl_rectangle_intersect (&area, &area, &layer->info.bounds))
    return FALSE;

  const DwCanvas     part = dw_canvas_part (&tree->frame.now, area);
  const GeglMatrix3  to_file = dw_placing_matrix (&part, filled, entry->pass);
  g_autoptr (DwPass) own = read_part (tree, layer, &area, is_color);

  for (int c = 0; own && c < dw_pass_color_channels (entry->pass); c++)
    if (!(dw_change_resamples (&change) ? is_interpolated : is_exact) (
            own, entry->pass, &to_file, c, is_color))
      return FALSE;
  return own != NULL;
}

static char *
guess_file (const DwTree *tree, const DwTreeLayer *layer)
{
  const char      *own = dw_settings_get (tree->frame.stored, "file");
  g_autofree char *folder = own ? g_path_get_dirname (own) : NULL;
  g_autofree char *name = g_path_get_basename (layer->info.name);
  g_autofree char *beside = own ? g_build_filename (folder, name, NULL) : NULL;

  if (beside && g_file_test (beside, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&beside);
  return layer == tree->color ? g_strdup (own) : NULL;
}

/* The first release did not note the canvas. The comparison shows if it is not
 * the frame's. */
DwOrigin
dw_original_origin (const DwTree *tree, const DwTreeLayer *layer)
{
  const DwCanvas *filled = &tree->frame.filled;
  DwOrigin origin = dw_parasite_read_origin (tree->image.id, layer->info.id);

  if (!origin.path && !layer->record)
    origin = (DwOrigin){ guess_file (tree, layer), filled->width,
                         filled->height, DW_AUTO };
  origin.canvas = dw_origin_canvas (&origin, &tree->frame);
  return origin;
}

static DwTaggedFile *
read_imported (const DwTree *tree, const char *file,
               const DwImportNotes *import)
{
  g_autofree char *checksum = dw_file_checksum (file);
  DwTaggedFile    *tagged =
      g_strcmp0 (checksum, import->checksum) == 0
             ? dw_tagged_file_read (file, import->request, DW_NO_ROLE, FALSE, NULL)
             : NULL;

  if (tagged)
    dw_tagged_file_settle (tagged, &tree->image);
  return tagged;
}

/* GIMP has converted its numbers to the image's curve, as if they were colours.
 */
static DwTaggedFile *
read_opened (const DwTree *tree, const char *file, const DwTreeLayer *layer)
{
  g_autoptr (DwSettings) request = dw_settings_new ();
  const DwTreeLayer     *holder = NULL;
  DwRole                 role = 0;

  while (role < DW_N_ROLES &&
         !(dw_tree_find (tree, role, &holder, NULL) && holder == layer))
    role++;
  if (role == DW_N_ROLES)
    return NULL;

  dw_settings_set (request, "role", dw_role_name (role));

  g_autoptr (DwTaggedFile) tagged =
      dw_tagged_file_read (file, request, DW_NO_ROLE, FALSE, NULL);
  DwPass *pass = tagged ? dw_tagged_file_pass (tagged, 0)->pass : NULL;

  if (!pass || pass->width != tree->frame.filled.width ||
      pass->height != tree->frame.filled.height)
    return NULL;
  if (!dw_role_is_color (role))
    dw_transfer_apply (pass, tree->image.transfer, NULL, NULL);
  return g_steal_pointer (&tagged);
}

DwTaggedFile *
dw_original_read (const DwTree *tree, const DwTreeLayer *layer)
{
  g_auto (DwOrigin)      origin = dw_original_origin (tree, layer);
  g_auto (DwImportNotes) import =
      dw_parasite_read_import (tree->image.id, layer->info.id);
  g_autofree char *file =
      origin.path ? g_filename_from_utf8 (origin.path, -1, NULL, NULL, NULL)
                  : NULL;

  if (!file || tree->frame.was_lost)
    return NULL;

  g_autoptr (DwTaggedFile) tagged = import.request
                                        ? read_imported (tree, file, &import)
                                        : read_opened (tree, file, layer);

  return tagged && is_untouched (tree, layer, &origin.canvas,
                                 dw_tagged_file_pass (tagged, 0))
             ? g_steal_pointer (&tagged)
             : NULL;
}
