/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/output.h"

#include <glib/gi18n-lib.h>

#include "core/error.h"
#include "core/settings/tag.h"
#include "io/write/codes.h"
#include "io/write/exif.h"
#include "io/write/jpeg.h"
#include "io/write/write.h"
#include "stack/blank.h"
#include "stack/depth-pass.h"

/* Of a picture's pixels: more than the smooth edges of its lines would be. */
#define MUCH_GREY 0.02

struct DwPending
{
  const DwOptions   *options;
  const DwInherited *inherited;
  DwBatch           *batch;

  /* The picture that was rendered last; the earlier ones are in the batch. */
  DwFilePicture picture;
  char         *path, *tag;
  DwTarget     *target;
  GBytes       *exif;
  DwScene      *glowing; /* the owner of the picture's glow, or NULL */

  float     *depth;   /* for --depth-out, or NULL */
  DwDrawing *drawing; /* instead of the picture, or NULL */
};

gboolean
dw_output_keep_strokes (DwChain *chain, GPtrArray *notes, GError **error)
{
  DwStep *kept = NULL;

  for (DwStep *step = chain->steps; step < chain->steps + chain->n_steps;
       step++)
    if (step->effect->draw && kept && step != dw_chain_twin (chain, kept))
      return dw_fail (error, DW_ERROR_SETTING,
                      _ ("Both “%s” and “%s” draw strokes. Write each to an "
                         "SVG file of its own."),
                      kept->name, step->name);
    else if (step->effect->draw && !kept)
      kept = step;

  if (!kept)
    return dw_fail (error, DW_ERROR_SETTING,
                    _ ("An SVG file holds strokes, which only “outline” draws. "
                       "Write other effects to a .png, .tif or .exr file."));
  if (chain->n_steps > (dw_chain_twin (chain, kept) ? 2 : 1))
    dw_notes_add (notes,
                  _ ("An SVG file holds strokes, so every step but “%s” is "
                     "left out."),
                  kept->name);

  dw_chain_keep_step (chain, kept);
  for (int i = 0; i < chain->n_steps; i++)
    dw_settings_set (chain->steps[i].settings, "output", "paths");
  return TRUE;
}

gboolean
dw_output_check_product (const DwOptions *options, const DwRender *render,
                         GError **error)
{
  const DwProduct *product = &render->product;
  const gboolean   is_jpeg = dw_output_is_jpeg (options->output);
  const char      *problem = NULL;

  if (product->n_pictures > 1 && !dw_output_is_numbered (options->output))
    problem =
        options->frames
            ? _ ("These settings make several pictures of each frame. Put a "
                 "second "
                 "#### in OUT for their numbers, as in -o slice.####.####.png.")
            : _ ("These settings make several pictures. Put #### in OUT for "
                 "their "
                 "numbers, as in -o frame-####.png.");
  else if (product->kind == DW_PRODUCT_PASS && is_jpeg)
    problem = _ ("This result is a pass, whose numbers a JPEG would spoil. "
                 "Write it to a .png, .tif or .exr file.");
  else if (is_jpeg &&
           MAX (render->scene->width, render->scene->height) > DW_JPEG_MAX_SIDE)
    problem = _ ("A JPEG has at most 65500 pixels a side. Write a .png or .tif "
                 "file, or lower --scale.");
  else if (product->needs_float && !dw_output_is_exr (options->output))
    problem = _ ("This result has numbers beyond 0 to 1, which a PNG or TIFF "
                 "file cannot hold. "
                 "Write it to an .exr file.");
  else if (product->kind == DW_PRODUCT_PASS && options->bits == 1)
    problem = _ ("This result is a pass, whose numbers 1 bit cannot hold. "
                 "Leave out --bits=1.");
  else if (!dw_product_is_data (product) && !render->scene->color &&
           !options->layer_only && !dw_output_is_svg (options->output))
    problem = _ ("There is no picture to lay the effect over. Give one with "
                 "--color FILE, or add --layer-only.");
  return !problem || dw_fail (error, DW_ERROR_SETTING, "%s", problem);
}

