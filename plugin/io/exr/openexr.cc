/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/exr/openexr.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <ImfChannelList.h>
#include <ImfDoubleAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfIntAttribute.h>
#include <ImfMultiPartInputFile.h>
#include <ImfOutputFile.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <ImfVecAttribute.h>
#include <OpenEXRConfig.h>
#include <gegl.h>

#include "io/exr/openexr-deep.hh"

extern "C"
{
#include "core/error.h"
}

struct DwExr
{
  std::string                              path;
  std::unique_ptr<Imf::MultiPartInputFile> file;
  std::vector<DwExrChannel>                channels;
  DwExrInfo                                info{};
};

namespace
{

/* Enough for several threads to unpack a block each. */
constexpr gint64 ROWS_AT_ONCE = 256;

constexpr size_t MAX_VIEWS = 256;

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
  catch (const std::bad_alloc &)
    {
      return dw_fail (error, DW_ERROR_MEMORY, "%s", g_strerror (ENOMEM));
    }
  catch (const std::exception &exception)
    {
      return dw_fail (error, DW_ERROR_FILE, "%s", exception.what ());
    }
}

/* The library's settings are global, and files are read side by side. */
void
configure (int max_side = 0)
{
  static std::mutex                 mutex;
  static int                        side_in_force;
  const std::lock_guard<std::mutex> lock (mutex);
  int                               threads = 1;

  g_object_get (gegl_config (), "threads", &threads, nullptr);
  threads = threads > 1 ? threads : 0;
  if (threads != Imf::globalThreadCount ())
    Imf::setGlobalThreadCount (threads);

  if (max_side > 0 && max_side != side_in_force)
    {
      side_in_force = max_side;
      Imf::Header::setMaxImageSize (max_side, max_side);
      Imf::Header::setMaxTileSize (max_side, max_side);
    }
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
      const Imath::Box2i     &data = exr.file->header (part).dataWindow ();

      if (width_of (data) * (data.size ().y + 1) >
          exr.info.data_width * exr.info.data_height)
        {
          exr.info.data_width = width_of (data);
          exr.info.data_height = data.size ().y + 1;
        }

      for (auto entry = list.begin (); entry != list.end (); ++entry)
        exr.channels.push_back (
            { entry.name (), part, entry.channel ().type == Imf::HALF });
    }

  exr.info.width = width_of (display);
  exr.info.height = gint64{ display.max.y } - display.min.y + 1;
  exr.info.n_channels = static_cast<int> (exr.channels.size ());
  exr.info.channels = exr.channels.data ();
  exr.info.has_chromaticities = Imf::hasChromaticities (first);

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

void
fill_outside (const Imf::Header &header, gint64 n, float value, float *pixels)
{
  const Imath::Box2i &data = header.dataWindow ();
  const Imath::Box2i &display = header.displayWindow ();
  const gint64        width = width_of (display);
  const gint64 start = CLAMP (gint64{ data.min.x } - display.min.x, 0, width);
  const gint64 end = CLAMP (gint64{ data.max.x } + 1 - display.min.x, 0, width);

  for (int y = display.min.y; y <= display.max.y; y++, pixels += width * n)
    {
      const bool has_data = y >= data.min.y && y <= data.max.y;

      std::fill_n (pixels, (has_data ? start : end) * n, value);
      std::fill_n (pixels + end * n, (width - end) * n, value);
    }
}

/* The library reads whole rows of the data window, which may overhang.
 * `read_band` is given bands of `band_height` rows, counted from its top. */
template <typename Read>
void
read_shown (const Imf::Header &header, const DwExrRequest &request,
            gint64 band_height, float *pixels, Read read_band)
{
  const Imath::Box2i &data = header.dataWindow ();
  const Imath::Box2i &display = header.displayWindow ();
  const gint64        n = request.count;
  const gint64        left = std::max (data.min.x, display.min.x);
  const gint64        right = std::min (data.max.x, display.max.x);
  std::vector<float>  rows (band_height * width_of (data) * n);

  for (gint64 top = data.min.y; top <= data.max.y && left <= right;
       top += band_height)
    {
      Imath::Box2i band = data;

      band.min.y = static_cast<int> (top);
      band.max.y = static_cast<int> (
          std::min (top + band_height - 1, gint64{ data.max.y }));
      if (band.intersects (display))
        read_band (band, rows.data ());

      for (gint64 y = std::max (band.min.y, display.min.y);
           y <= std::min (band.max.y, display.max.y); y++)
        {
          const gint64 from = (y - top) * width_of (data) + left - data.min.x;
          const gint64 to =
              (y - display.min.y) * width_of (display) + left - display.min.x;

          std::copy_n (rows.data () + from * n, (right - left + 1) * n,
                       pixels + to * n);
        }
    }

  /* Last, so that a damaged file is refused before this much is written. */
  fill_outside (header, n, request.is_color ? 0.0f : NAN, pixels);
}

