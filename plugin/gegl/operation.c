/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One class for every effect. Its output is the effect's layer. */
#include "config.h"

#include "gegl/operation.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "decode/load.h"
#include "gegl/pads.h"
#include "gegl/properties.h"
#include "presets/preset.h"
#include "stack/stack.h"
#include "stack/viewing.h"

/* The properties that are no keys come first. GObject numbers them from 1. */
enum
{
  OWN_SETTINGS,
  OWN_PICTURE,
  OWN_COMPOSITE,
};

typedef struct
{
  GeglOperation parent;
  GValue       *values; /* one for each of the class's specs */
} Operation;

typedef struct
{
  GeglOperationClass parent;
  const DwEffect    *effect;
  GPtrArray         *specs;
} OperationClass;

static const OperationClass *
class_of (gconstpointer operation)
{
  return (const OperationClass *) ((const GTypeInstance *) operation)->g_class;
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  g_value_copy (value, &((Operation *) object)->values[id - 1]);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_copy (&((Operation *) object)->values[id - 1], value);
}

static void
instance_init (GTypeInstance *instance, gpointer class)
{
  const GPtrArray *specs = ((const OperationClass *) class)->specs;
  GValue          *values = g_new0 (GValue, specs->len);

  for (guint i = 0; i < specs->len; i++)
    g_param_value_set_default (
        specs->pdata[i],
        g_value_init (&values[i], G_PARAM_SPEC_VALUE_TYPE (specs->pdata[i])));
  ((Operation *) instance)->values = values;
}

static void
finalize (GObject *object)
{
  GValue *values = ((Operation *) object)->values;

  for (guint i = 0; i < class_of (object)->specs->len; i++)
    g_value_unset (&values[i]);
  g_free (values);
  G_OBJECT_CLASS (g_type_class_peek (GEGL_TYPE_OPERATION))->finalize (object);
}

static void
add_pad (GeglOperation *operation, const char *name, const char *label,
         int flags)
{
  GParamSpec *spec = g_param_spec_ref_sink (
      g_param_spec_object (name, label, label, GEGL_TYPE_BUFFER, flags));

  gegl_operation_create_pad (operation, spec);
  g_param_spec_unref (spec);
}

static void
attach (GeglOperation *operation)
{
  const DwRoles roles = dw_pad_roles (class_of (operation)->effect);

  add_pad (operation, "output", _ ("Result"),
           G_PARAM_READABLE | GEGL_PARAM_PAD_OUTPUT);
  for (DwRole role = 0; role < DW_N_ROLES; role++)
    if (roles & DW_ROLE_BIT (role))
      add_pad (operation, dw_pad_name (role), dw_role_label (role),
               G_PARAM_READWRITE | GEGL_PARAM_PAD_INPUT);
}

static void
prepare (GeglOperation *operation)
{
  gegl_operation_set_format (operation, "output", babl_format ("RGBA float"));
}

static GeglRectangle
get_frame (GeglOperation *operation)
{
  const GeglRectangle *frame =
      gegl_operation_source_get_bounding_box (operation, "input");

  /* An effect may need no depth. */
  if (!frame || gegl_rectangle_is_empty (frame))
    frame = gegl_operation_source_get_bounding_box (operation, "aux");
  return frame ? *frame : (GeglRectangle){ 0 };
}

/* The depth range, and so every pixel, depends on the whole picture. */
static GeglRectangle
get_frame_for_region (GeglOperation *operation, const GeglRectangle *region)
{
  const GeglRectangle frame = get_frame (operation);

  return gegl_rectangle_is_infinite_plane (&frame) ? *region : frame;
}

static GeglRectangle
get_frame_for_pad (GeglOperation *operation, const char *pad,
                   const GeglRectangle *region)
{
  return get_frame_for_region (operation, region);
}

static DwSettings *
collect_settings (const Operation *self, GError **error)
{
  const OperationClass *class = class_of (self);
  g_autoptr (DwSettings) settings = dw_settings_parse (
      g_value_get_string (&self->values[OWN_SETTINGS]), error);

  if (!settings)
    return NULL;

  for (guint i = 0; i < class->specs->len; i++)
    dw_property_apply (class->specs->pdata[i], &self->values[i], settings);
  return dw_preset_expand (class->effect, settings, error)
             ? g_steal_pointer (&settings)
             : NULL;
}

static gboolean
write_result (const Operation *self, const DwRender *render,
              const GeglRectangle *frame, GeglBuffer *output, GError **error)
{
  const int count = render->product.n_pictures;
  const int picture = g_value_get_int (&self->values[OWN_PICTURE]);

  if (picture > count)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("“picture=%d” is not allowed: with these settings the "
                       "last picture is number %d."),
                    picture, count);

  g_autofree DwColor *pixels = dw_stack_render (
      render, picture - 1, g_value_get_boolean (&self->values[OWN_COMPOSITE]),
      NULL, error);

  if (pixels)
    gegl_buffer_set (output, frame, 0, babl_format ("RGBA float"), pixels,
                     GEGL_AUTO_ROWSTRIDE);
  return pixels != NULL;
}

