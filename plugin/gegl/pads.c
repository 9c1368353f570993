/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "gegl/pads.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"

/* GIMP's GEGL Operation tool offers only pads that are named like these. */
static const char *const names[DW_N_ROLES] = {
  [DW_ROLE_DEPTH] = "input",       [DW_ROLE_COLOR] = "aux",
  [DW_ROLE_NORMAL] = "aux2",       [DW_ROLE_MIST] = "aux3",
  [DW_ROLE_ID] = "aux4",           [DW_ROLE_OBJECT_COLOR] = "aux5",
  [DW_ROLE_OBJECT_DEPTH] = "aux6", [DW_ROLE_OBJECT_NORMAL] = "aux7",
  [DW_ROLE_ALBEDO] = "aux8",       [DW_ROLE_SHADOW] = "aux9",
  [DW_ROLE_MATERIAL] = "aux10",    [DW_ROLE_MATTE] = "aux11",
  [DW_ROLE_CRYPTOMATTE] = "aux12",
};

const char *
dw_pad_name (DwRole role)
{
  return names[role];
}

static DwRoles
roles_with (const DwEffect *effect, const char *key, const char *value)
{
  g_autoptr (DwSettings) settings = dw_settings_new ();
  DwNeeds                needs = { 0 };

  dw_settings_set (settings, key, value);
  dw_effect_check (effect, settings, &needs, NULL);
  return needs.required | needs.optional;
}

DwRoles
dw_pad_roles (const DwEffect *effect)
{
  DwRoles roles = DW_ROLE_BIT (DW_ROLE_DEPTH) | DW_ROLE_BIT (DW_ROLE_COLOR) |
                  DW_ROLE_BIT (DW_ROLE_NORMAL);

  for (const DwParam *param = effect->params; param->key; param++)
    {
      roles |= param->named_by;
      roles |=
          roles_with (effect, param->key,
                      param->type == DW_PARAM_BOOL ? "yes" : param->initial);
      for (const DwChoice *choice = param->choices; choice && choice->name;
           choice++)
        roles |= roles_with (effect, param->key, choice->name);
    }
  return roles;
}

static DwStorage
storage_of (const Babl *format)
{
  const int storage =
      dw_storage_from_name (babl_get_name (babl_format_get_type (format, 0)));

  return storage == DW_AUTO ? DW_STORAGE_FLOAT : storage;
}

/* The float format that leaves a buffer's numbers as they are. */
static const Babl *
stored_format (const Babl *format)
{
  if (babl_format_is_palette (format) ||
      !(babl_get_model_flags (format) &
        (BABL_MODEL_FLAG_RGB | BABL_MODEL_FLAG_GRAY)))
    return babl_format ("R'G'B'A float");

  g_autofree char *name = g_strconcat (
      babl_get_name (babl_format_get_model (
          babl_format_with_space (babl_format_get_encoding (format), NULL))),
      " float", NULL);

  return babl_format_with_space (name, format);
}

static DwPass *
read_buffer (GeglBuffer *buffer, DwRole role, GeglRectangle area,
             GError **error)
{
  const Babl *own = gegl_buffer_get_format (buffer);
  const Babl *format = dw_role_is_color (role) ? babl_format ("RGBA float")
                                               : stored_format (own);
  DwPass     *pass = dw_pass_new (names[role], area.width, area.height,
                                  babl_format_get_n_components (format), error);

  if (!pass)
    return NULL;

  gegl_buffer_get (buffer, &area, 1.0, format, pass->pixels,
                   GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  pass->storage = storage_of (own);
  pass->transfer = babl_get_model_flags (format) & BABL_MODEL_FLAG_LINEAR
                       ? DW_TRANSFER_LINEAR
                       : DW_TRANSFER_SRGB;
  return pass;
}

DwPass *
dw_pad_read (DwRole role, gboolean required, gpointer data, GError **error)
{
  const DwPads       *pads = data;
  g_autoptr (GObject) buffer =
      gegl_operation_context_dup_object (pads->context, names[role]);

  if (!buffer)
    {
      if (required)
        dw_fail (error, DW_ERROR_MISSING_PASS,
                 _ ("Connect the %s pass to the pad “%s”."),
                 dw_role_name (role), names[role]);
      return NULL;
    }

  const GeglRectangle *bounds =
      gegl_operation_source_get_bounding_box (pads->operation, names[role]);

  /* A second picture may lie anywhere, but data must cover the frame. */
  if (role != DW_ROLE_OBJECT_COLOR &&
      !gegl_rectangle_is_infinite_plane (bounds) &&
      !gegl_rectangle_equal (bounds, &pads->frame))
    return dw_fail_null (
        error, DW_ERROR_PASS,
        _ ("The pad “%s” has %d×%d pixels at %d,%d, which is not "
           "where the depth lies. Crop or scale it to match."),
        names[role], bounds->width, bounds->height, bounds->x, bounds->y);
  return read_buffer (GEGL_BUFFER (buffer), role, pads->frame, error);
}
