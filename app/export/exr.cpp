#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <array>

#include "export/image_sinks.h"

namespace fragplay {

Bytes encode_exr(const Frame& frame, bool alpha) {
  const auto [width, height] = frame.layout.size;
  constexpr std::array kNames{"R", "G", "B", "A"};
  const auto names = std::span(kNames).first(alpha ? 4 : 3);
  Imf::Header header(width, height);
  // Zip saves a tenth or two of a rendered picture, and takes nine times as long.
  header.compression() = Imf::RLE_COMPRESSION;
  for (const char* name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));

  Imf::StdOSStream stream;
  {  // The file is whole once it is closed.
    Imf::OutputFile file(stream, header, 0);
    for (int y = 0; y < height; ++y) {
      char* const row = const_cast<char*>(reinterpret_cast<const char*>(frame.row_from_top(y)));
      Imf::FrameBuffer slices;
      for (std::size_t part = 0; part < names.size(); ++part) {
        slices.insert(names[part], Imf::Slice(Imf::FLOAT, row + part * sizeof(float), sizeof(Vec4), 0));
      }
      file.setFrameBuffer(slices);
      file.writePixels(1);
    }
  }
  const std::string bytes = stream.str();
  return {bytes.begin(), bytes.end()};
}

}  // namespace fragplay
