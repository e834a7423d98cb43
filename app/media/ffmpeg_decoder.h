#pragma once

#include <optional>
#include <string>

#include "base/child_process.h"
#include "base/error.h"
#include "base/size.h"

// Running ffmpeg on a file, and what it can tell of the file's streams. Errors name no file.
namespace fragplay::media {

// ffmpeg, reading a file whose name it is never told. `output_options` end with where the output goes.
class Decoder : public ChildProcess {
 public:
  Decoder(const MemoryFile& file, const Arguments& input_options, const Arguments& output_options);
};

inline constexpr const char* kStandardOutput = "pipe:1";
inline constexpr const char* kPictureStream = "0:V:0";  // which is not a song's cover
inline constexpr const char* kSoundStream = "0:a:0";

// `kind` is what it was to be decoded as: "audio", "an image".
[[nodiscard]] Error undecodable(const std::string& kind, const ChildProcess::Outcome& outcome);

// What the packets of a stream tell, without being decoded.
struct Packets {
  std::size_t count = 0;
  double seconds = 0;  // From the first one's start. A file's header may give no length, or that of another stream.
  std::string codec;
  bool have_side_data = false;
};
// None if there is no such stream.
[[nodiscard]] Packets list_packets(const MemoryFile& file, const std::string& stream, std::optional<int> most = {});

// What the first picture of a file tells.
struct PictureFormat {
  Size size;  // with any rotation applied
  // Filters that make such pictures of that size, with the colours that a player shows on an sRGB screen.
  std::string filters;
  long long first_time_stamp = 0;  // in the stream's own ticks
  double first_seconds = 0;
  double rate = 0;  // of frames, as ffmpeg guesses it; 0 if it cannot
  double pixel_aspect = 1;
};
[[nodiscard]] PictureFormat inspect_pictures(const MemoryFile& file, const std::string& kind,
                                             ChildProcess::Arguments input_options = {});

}  // namespace fragplay::media
