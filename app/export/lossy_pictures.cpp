#include <fmt/format.h>
#include <turbojpeg.h>

#include <new>

#include "backend/supervise.h"
#include "base/child_process.h"
#include "base/limits.h"
#include "export/image_sinks.h"

namespace fragplay {

Bytes encode_jpeg(const Frame& frame, int quality) {
  const auto [width, height] = frame.layout.size;
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  unsigned long length = tjBufSize(width, height, TJSAMP_444);
  Bytes jpeg(length);
  std::uint8_t* start = jpeg.data();
  if (tjCompress2(encoder.get(), frame.rows.bottom, width, static_cast<int>(frame.rows.pitch), height, TJPF_RGBX,
                  &start, &length, TJSAMP_444, std::max(quality, 1), TJFLAG_BOTTOMUP | TJFLAG_NOREALLOC) != 0) {
    throw std::bad_alloc();
  }
  jpeg.resize(length);
  return jpeg;
}

Bytes encode_webp(const Frame& frame, const Encoding& encoding) {
  const int quality = encoding.quality.value_or(kUsualPictureQuality);
  // As BGRA, so that the conversion to YUV is libwebp's own.
  ChildProcess::Arguments command{"ffmpeg",    "-nostdin",
                                  "-loglevel", "error",
                                  "-f",        "png_pipe",
                                  "-i",        MemoryFile::kPath,
                                  "-c:v",      "libwebp",
                                  "-pix_fmt",  "bgra",
                                  "-lossless", quality == 100 ? "1" : "0",
                                  "-quality",  std::to_string(quality == 100 ? 75 : quality)};
  command.insert(command.end(), encoding.ffmpeg_options.begin(), encoding.ffmpeg_options.end());
  command.insert(command.end(), {"-f", "image2pipe", "pipe:1"});
  const MemoryFile png(encoding.alpha ? encode_png_with_alpha(frame) : encode_png(frame));
  ChildProcess ffmpeg(command, png, [](double) { check_not_interrupted(); });
  Bytes webp;
  const bool is_whole = ffmpeg.read_rest(webp, limits::kFileBytes);
  const ChildProcess::Outcome outcome = ffmpeg.wait();
  if (!is_whole || outcome.status != 0 || webp.empty()) {
    throw Error("", fmt::format("ffmpeg failed to write WebP, with status {}:\n{}", outcome.status, outcome.messages),
                "check that it has libwebp, and that no side is over 16383; or write a PNG");
  }
  return webp;
}

}  // namespace fragplay
