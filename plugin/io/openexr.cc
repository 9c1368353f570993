#include "io/openexr.h"

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <gegl.h>

extern "C"
{
#include "core/error.h"
}

struct DwExr
{
  std::unique_ptr<Imf::MultiPartInputFile> file;
  std::vector<DwExrChannel>                channels;
  DwExrInfo                                info{};
};

namespace
{

/* Enough for several threads to unpack a block each. */
constexpr gint64 ROWS_AT_ONCE = 256;

constexpr char TAG_ATTRIBUTE[] = "depthwright/tag";

constexpr double MISSING_VALUE = 1.0;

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
      g_set_error_literal (error, DW_ERROR, DW_ERROR_FILE, exception.what ());
      return false;
    }
}

void
follow_gegl_threads ()
{
  int threads = 1;

  g_object_get (gegl_config (), "threads", &threads, nullptr);
  Imf::setGlobalThreadCount (threads > 1 ? threads : 0);
}

gint64
width_of (const Imath::Box2i &box)
{
  return gint64{ box.max.x } - box.min.x + 1;
}

void
describe (DwExr &exr)
{
  const Imf::Header  &first = exr.file->header (0);
  const Imath::Box2i &display = first.displayWindow ();

  for (int part = 0; part < exr.file->parts (); part++)
    {
      const Imf::ChannelList &list = exr.file->header (part).channels ();

      for (auto entry = list.begin (); entry != list.end (); ++entry)
        exr.channels.push_back (
            { entry.name (), part, entry.channel ().type == Imf::HALF });
    }

  exr.info.width = width_of (display);
  exr.info.height = gint64{ display.max.y } - display.min.y + 1;
  exr.info.n_parts = exr.file->parts ();
  exr.info.n_channels = static_cast<int> (exr.channels.size ());
  exr.info.channels = exr.channels.data ();
  exr.info.has_chromaticities = Imf::hasChromaticities (first);

  if (const auto *tag =
          first.findTypedAttribute<Imf::StringAttribute> (TAG_ATTRIBUTE))
    exr.info.tag = tag->value ().c_str ();

  if (exr.info.has_chromaticities)
    {
      const Imf::Chromaticities &xy = Imf::chromaticities (first);
      float                     *out = exr.info.chromaticities;

      for (const Imath::V2f &point : { xy.red, xy.green, xy.blue, xy.white })
        {
          *out++ = point.x;
          *out++ = point.y;
        }
    }
}

Imf::FrameBuffer
interleave (const std::vector<const char *> &names, const float *pixels,
            const Imath::Box2i &window)
{
  Imf::FrameBuffer frame;
  const size_t     step = names.size () * sizeof (float);

  for (size_t i = 0; i < names.size (); i++)
    frame.insert (names[i], Imf::Slice::Make (Imf::FLOAT, pixels + i, window,
                                              step, step * width_of (window), 1,
                                              1, MISSING_VALUE));
  return frame;
}

/* The library reads whole rows of the data window, which may overhang. */
void
read_shown (Imf::InputPart &part, const std::vector<const char *> &names,
            float *pixels)
{
  const Imath::Box2i data = part.header ().dataWindow ();
  const Imath::Box2i display = part.header ().displayWindow ();
  const gint64       n = static_cast<gint64> (names.size ());
  const gint64       left = std::max (data.min.x, display.min.x);
  const gint64       right = std::min (data.max.x, display.max.x);
  const gint64       bottom = std::min (data.max.y, display.max.y);
  std::vector<float> rows (ROWS_AT_ONCE * width_of (data) * n);

  for (gint64 top = std::max (data.min.y, display.min.y);
       top <= bottom && left <= right; top += ROWS_AT_ONCE)
    {
      Imath::Box2i band = data;

      band.min.y = static_cast<int> (top);
      band.max.y = static_cast<int> (std::min (top + ROWS_AT_ONCE - 1, bottom));
      part.setFrameBuffer (interleave (names, rows.data (), band));
      part.readPixels (band.min.y, band.max.y);

      for (gint64 y = top; y <= band.max.y; y++)
        {
          const gint64 from = (y - top) * width_of (data) + left - data.min.x;
          const gint64 to =
              (y - display.min.y) * width_of (display) + left - display.min.x;

          std::copy_n (rows.data () + from * n, (right - left + 1) * n,
                       pixels + to * n);
        }
    }
}

void
write_rgba (Imf::OStream &stream, const float *rgba, int width, int height,
            const char *tag)
{
  const std::vector<const char *> names = { "R", "G", "B", "A" };
  Imf::Header                     header (width, height);

  header.compression () = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel () = 1;
  if (tag)
    header.insert (TAG_ATTRIBUTE, Imf::StringAttribute (tag));
  for (const char *name : names)
    header.channels ().insert (name, Imf::Channel (Imf::FLOAT));

  Imf::OutputFile file (stream, header);

  file.setFrameBuffer (interleave (names, rgba, header.dataWindow ()));
  file.writePixels (height);
}

} // namespace

DwExr *
dw_exr_open (const char *path, int max_side, GError **error)
{
  auto       exr = std::make_unique<DwExr> ();
  const auto open = [&] {
    follow_gegl_threads ();
    Imf::Header::setMaxImageSize (max_side, max_side);
    Imf::Header::setMaxTileSize (max_side, max_side);
    exr->file = std::make_unique<Imf::MultiPartInputFile> (path);
    describe (*exr);
  };

  return attempt (error, open) ? exr.release () : nullptr;
}

void
dw_exr_close (DwExr *exr)
{
  delete exr;
}

const DwExrInfo *
dw_exr_info (const DwExr *exr)
{
  return &exr->info;
}

gboolean
dw_exr_is_deep (const DwExr *exr, int part)
{
  const Imf::Header &header = exr->file->header (part);

  return header.hasType () && Imf::isDeepData (header.type ());
}

gboolean
dw_exr_read_channels (DwExr *exr, const DwExrChannel *const *channels,
                      int n_channels, float outside, float *pixels,
                      GError **error)
{
  const auto read = [&] {
    Imf::InputPart            part (*exr->file, channels[0]->part);
    std::vector<const char *> names (n_channels);

    for (int i = 0; i < n_channels; i++)
      names[i] = channels[i]->name;
    if (part.header ().dataWindow () != part.header ().displayWindow ())
      std::fill_n (pixels, exr->info.width * exr->info.height * n_channels,
                   outside);
    read_shown (part, names, pixels);
  };

  return attempt (error, read);
}

GBytes *
dw_exr_encode (const float *rgba, int width, int height, const char *tag,
               GError **error)
{
  GBytes    *bytes = nullptr;
  const auto encode = [&] {
    Imf::StdOSStream stream;

    follow_gegl_threads ();
    write_rgba (stream, rgba, width, height, tag);

    auto *file = new std::string (stream.str ());

    bytes = g_bytes_new_with_free_func (
        file->data (), file->size (),
        [] (gpointer held) { delete static_cast<std::string *> (held); }, file);
  };

  attempt (error, encode);
  return bytes;
}
