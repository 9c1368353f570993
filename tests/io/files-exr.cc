/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "io/files.h"

#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfDeepFrameBuffer.h>
#include <ImfDeepScanLineOutputPart.h>
#include <ImfDeepTiledOutputPart.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfTiledOutputPart.h>
#include <half.h>

namespace
{

Imath::Box2i
window (const int area[4])
{
  return { { area[0], area[1] },
           { area[0] + area[2] - 1, area[1] + area[3] - 1 } };
}

void
add_attribute (Imf::Header &header, const char *pair)
{
  g_auto (GStrv) sides = g_strsplit (pair, "=", 2);
  g_auto (GStrv) items = g_strsplit (sides[1], ",", -1);
  const guint    count = g_strv_length (items);
  Imath::M44f    matrix;

  for (guint i = 0; i < count; i++)
    matrix[i / 4][i % 4] =
        static_cast<float> (g_ascii_strtod (items[i], nullptr));

  if (g_str_equal (sides[0], "multiView"))
    Imf::addMultiView (header, Imf::StringVector (items, items + count));
  else if (count == 2)
    header.insert (sides[0],
                   Imf::V2fAttribute ({ matrix[0][0], matrix[0][1] }));
  else if (count == 16)
    header.insert (sides[0], Imf::M44fAttribute (matrix));
  else if (g_ascii_isdigit (*sides[1]))
    header.insert (sides[0], Imf::FloatAttribute (matrix[0][0]));
  else
    header.insert (sides[0], Imf::StringAttribute (sides[1]));
}

Imf::Header
make_header (const DwTestExr &exr)
{
  g_auto (GStrv) names = g_strsplit (exr.channels, " ", -1);
  g_auto (GStrv) pairs =
      g_strsplit (exr.attributes ? exr.attributes : "", " ", -1);
  Imf::Header header (window (exr.display[2] ? exr.display : exr.data),
                      window (exr.data));

  for (char **name = names; *name; name++)
    header.channels ().insert (
        *name, Imf::Channel (exr.half ? Imf::HALF : Imf::FLOAT));
  for (char **pair = pairs; *pair && **pair; pair++)
    add_attribute (header, *pair);

  header.compression () = static_cast<Imf::Compression> (exr.compression);
  if (exr.counts)
    header.setType (exr.tiled ? Imf::DEEPTILE : Imf::DEEPSCANLINE);
  else
    header.setType (exr.tiled ? Imf::TILEDIMAGE : Imf::SCANLINEIMAGE);
  if (exr.tiled)
    header.setTileDescription ({ 16, 16 });
  if (exr.part)
    header.setName (exr.part);
  if (exr.view)
    header.setView (exr.view);
  if (exr.aces)
    Imf::addChromaticities (header, { { 0.7347f, 0.2653f },
                                      { 0.0f, 1.0f },
                                      { 0.0001f, -0.077f },
                                      { 0.32168f, 0.33767f } });
  return header;
}

template <typename Scanlines, typename Tiles, typename Frame>
void
write_part (Imf::MultiPartOutputFile &file, int index, const DwTestExr &exr,
            const Frame &frame)
{
  if (exr.tiled)
    {
      Tiles part (file, index);

      part.setFrameBuffer (frame);
      part.writeTiles (0, part.numXTiles () - 1, 0, part.numYTiles () - 1);
      return;
    }

  Scanlines part (file, index);

  part.setFrameBuffer (frame);
  part.writePixels (exr.data[3]);
}

void
write_flat (Imf::MultiPartOutputFile &file, int index, const DwTestExr &exr)
{
  g_auto (GStrv)          names = g_strsplit (exr.channels, " ", -1);
  const size_t            n = g_strv_length (names);
  const std::vector<half> halves (exr.samples,
                                  exr.samples + n * exr.data[2] * exr.data[3]);
  const size_t     step = n * (exr.half ? sizeof (half) : sizeof (float));
  Imf::FrameBuffer frame;

  for (size_t i = 0; i < n; i++)
    {
      const void *first = exr.samples + i;

      frame.insert (names[i], Imf::Slice::Make (
                                  exr.half ? Imf::HALF : Imf::FLOAT,
                                  exr.half ? &halves[i] : first,
                                  window (exr.data), step, step * exr.data[2]));
    }
  write_part<Imf::OutputPart, Imf::TiledOutputPart> (file, index, exr, frame);
}

void
write_deep (Imf::MultiPartOutputFile &file, int index, const DwTestExr &exr)
{
  g_auto (GStrv)             names = g_strsplit (exr.channels, " ", -1);
  const size_t               n = g_strv_length (names);
  const size_t               step = n * sizeof (float *);
  std::vector<const float *> starts;
  const float               *next = exr.samples;
  Imf::DeepFrameBuffer       frame;

  for (int pixel = 0; pixel < exr.data[2] * exr.data[3]; pixel++)
    {
      for (size_t i = 0; i < n; i++)
        starts.push_back (next + i);
      next += exr.counts[pixel] * n;
    }

  frame.insertSampleCountSlice (
      Imf::Slice::Make (Imf::UINT, exr.counts, window (exr.data)));
  for (size_t i = 0; i < n; i++)
    {
      const Imf::Slice flat = Imf::Slice::Make (
          Imf::FLOAT, &starts[i], window (exr.data), step, step * exr.data[2]);

      frame.insert (names[i],
                    Imf::DeepSlice (Imf::FLOAT, flat.base, step, flat.yStride,
                                    n * sizeof (float)));
    }
  write_part<Imf::DeepScanLineOutputPart, Imf::DeepTiledOutputPart> (
      file, index, exr, frame);
}

} // namespace

void
dw_test_write_exr_parts (const char *path, const DwTestExr *parts, int count)
{
  std::vector<Imf::Header> headers (count);

  for (int i = 0; i < count; i++)
    headers[i] = make_header (parts[i]);

  Imf::MultiPartOutputFile file (path, headers.data (), count);

  for (int i = 0; i < count; i++)
    (parts[i].counts ? write_deep : write_flat) (file, i, parts[i]);
}

void
dw_test_write_exr (const char *path, const DwTestExr *exr)
{
  dw_test_write_exr_parts (path, exr, 1);
}

void
dw_test_write_chroma_exr (const char *path, float r, float g, float b)
{
  const std::vector<Imf::Rgba> pixels (4, Imf::Rgba (r, g, b));
  Imf::RgbaOutputFile          file (path, 2, 2, Imf::WRITE_YC);

  file.setFrameBuffer (pixels.data (), 1, 2);
  file.writePixels (2);
}

float *
dw_test_read_exr (const char *path, const char *channel)
{
  Imf::InputFile     file (path);
  const Imath::Box2i data = file.header ().dataWindow ();
  const gsize        count = gsize (data.max.x + 1) * (data.max.y + 1);
  float             *samples = g_new (float, count);
  Imf::FrameBuffer   frame;

  g_assert_cmpint (file.header ().channels ()[channel].type, ==, Imf::FLOAT);
  frame.insert (channel, Imf::Slice::Make (Imf::FLOAT, samples, data));
  file.setFrameBuffer (frame);
  file.readPixels (data.min.y, data.max.y);
  return samples;
}
