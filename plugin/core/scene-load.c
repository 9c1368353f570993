#include "config.h"

#include "core/scene.h"

#include <glib/gi18n-lib.h>

#include "core/decode.h"
#include "core/error.h"
#include "core/transfer.h"

#define DEFAULT_FOV 40.0f
#define LOAD_PROGRESS 0.4

/* Bright enough for any light, and safe to sum. */
#define MAX_COLOR 1e9f

typedef struct
{
  DwScene    *scene;
  DwJob      *job;
  DwPass     *pass;
  DwSettings *settings; /* the pass's tag under the caller's settings */
  DwPassKeys  keys;
} Loading;

typedef gboolean (*Decoder) (Loading *loading, GError **error);

static gboolean
set_camera (DwScene *scene, const DwSettings *settings, GError **error)
{
  DwCameraKeys keys;

  if (!dw_params_fill (dw_camera_params, NULL, settings, NULL, &keys, error))
    return FALSE;

  if (keys.projection == DW_AUTO)
    keys.projection = isnan (keys.fov) && !isnan (keys.ortho_height)
                          ? DW_ORTHOGRAPHIC
                          : DW_PERSPECTIVE;

  if (keys.projection == DW_PERSPECTIVE && isnan (keys.fov))
    {
      keys.fov = DEFAULT_FOV;
      dw_scene_note (scene, _ ("The field of view is assumed to be %g°."),
                     keys.fov);
    }
  if (keys.projection == DW_ORTHOGRAPHIC && isnan (keys.ortho_height))
    {
      keys.ortho_height = scene->farthest > scene->nearest
                              ? scene->farthest - scene->nearest
                              : 1.0f;
      dw_scene_note (scene,
                     _ ("The view is assumed to be %g units high, as high as "
                        "the scene is deep."),
                     keys.ortho_height);
    }

  const double view_height = keys.projection == DW_PERSPECTIVE
                                 ? 2.0 * tan (DW_RADIANS (keys.fov) / 2.0)
                                 : keys.ortho_height;

  scene->camera =
      (DwCamera){ keys.projection, (float) (scene->height / view_height) };
  return TRUE;
}

static gboolean
load_depth (Loading *loading, GError **error)
{
  if (!dw_depth_decode (loading->scene, loading->pass, &loading->keys,
                        loading->job, error))
    return FALSE;

  dw_depth_measure_range (loading->scene, &loading->keys);
  return set_camera (loading->scene, loading->settings, error);
}

static gboolean
load_normal (Loading *loading, GError **error)
{
  return dw_normal_decode (loading->scene, loading->pass, &loading->keys,
                           loading->job, error);
}

static inline float
finite_light (float value)
{
  return isnan (value) ? 0.0f : dw_clamp (value, -MAX_COLOR, MAX_COLOR);
}

static void
clean_color_rows (int start, int end, gpointer data)
{
  DwScene *scene = data;

  for (size_t i = dw_scene_index (scene, 0, start);
       i < dw_scene_index (scene, 0, end); i++)
    {
      const DwColor color = scene->color[i];

      scene->color[i] =
          (DwColor){ finite_light (color.r), finite_light (color.g),
                     finite_light (color.b), dw_sat (color.a) };
    }
}

static gboolean
load_color (Loading *loading, GError **error)
{
  DwScene *scene = loading->scene;

  g_return_val_if_fail (loading->pass->channels == 4, FALSE);

  scene->color_storage = loading->pass->storage;
  scene->color = (DwColor *) g_steal_pointer (&loading->pass->pixels);
  return dw_parallel_for (loading->job, scene->height, DW_BAND_ROWS,
                          clean_color_rows, scene, error);
}

/* Any curve keeps equal colours equal, so the stored numbers serve. */
static void
hash_id_rows (int start, int end, gpointer data)
{
  const Loading *loading = data;
  const DwPass  *pass = loading->pass;

  for (size_t i = (size_t) start * pass->width; i < (size_t) end * pass->width;
       i++)
    {
      guint32 hash = 0;

      for (int c = 0; c < dw_pass_color_channels (pass) &&
                      !dw_pass_is_transparent (pass, i);
           c++)
        {
          const union
          {
            float   value;
            guint32 bits;
          } number = { dw_pass_pixel (pass, i)[c] };

          hash =
              (hash ^ (hash >> 15)) * 0x9e3779b1u +
              (isnan (number.value) || number.value == 0.0f ? 0 : number.bits);
        }
      loading->scene->id[i] = hash;
    }
}

static gboolean
load_id (Loading *loading, GError **error)
{
  DwScene *scene = loading->scene;

  scene->id = dw_alloc (dw_scene_size (scene), sizeof (guint32), error);
  return scene->id &&
         dw_parallel_for (loading->job, scene->height, DW_BAND_ROWS,
                          hash_id_rows, loading, error);
}

static gboolean
load_mist (Loading *loading, GError **error)
{
  DwScene  *scene = loading->scene;
  DwPass   *pass = loading->pass;
  const int known = loading->keys.transfer != DW_AUTO
                        ? loading->keys.transfer
                        : dw_transfer_prove (pass);

  scene->mist = dw_alloc (dw_scene_size (scene), sizeof (float), error);
  if (!scene->mist ||
      !dw_transfer_apply (pass,
                          known != DW_AUTO ? (DwTransfer) known
                                           : dw_transfer_presume (pass),
                          loading->job, error))
    return FALSE;

  for (size_t i = 0; i < dw_scene_size (scene); i++)
    scene->mist[i] = dw_pass_is_transparent (pass, i)
                         ? 1.0f
                         : dw_sat (*dw_pass_pixel (pass, i));
  return TRUE;
}

