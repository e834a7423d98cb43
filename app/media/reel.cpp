#include "media/reel.h"

#include <algorithm>
#include <bit>

#include "media/formats.h"
#include "media/texture.h"

namespace fragplay::media {
namespace {

constexpr std::string_view kReelMark = "FPRL";
constexpr std::size_t kReelHeaderBytes = 12, kFrameHeaderBytes = 8;

class Reel final : public Film {
 public:
  Reel(ByteView file, std::string path, bool flip)
      : file_(file.begin(), file.end()), path_(std::move(path)), flip_(flip) {
    length_ = std::bit_cast<double>(std::uint64_t{little_endian(file, 8, 4)} << 32 | little_endian(file, 4, 4));
    for (ByteView rest = ByteView(file_).subspan(std::min(kReelHeaderBytes, file.size())); !rest.empty();) {
      const Milliseconds start = little_endian(rest, 0, 4);
      const std::size_t bytes = little_endian(rest, 4, 4);
      if (rest.size() < kFrameHeaderBytes + bytes || (!frames_.empty() && start <= frames_.back().start)) damaged();
      frames_.push_back({start, rest.subspan(kFrameHeaderBytes, bytes)});
      rest = rest.subspan(kFrameHeaderBytes + bytes);
    }
    if (frames_.empty() || frames_.front().start != 0 || !(length_ >= 1e-3 && length_ <= 1e9)) damaged();
    texture_ = decode(0);
  }

  bool show(Milliseconds moment) override {
    const std::size_t wanted = std::ranges::upper_bound(frames_, moment, {}, &Frame::start) - frames_.begin() - 1;
    if (wanted == shown_) return false;
    TextureData picture = decode(wanted);
    if (picture.layout != texture_.layout) damaged();
    texture_ = std::move(picture);
    shown_ = wanted;
    return true;
  }

  [[nodiscard]] std::optional<Milliseconds> next_start() const override {
    return shown_ + 1 < frames_.size() ? std::optional(frames_[shown_ + 1].start) : std::nullopt;
  }

 private:
  struct Frame {
    Milliseconds start;
    ByteView picture;
  };

  [[noreturn]] void damaged() const { throw Error(path_, "is a damaged video", "pack it again from its source"); }

  [[nodiscard]] TextureData decode(std::size_t frame) const {
    try {
      TextureData picture = decode_image(frames_[frame].picture);
      if (flip_) flip_rows(picture);
      return picture;
    } catch (const Error& error) {
      throw error.in_file(path_);
    }
  }

  Bytes file_;
  std::string path_;
  bool flip_;
  std::vector<Frame> frames_;
  std::size_t shown_ = 0;
};

}  // namespace

bool is_reel(ByteView file) { return has_text(file, 0, kReelMark); }

std::unique_ptr<Film> open_reel(ByteView file, const std::string& path, bool flip) {
  return std::make_unique<Reel>(file, path, flip);
}

Bytes empty_reel(double length) {
  Bytes reel(kReelMark.begin(), kReelMark.end());
  append_little_endian(reel, std::bit_cast<std::uint64_t>(length), 8);
  return reel;
}

void append_to_reel(Bytes& reel, Film::Milliseconds start, ByteView picture) {
  if (start > UINT32_MAX) throw Error("", "is past the limit of 49 days for a video in a program", "shorten it");
  append_little_endian(reel, static_cast<std::uint64_t>(start), 4);
  append_little_endian(reel, picture.size(), 4);
  reel.insert(reel.end(), picture.begin(), picture.end());
}

}  // namespace fragplay::media
