#pragma once

#include <exception>
#include <functional>
#include <string>
#include <string_view>

namespace fragplay {

// Bad input or a failed run, in words for the user. It reads "file: cause", then the remedy on a line of its own.
class Error : public std::exception {
 public:
  // `file` is empty where no file is at fault, or where only a caller knows it: see in_file().
  Error(std::string file, std::string cause, std::string remedy);

  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }
  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::string& cause() const { return cause_; }
  [[nodiscard]] const std::string& remedy() const { return remedy_; }

  // This error, blamed on `file` unless it names one already.
  [[nodiscard]] Error in_file(const std::string& file) const;

 private:
  std::string file_, cause_, remedy_, message_;
};

// Receives one line that the user should see although the work goes on.
using Notify = std::function<void(const std::string&)>;

// `text` with control characters other than newline and tab replaced, so that it cannot drive a terminal.
[[nodiscard]] std::string printable(std::string_view text);

// Writes "fragplay: message" to standard error.
void print_message(const std::string& message);

}  // namespace fragplay