void
read_flat (DwExr &exr, const DwExrRequest &request, float *pixels)
{
  Imf::InputPart                  part (*exr.file, request.part);
  const std::vector<const char *> names (request.names,
                                         request.names + request.count);
  const Imath::Box2i             &data = part.header ().dataWindow ();

  if (data == part.header ().displayWindow ())
    {
      part.setFrameBuffer (interleave (names, pixels, data));
      part.readPixels (data.min.y, data.max.y);
      return;
    }

  read_shown (part.header (), request, ROWS_AT_ONCE, pixels,
              [&] (const Imath::Box2i &band, float *rows) {
                part.setFrameBuffer (interleave (names, rows, band));
                part.readPixels (band.min.y, band.max.y);
              });
}

void
read_deep (DwExr &exr, const DwExrRequest &request, float *pixels)
{
  const Imf::Header &header = exr.file->header (request.part);

  read_shown (header, request, dw_deep_band_height (header), pixels,
              [&] (const Imath::Box2i &band, float *rows) {
                dw_deep_flatten (*exr.file, request, band, rows);
              });
}

void
read_chroma (DwExr &exr, const DwExrRequest &request, float *pixels)
{
  Imf::RgbaInputFile     file (exr.path.c_str ());
  std::vector<Imf::Rgba> row (width_of (file.dataWindow ()));

  file.setFrameBuffer (row.data () - file.dataWindow ().min.x, 1, 0);
  read_shown (
      file.header (), request, 1, pixels,
      [&] (const Imath::Box2i &band, float *out) {
        file.readPixels (band.min.y);
        for (const Imf::Rgba &pixel : row)
          for (const half value : { pixel.r, pixel.g, pixel.b, pixel.a })
            *out++ = value;
      });
}

template <typename Attribute>
bool
get_number (const Imf::Header &header, const char *name, double *number)
{
  const auto *found = header.findTypedAttribute<Attribute> (name);

  if (found)
    *number = found->value ();
  return found != nullptr;
}

template <typename Attribute>
bool
get_pair (const Imf::Header &header, const char *name, double *numbers)
{
  const auto *found = header.findTypedAttribute<Attribute> (name);

  for (int i = 0; found && i < 2; i++)
    numbers[i] = found->value ()[i];
  return found != nullptr;
}

template <typename Attribute>
bool
get_matrix (const Imf::Header &header, const char *name, double *numbers)
{
  const auto *found = header.findTypedAttribute<Attribute> (name);

  for (int i = 0; found && i < 16; i++)
    numbers[i] = found->value ()[i / 4][i % 4];
  return found != nullptr;
}

class FileStream : public Imf::OStream
{
public:
  explicit FileStream (FILE *file) : Imf::OStream (""), m_file (file) {}

  void
  write (const char bytes[], int size) override
  {
    (void) fwrite (bytes, 1, size, m_file);
  }

  uint64_t
  tellp () override
  {
    return ftello (m_file);
  }

  void
  seekp (uint64_t position) override
  {
    (void) fseeko (m_file, static_cast<off_t> (position), SEEK_SET);
  }

private:
  FILE *m_file;
};

void
write_rgba (Imf::OStream &stream, const float *rgba, int width, int height,
            float pixel_aspect, float dpi, const char *tag)
{
  const std::vector<const char *> names = { "R", "G", "B", "A" };
  Imf::Header                     header (width, height, pixel_aspect);

  header.compression () = Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel () = 1;
  if (dpi > 0.0f)
    Imf::addXDensity (header, dpi / pixel_aspect);
  if (tag)
    header.insert (DW_EXR_TAG_ATTRIBUTE, Imf::StringAttribute (tag));
  for (const char *name : names)
    header.channels ().insert (name, Imf::Channel (Imf::FLOAT));

  Imf::OutputFile file (stream, header);

  file.setFrameBuffer (interleave (names, rgba, header.dataWindow ()));
  file.writePixels (height);
}

} // namespace

gboolean
dw_exr_start (GError **error)
{
  return attempt (error, [] { configure (); });
}