/* A file has no image to hold the camera, so its tag does. */
static char *
make_tag (const DwPending *pending, const DwSettings *request, GError **error)
{
  g_autoptr (DwSettings) tag = dw_settings_copy (pending->inherited->camera);

  return request && dw_tag_apply (request, tag, tag, error)
             ? dw_tag_to_string (tag)
             : NULL;
}

static int
choose_bits (const DwOptions *options, const DwScene *scene,
             const DwProduct *product)
{
  const gboolean follows_8_bit_color = product->kind != DW_PRODUCT_PASS &&
                                       scene->color &&
                                       scene->color_storage == DW_STORAGE_U8;

  if (options->bits != DW_AUTO)
    return options->bits;
  return follows_8_bit_color || dw_output_is_jpeg (options->output) ? 8 : 16;
}

/* A PNG is plain sRGB unless it is asked to be a photo. */
static void
inherit_photo (DwPending *pending, GPtrArray *notes)
{
  const DwOptions   *options = pending->options;
  const DwInherited *inherited = pending->inherited;
  DwFilePicture     *picture = &pending->picture;

  if (picture->is_data || picture->bits == 1 ||
      picture->format == DW_FORMAT_EXR ||
      (picture->format == DW_FORMAT_PNG && options->profile != DW_PROFILE_KEEP))
    return;

  if (inherited->profile && options->profile != DW_PROFILE_SRGB)
    picture->target = pending->target =
        dw_target_new (inherited->profile, picture->bits, notes);
  if (inherited->exif && !options->no_exif)
    picture->exif = pending->exif =
        dw_exif_renew (inherited->exif, picture,
                       inherited->profile && !picture->target, notes);
}

static void
note_losses (const DwFilePicture *picture, GPtrArray *notes)
{
  if (picture->format == DW_FORMAT_JPEG && !dw_picture_is_opaque (picture))
    dw_notes_add (notes,
                  _ ("A JPEG has no transparency, so the picture is laid on "
                     "white. A .png or .tif file keeps it."));
  if (picture->bits == 1 && !picture->is_data &&
      dw_picture_grey_share (picture) > MUCH_GREY)
    dw_notes_add (notes,
                  _ ("The picture has greys or colours, which --bits=1 cuts to "
                     "black or white. For ink and screentone, use outline and "
                     "tone with bilevel=yes, or the look manga."));
}

static gboolean
render_pictures (DwPending *pending, const DwChainRun *run,
                 const DwRender *render, GPtrArray *notes, GError **error)
{
  const DwOptions *options = pending->options;
  const DwProduct *product = &render->product;
  DwScene         *scene = render->scene;
  const gboolean   lies_over = !dw_product_is_data (product) &&
                             !options->layer_only &&
                             (product->blend != DW_BLEND_REPLACE ||
                              product->kind != DW_PRODUCT_SLICES);
  DwScene       *origin = dw_chain_run_origin (run);
  DwFilePicture *picture = &pending->picture;

  if (product->kind == DW_PRODUCT_PASS)
    {
      g_autoptr (DwSettings) request =
          dw_settings_parse (product->tag_request, error);

      pending->tag = make_tag (pending, request, error);
      if (!pending->tag)
        return FALSE;
    }

  *picture =
      (DwFilePicture){ dw_output_format (options->output),
                       choose_bits (options, scene, product),
                       scene->width,
                       scene->height,
                       .is_data = dw_product_is_data (product),
                       .tag = pending->tag,
                       .pixel_aspect = pending->inherited->pixel_aspect,
                       .dpi = pending->inherited->dpi,
                       .quality = options->quality ? options->quality
                                                   : DW_JPEG_USUAL_QUALITY };
  inherit_photo (pending, notes);
  if (lies_over && origin && product->blend != DW_BLEND_REPLACE &&
      pending->inherited->premultiplied && picture->format == DW_FORMAT_EXR)
    {
      pending->glowing = dw_scene_ref (origin);
      picture->glow = origin->color;
    }

  for (int i = 0; i < product->n_pictures; i++)
    {
      if (i > 0 &&
          !dw_batch_write (pending->batch, pending->path, picture, error))
        return FALSE;

      g_clear_pointer (&picture->pixels, g_free);
      g_free (pending->path);
      pending->path = dw_output_picture_path (options, i);
      if (dw_output_check_path (options, pending->path, error))
        picture->pixels = dw_chain_run_render (
            run, render, i, lies_over,
            i == 0 && options->depth_output ? &pending->depth : NULL, error);
      if (!picture->pixels)
        return FALSE;
    }
  note_losses (picture, notes);
  return TRUE;
}

