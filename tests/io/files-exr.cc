#include "io/files.h"

#include <vector>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfTiledOutputFile.h>
#include <half.h>

namespace
{

Imath::Box2i
window (const int area[4])
{
  return { { area[0], area[1] },
           { area[0] + area[2] - 1, area[1] + area[3] - 1 } };
}

} // namespace

void
dw_test_write_exr (const char *path, const DwTestExr *exr)
{
  g_auto (GStrv)          names = g_strsplit (exr->channels, " ", -1);
  const size_t            n = g_strv_length (names);
  const std::vector<half> halves (
      exr->samples, exr->samples + n * exr->data[2] * exr->data[3]);
  const Imf::PixelType type = exr->half ? Imf::HALF : Imf::FLOAT;
  const size_t         step = n * (exr->half ? sizeof (half) : sizeof (float));
  Imf::Header      header (window (exr->display[2] ? exr->display : exr->data),
                           window (exr->data));
  Imf::FrameBuffer frame;

  for (size_t i = 0; i < n; i++)
    {
      const void *first = exr->samples + i;

      header.channels ().insert (names[i], Imf::Channel (type));
      frame.insert (names[i],
                    Imf::Slice::Make (type, exr->half ? &halves[i] : first,
                                      window (exr->data), step,
                                      step * exr->data[2]));
    }

  if (exr->aces)
    Imf::addChromaticities (header, { { 0.7347f, 0.2653f },
                                      { 0.0f, 1.0f },
                                      { 0.0001f, -0.077f },
                                      { 0.32168f, 0.33767f } });
  if (exr->tiled)
    {
      header.setTileDescription ({ 16, 16 });

      Imf::TiledOutputFile file (path, header);

      file.setFrameBuffer (frame);
      file.writeTiles (0, file.numXTiles () - 1, 0, file.numYTiles () - 1);
      return;
    }

  Imf::OutputFile file (path, header);

  file.setFrameBuffer (frame);
  file.writePixels (exr->data[3]);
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