/* The second object's scene, which shares the size, the camera and the notes.
 */
static DwScene *
object_of (DwScene *scene)
{
  if (!scene->object)
    {
      DwScene *object = scene->object = dw_scene_new ();

      object->width = object->full_width = scene->width;
      object->height = object->full_height = scene->height;
      object->camera = scene->camera;
      g_ptr_array_unref (object->notes);
      object->notes = g_ptr_array_ref (scene->notes);
    }
  return scene->object;
}

static gboolean
load_object_depth (Loading *loading, GError **error)
{
  DwScene *object = object_of (loading->scene);

  if (!dw_depth_decode (object, loading->pass, &loading->keys, loading->job,
                        error))
    return FALSE;

  dw_depth_measure_range (object, &loading->keys);
  return TRUE;
}

static gboolean
load_object_normal (Loading *loading, GError **error)
{
  return dw_normal_decode (object_of (loading->scene), loading->pass,
                           &loading->keys, loading->job, error);
}

static gboolean
load_object_color (Loading *loading, GError **error)
{
  Loading inner = *loading;

  inner.scene = object_of (loading->scene);
  return load_color (&inner, error);
}

/* In order: normals need the depth and the camera. */
static const struct
{
  DwRole  role;
  Decoder decode;
} decoders[] = {
  { DW_ROLE_DEPTH, load_depth },
  { DW_ROLE_NORMAL, load_normal },
  { DW_ROLE_ID, load_id },
  { DW_ROLE_MIST, load_mist },
  { DW_ROLE_COLOR, load_color },
  { DW_ROLE_OBJECT_DEPTH, load_object_depth },
  { DW_ROLE_OBJECT_NORMAL, load_object_normal },
  { DW_ROLE_OBJECT_COLOR, load_object_color },
};

static gboolean
adopt_size (DwScene *scene, const DwPass *pass, GError **error)
{
  if (scene->passes == 0)
    {
      scene->width = scene->full_width = pass->width;
      scene->height = scene->full_height = pass->height;
    }
  if (pass->width == scene->width && pass->height == scene->height)
    return TRUE;

  g_set_error (error, DW_ERROR, DW_ERROR_PASS,
               _ ("“%s” is %d×%d pixels, but the depth pass is %d×%d. Render "
                  "all passes at one size."),
               pass->name, pass->width, pass->height, scene->width,
               scene->height);
  return FALSE;
}

static gboolean
decode_pass (DwScene *scene, DwRole role, DwPass *pass, Decoder decode,
             const DwSettings *overrides, DwJob *job, GError **error)
{
  g_autoptr (DwSettings) settings = dw_settings_copy (pass->tag);
  Loading                loading = {
                   .scene = scene, .job = job, .pass = pass, .settings = settings
  };

  dw_settings_merge (settings, overrides);
  if (!dw_params_fill (dw_role_params (role), dw_role_name (role), settings,
                       NULL, &loading.keys, error) ||
      !dw_pass_keys_check (&loading.keys, role, error))
    {
      g_prefix_error (error, "%s: ", pass->name);
      return FALSE;
    }

  if (!adopt_size (scene, pass, error) || !decode (&loading, error))
    return FALSE;

  scene->passes |= DW_ROLE_BIT (role);
  return TRUE;
}

DwScene *
dw_scene_load (DwNeeds needs, const DwSettings *settings, DwPassReader reader,
               gpointer reader_data, DwJob *job, GError **error)
{
  g_autoptr (DwScene) scene = dw_scene_new ();
  const DwRoles       wanted = needs.required | needs.optional;
  const int           n_decoders = G_N_ELEMENTS (decoders);

  g_return_val_if_fail (needs.required != 0, NULL);
  g_return_val_if_fail (!(wanted & DW_ROLE_BIT (DW_ROLE_NORMAL)) ||
                            (needs.required & DW_ROLE_BIT (DW_ROLE_DEPTH)),
                        NULL);

  for (int i = 0; i < n_decoders; i++)
    {
      const DwRole   role = decoders[i].role;
      const gboolean required = (needs.required & DW_ROLE_BIT (role)) != 0;

      const gboolean has_object_depth = scene->object && scene->object->depth;

      if (!(wanted & DW_ROLE_BIT (role)) ||
          (role == DW_ROLE_OBJECT_NORMAL && !has_object_depth))
        continue;

      GError            *read_error = NULL;
      g_autoptr (DwPass) pass =
          reader (role, required, reader_data, &read_error);

      if (!pass && !read_error && required)
        read_error =
            g_error_new (DW_ERROR, DW_ERROR_MISSING_PASS,
                         _ ("This effect needs a %s pass, and there is none."),
                         dw_role_name (role));
      if (read_error)
        {
          g_propagate_error (error, read_error);
          return NULL;
        }

      dw_job_aim (job, LOAD_PROGRESS * (i + 1) / n_decoders);
      if (pass && !decode_pass (scene, role, pass, decoders[i].decode, settings,
                                job, error))
        return NULL;
      if (!pass && role == DW_ROLE_NORMAL &&
          !dw_normal_derive (scene, job, error))
        return NULL;
      if (!pass && role == DW_ROLE_OBJECT_NORMAL &&
          !dw_normal_derive (scene->object, job, error))
        return NULL;
    }
  if (needs.smooth_depth && !dw_depth_smooth (scene, job, error))
    return NULL;
  return g_steal_pointer (&scene);
}
