/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "core/view/ocio.h"

#include <memory>
#include <string>

#include <OpenColorIO/OpenColorIO.h>
#include <glib/gi18n-lib.h>

extern "C"
{
#include "core/error.h"
}

namespace OCIO = OCIO_NAMESPACE;

struct DwOcio
{
  OCIO::ConstConfigRcPtr       config;
  std::string                  display;
  OCIO::ConstCPUProcessorRcPtr processor;
};

namespace
{

/* What configs call linear light with sRGB's primaries. */
constexpr const char *LINEAR_SRGB[] = {
  "lin_rec709_scene",
  "Linear Rec.709",
  "Linear Rec.709 (sRGB)",
  "lin_rec709",
  "lin_srgb",
  "Utility - Linear - sRGB",
  "scene-linear Rec.709-sRGB",
  "Linear",
};

/* No exception may reach C. */
template <typename Work>
bool
attempt (GError **error, Work work)
{
  try
    {
      work ();
      return true;
    }
  catch (const std::exception &exception)
    {
      g_autofree char *words = g_utf8_make_valid (exception.what (), -1);

      return dw_fail (
          error, DW_ERROR_FILE,
          _ ("It may be too new for OpenColorIO %s, which says: “%s”"),
          OCIO::GetVersion (), g_strstrip (g_strdelimit (words, "\n", ' ')));
    }
}

std::string
find_display (const OCIO::Config &config)
{
  for (int i = 0; i < config.getNumDisplays (); i++)
    if (g_regex_match_simple ("srgb", config.getDisplay (i), G_REGEX_CASELESS,
                              G_REGEX_MATCH_DEFAULT))
      return config.getDisplay (i);
  return config.getDefaultDisplay ();
}

/* Names the space that the view starts from, and adds the way there. */
const char *
enter (const OCIO::Config &config, OCIO::GroupTransform &way)
{
  for (const char *name : LINEAR_SRGB)
    if (config.getColorSpace (name))
      return name;
  if (!config.hasRole (OCIO::ROLE_INTERCHANGE_SCENE))
    return OCIO::ROLE_SCENE_LINEAR;

  const auto to_acescg = OCIO::BuiltinTransform::Create ();
  const auto to_aces = OCIO::BuiltinTransform::Create ();

  to_acescg->setStyle ("UTILITY - ACES-AP1_to_LINEAR-REC709_BFD");
  to_acescg->setDirection (OCIO::TRANSFORM_DIR_INVERSE);
  to_aces->setStyle ("ACEScg_to_ACES2065-1");
  way.appendTransform (to_acescg);
  way.appendTransform (to_aces);
  return OCIO::ROLE_INTERCHANGE_SCENE;
}

} // namespace

DwOcio *
dw_ocio_open (const char *path, GError **error)
{
  auto       ocio = std::make_unique<DwOcio> ();
  const auto open = [&] {
    OCIO::SetLoggingLevel (OCIO::LOGGING_LEVEL_NONE);
    ocio->config = OCIO::Config::CreateFromFile (path);
    ocio->display = find_display (*ocio->config);
  };

  return attempt (error, open) ? ocio.release () : nullptr;
}

void
dw_ocio_close (DwOcio *ocio)
{
  delete ocio;
}

GStrv
dw_ocio_list (const DwOcio *ocio, gboolean looks)
{
  const OCIO::Config &config = *ocio->config;
  const char         *display = ocio->display.c_str ();
  const int           count =
      looks ? config.getNumLooks () : config.getNumViews (display);
  GStrv names = g_new0 (char *, count + 1);

  for (int i = 0; i < count; i++)
    names[i] = g_utf8_make_valid (looks ? config.getLookNameByIndex (i)
                                        : config.getView (display, i),
                                  -1);
  return names;
}

/* The look leaves the colours in its own space, as it does in Blender. */
gboolean
dw_ocio_choose (DwOcio *ocio, const char *view, const char *look,
                GError **error)
{
  return attempt (error, [&] {
    const auto  way = OCIO::GroupTransform::Create ();
    const auto  shown = OCIO::DisplayViewTransform::Create ();
    const char *space = enter (*ocio->config, *way);

    if (look)
      {
        const auto graded = OCIO::LookTransform::Create ();

        graded->setSrc (space);
        graded->setLooks (look);
        space = ocio->config->getLook (look)->getProcessSpace ();
        graded->setDst (space);
        way->appendTransform (graded);
      }
    shown->setSrc (space);
    shown->setDisplay (ocio->display.c_str ());
    shown->setView (view);
    shown->setLooksBypass (look != nullptr);
    way->appendTransform (shown);
    ocio->processor =
        ocio->config->getProcessor (way)->getDefaultCPUProcessor ();
  });
}

void
dw_ocio_apply (const DwOcio *ocio, float *rgba, int count)
{
  OCIO::PackedImageDesc pixels (rgba, count, 1, 4);

  ocio->processor->apply (pixels);
}