static gboolean
run (GeglOperation *operation, GeglOperationContext *context,
     GeglBuffer *output, GError **error)
{
  const Operation       *self = (const Operation *) operation;
  const DwEffect        *effect = class_of (self)->effect;
  DwPads                 pads = { operation, context, get_frame (operation) };
  g_autoptr (DwSettings) settings = collect_settings (self, error);
  DwNeeds                needs;

  if (!settings || !dw_effect_check (effect, settings, &needs, error))
    return FALSE;
  if (g_value_get_boolean (&self->values[OWN_COMPOSITE]))
    needs.required |= DW_ROLE_BIT (DW_ROLE_COLOR);

  g_autoptr (DwScene) decoded =
      dw_scene_load (needs, settings, dw_pad_read, &pads, NULL, error);
  g_autoptr (DwScene) scene =
      decoded ? dw_viewing_apply_keys (decoded, effect, settings, error) : NULL;
  g_autoptr (DwRender) render =
      scene ? dw_render_new (effect, settings, scene, NULL, error) : NULL;

  return render && write_result (self, render, &pads.frame, output, error);
}

/* GEGL ignores a failed process, so the failure is logged where GIMP shows it,
 * and the picture turns magenta. */
static gboolean
process (GeglOperation *operation, GeglOperationContext *context,
         const char *pad, const GeglRectangle *region, int level)
{
  GeglBuffer *output = gegl_operation_context_get_target (context, "output");
  g_autoptr (GError) error = NULL;

  if (run (operation, context, output, &error))
    return TRUE;

  GeglColor *magenta = gegl_color_new ("#ff00ff");

  g_log ("GEGL", G_LOG_LEVEL_WARNING, "depthwright:%s: %s",
         class_of (operation)->effect->name, error->message);
  gegl_buffer_set_color (output, region, magenta);
  g_object_unref (magenta);
  return FALSE;
}

static void
install_properties (OperationClass *class)
{
  class->specs = dw_properties_new (class->effect);
  g_ptr_array_insert (
      class->specs, OWN_SETTINGS,
      g_param_spec_string ("settings", _ ("Settings"),
                           _ ("key=value pairs; a property that is not at its "
                              "default overrides them"),
                           "", G_PARAM_READWRITE));
  g_ptr_array_insert (class->specs, OWN_PICTURE,
                      g_param_spec_int ("picture", _ ("Picture"),
                                        _ ("Which frame or slice to give"), 1,
                                        G_MAXINT16, 1, G_PARAM_READWRITE));
  g_ptr_array_insert (
      class->specs, OWN_COMPOSITE,
      g_param_spec_boolean (
          "composite", _ ("Over the colour"),
          _ ("Give the effect over the colour, not its layer alone"), FALSE,
          G_PARAM_READWRITE));

  for (guint i = 0; i < class->specs->len; i++)
    g_object_class_install_property (G_OBJECT_CLASS (class), i + 1,
                                     class->specs->pdata[i]);
}

static void
class_init (gpointer data, gpointer effect)
{
  OperationClass *class = data;
  GObjectClass       *object_class = data;
  GeglOperationClass *operation_class = data;

  class->effect = effect;
  object_class->set_property = set_property;
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  install_properties (class);

  operation_class->attach = attach;
  operation_class->prepare = prepare;
  operation_class->get_bounding_box = get_frame;
  operation_class->get_cached_region = get_frame_for_region;
  operation_class->get_required_for_output = get_frame_for_pad;
  operation_class->get_invalidated_by_change = get_frame_for_pad;
  operation_class->process = process;
  operation_class->threaded = FALSE;

  g_autofree char *name =
      g_strconcat ("depthwright:", class->effect->name, NULL);

  gegl_operation_class_set_keys (
      operation_class, "name", name, "title", _ (class->effect->title),
      "description", _ (class->effect->blurb), "categories", "render", NULL);
}

void
dw_operation_register (const DwEffect *effect)
{
  g_autofree char *name = g_strconcat ("Depthwright-", effect->name, NULL);
  const GTypeInfo  info = { .class_size = sizeof (OperationClass),
                            .class_init = class_init,
                            .class_data = effect,
                            .instance_size = sizeof (Operation),
                            .instance_init = instance_init };

  if (!g_type_from_name (name))
    g_type_register_static (GEGL_TYPE_OPERATION, name, &info, 0);
}