static gboolean
render_drawing (DwPending *pending, const DwRender *render, GPtrArray *notes,
                GError **error)
{
  const DwOptions *options = pending->options;

  pending->path = dw_output_picture_path (options, 0);
  if (dw_output_check_path (options, pending->path, error))
    pending->drawing = dw_render_drawing (render, NULL, error);
  if (!pending->drawing)
    return FALSE;

  const float share =
      options->chain->strength * options->chain->steps[0].opacity;

  pending->drawing->dpi = pending->inherited->dpi;
  pending->drawing->opacity *= share;
  pending->drawing->paper.a *= share;
  if (pending->drawing->strokes->len == 0)
    dw_blank_explain (render, FALSE, notes);
  return TRUE;
}

DwPending *
dw_output_render (const DwOptions *options, const DwChainRun *run,
                  const DwRender *render, const DwInherited *inherited,
                  GPtrArray *notes, GError **error)
{
  g_autoptr (DwPending) pending = g_new (DwPending, 1);

  *pending = (DwPending){ options, inherited, dw_batch_new () };
  if (dw_output_check_product (options, render, error) &&
      (dw_output_is_svg (options->output)
           ? render_drawing (pending, render, notes, error)
           : render_pictures (pending, run, render, notes, error)) &&
      (!options->depth_output ||
       dw_output_check_path (options, options->depth_output, error)))
    return g_steal_pointer (&pending);
  return NULL;
}

DwPending *
dw_output_estimate (const DwOptions *options, DwPass *depth,
                    const DwInherited *inherited)
{
  DwPending *pending = g_new (DwPending, 1);

  *pending = (DwPending){ options,
                          inherited,
                          dw_batch_new (),
                          { .width = depth->width,
                            .height = depth->height,
                            .pixel_aspect = inherited->pixel_aspect,
                            .dpi = inherited->dpi },
                          .depth = g_steal_pointer (&depth->pixels) };
  return pending;
}

/* It takes the place of the picture, which is written by now. */
static gboolean
write_depth (DwPending *pending, const char *path, GError **error)
{
  const gboolean         is_integer = !dw_output_is_exr (path);
  DwFilePicture         *picture = &pending->picture;
  g_autoptr (DwSettings) request = dw_settings_new ();

  g_free (picture->pixels);
  *picture = (DwFilePicture){
    dw_output_format (path), 16,
    picture->width,          picture->height,
    .is_data = TRUE,         .pixel_aspect = picture->pixel_aspect,
    .dpi = picture->dpi
  };
  picture->pixels = dw_depth_pass_encode (
      pending->depth, (size_t) picture->width * picture->height, is_integer,
      request, error);
  if (pending->options->estimator)
    dw_settings_set (request, "estimated", "yes");

  g_free (pending->tag);
  picture->tag = pending->tag =
      picture->pixels ? make_tag (pending, request, error) : NULL;
  return picture->tag && dw_batch_write (pending->batch, path, picture, error);
}

gboolean
dw_pending_write (DwPending *pending, GError **error)
{
  if (pending->drawing)
    return dw_svg_write (pending->drawing, pending->path, error);
  if (!pending->picture.pixels)
    return write_depth (pending, pending->options->output, error) &&
           dw_batch_commit (pending->batch, error);
  return dw_batch_write (pending->batch, pending->path, &pending->picture,
                         error) &&
         (!pending->depth ||
          write_depth (pending, pending->options->depth_output, error)) &&
         dw_batch_commit (pending->batch, error);
}

void
dw_pending_free (DwPending *pending)
{
  dw_batch_free (pending->batch);
  g_clear_pointer (&pending->glowing, dw_scene_unref);
  g_clear_pointer (&pending->target, dw_target_free);
  g_bytes_unref (pending->exif);
  g_free (pending->picture.pixels);
  g_free (pending->path);
  g_free (pending->tag);
  g_free (pending->depth);
  dw_drawing_free (pending->drawing);
  g_free (pending);
}
