#include "export/image_sinks.h"

#include <algorithm>
#include <charconv>

#include "base/files.h"
#include "base/system/files.h"

namespace fragplay {
namespace {

class ImageFile final : public FrameSink {
 public:
  ImageFile(const std::string& path, ImageEncoder encode) : file_(path), encode_(std::move(encode)) {}

  void write(const Frame& frame) override { file_.write(encode_(frame)); }
  void finish() override { file_.commit(); }

 private:
  AtomicFile file_;
  ImageEncoder encode_;
};

class NumberedImages final : public FrameSink {
 public:
  NumberedImages(NumberedPath path, ImageEncoder encode) : path_(std::move(path)), encode_(std::move(encode)) {}

  [[nodiscard]] bool takes_any_order() const override { return true; }
  void write(const Frame& frame) override { write_file(path_.with(frame.number), encode_(frame)); }

 private:
  NumberedPath path_;
  ImageEncoder encode_;
};

}  // namespace

std::optional<NumberedPath> NumberedPath::parse(const std::string& path) {
  for (std::size_t at = system::folder_part(path).size(); (at = path.find('%', at)) != std::string::npos; ++at) {
    std::string_view rest = std::string_view(path).substr(at + 1);
    if (rest.starts_with('0')) rest.remove_prefix(1);
    NumberedPath numbered;
    if (!rest.empty() && rest[0] >= '1' && rest[0] <= '9') {
      numbered.digits_ = rest[0] - '0';
      rest.remove_prefix(1);
    }
    if (!rest.starts_with('d')) continue;
    numbered.before_ = path.substr(0, at);
    numbered.after_ = rest.substr(1);
    return numbered;
  }
  return std::nullopt;
}

std::string NumberedPath::with(int number) const {
  const std::string digits = std::to_string(number);
  return before_ + std::string(digits_ - std::min(digits_, digits.size()), '0') + digits + after_;
}

std::optional<int> NumberedPath::number_in(std::string_view name) const {
  const std::size_t start = before_.size() - system::folder_part(before_).size();
  if (name.size() <= start + after_.size()) return std::nullopt;
  const char* const end = name.data() + name.size() - after_.size();
  int number = -1;
  if (std::from_chars(name.data() + start, end, number).ptr != end || number < 0) return std::nullopt;
  return number;
}

std::unique_ptr<FrameSink> open_image_file(const std::string& path, ImageEncoder encode) {
  return std::make_unique<ImageFile>(path, std::move(encode));
}

std::unique_ptr<FrameSink> open_numbered_images(const NumberedPath& path, ImageEncoder encode) {
  return std::make_unique<NumberedImages>(path, std::move(encode));
}

}  // namespace fragplay
