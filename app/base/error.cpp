#include "base/error.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace fragplay {

Error::Error(std::string file, std::string cause, std::string remedy)
    : file_(std::move(file)), cause_(std::move(cause)), remedy_(std::move(remedy)) {
  message_ = file_.empty() ? cause_ : file_ + ": " + cause_;
  if (!remedy_.empty()) message_ += "\n  " + remedy_;
  std::ranges::replace(message_, '\0', '?');  // what() would end there
}

Error Error::in_file(const std::string& file) const { return {file_.empty() ? file : file_, cause_, remedy_}; }

std::string printable(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool c0_control = (byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7f;
    const bool c1_control = byte == 0xc2 && i + 1 < text.size() && (text[i + 1] & 0xe0) == 0x80;
    if (c1_control) ++i;
    result += c0_control || c1_control ? '?' : text[i];
  }
  return result;
}

void print_message(const std::string& message) {
  std::fputs(("fragplay: " + printable(message) + "\n").c_str(), stderr);
}

}  // namespace fragplay