const char *
dw_exr_library_version (void)
{
  return OPENEXR_VERSION_STRING;
}

gboolean
dw_exr_has_compression (int code)
{
  return code < Imf::NUM_COMPRESSION_METHODS;
}

DwExr *
dw_exr_open (const char *path, int max_side, GError **error)
{
  auto       exr = std::make_unique<DwExr> ();
  const auto open = [&] {
    configure (max_side);
    exr->path = path;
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
dw_exr_shows_data (const DwExr *exr, int part)
{
  const Imf::Header &header = exr->file->header (part);

  return header.dataWindow ().intersects (header.displayWindow ());
}

GStrv
dw_exr_attribute_names (const DwExr *exr, int part)
{
  const Imf::Header       &header = exr->file->header (part);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (auto entry = header.begin (); entry != header.end (); ++entry)
    g_strv_builder_add (names, entry.name ());
  return g_strv_builder_end (names);
}

const char *
dw_exr_text (const DwExr *exr, int part, const char *name)
{
  const auto *found =
      exr->file->header (part).findTypedAttribute<Imf::StringAttribute> (name);

  return found ? found->value ().c_str () : nullptr;
}

gboolean
dw_exr_numbers (const DwExr *exr, int part, const char *name, double *numbers,
                int count)
{
  const Imf::Header &header = exr->file->header (part);

  if (count == 2)
    return get_pair<Imf::V2fAttribute> (header, name, numbers) ||
           get_pair<Imf::V2dAttribute> (header, name, numbers);
  if (count == 16)
    return get_matrix<Imf::M44fAttribute> (header, name, numbers) ||
           get_matrix<Imf::M44dAttribute> (header, name, numbers);

  const char *text = dw_exr_text (exr, part, name);

  if (text)
    *numbers = g_ascii_strtod (text, nullptr);
  return text || get_number<Imf::FloatAttribute> (header, name, numbers) ||
         get_number<Imf::DoubleAttribute> (header, name, numbers) ||
         get_number<Imf::IntAttribute> (header, name, numbers);
}

GStrv
dw_exr_views (const DwExr *exr)
{
  const Imf::Header &header = exr->file->header (0);
  const size_t       count =
      Imf::hasMultiView (header) ? Imf::multiView (header).size () : 0;
  GStrv views = g_new0 (char *, MIN (count, MAX_VIEWS) + 1);

  for (size_t i = 0; i < MIN (count, MAX_VIEWS); i++)
    views[i] = g_strdup (Imf::multiView (header)[i].c_str ());
  return views;
}

gboolean
dw_exr_read_channels (DwExr *exr, const DwExrRequest *request, float *pixels,
                      GError **error)
{
  return attempt (error, [&] {
    if (dw_exr_is_deep (exr, request->part))
      read_deep (*exr, *request, pixels);
    else if (request->is_chroma)
      read_chroma (*exr, *request, pixels);
    else
      read_flat (*exr, *request, pixels);
  });
}

gboolean
dw_exr_read_together (DwExr *exr, const DwExrRequest *requests,
                      float *const *pixels, int count, GError **error)
{
  return attempt (error, [&] {
    Imf::InputPart      part (*exr->file, requests->part);
    const Imath::Box2i &data = part.header ().dataWindow ();
    Imf::FrameBuffer    frame;

    for (int i = 0; i < count; i++)
      {
        const std::string         absent = DW_EXR_ABSENT + std::to_string (i);
        std::vector<const char *> names (requests[i].names,
                                         requests[i].names + requests[i].count);

        if (g_str_equal (names.back (), DW_EXR_ABSENT))
          names.back () = absent.c_str ();

        const Imf::FrameBuffer own = interleave (names, pixels[i], data);

        for (auto slice = own.begin (); slice != own.end (); ++slice)
          frame.insert (slice.name (), slice.slice ());
      }
    part.setFrameBuffer (frame);
    part.readPixels (data.min.y, data.max.y);
  });
}

gboolean
dw_exr_is_plain (const DwExr *exr, int part)
{
  const Imf::Header &header = exr->file->header (part);

  return !dw_exr_is_deep (exr, part) &&
         header.dataWindow () == header.displayWindow ();
}

gboolean
dw_exr_write (const float *rgba, int width, int height, float pixel_aspect,
              float dpi, const char *tag, FILE *file, GError **error)
{
  return attempt (error, [&] {
    FileStream stream (file);

    configure ();
    write_rgba (stream, rgba, width, height, pixel_aspect, dpi, tag);
  });
}
