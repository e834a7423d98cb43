#include "sources/text_files.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <memory>

#include "base/files.h"
#include "base/limits.h"

namespace fragplay::sources {
namespace {

class Utf8Converter {
 public:
  Utf8Converter(const char* encoding, std::size_t input_bytes)
      : converter_(iconv_open("UTF-8", encoding), iconv_close), text_(2 * input_bytes, '\0') {}

  // Stops at the first bad byte, and returns what is left.
  std::string_view add(std::string_view input) {
    char* from = const_cast<char*>(input.data());
    char* to = text_.data() + filled_;
    std::size_t left = input.size();
    std::size_t room = text_.size() - filled_;
    iconv(converter_.get(), &from, &left, &to, &room);
    filled_ = text_.size() - room;
    return {from, left};
  }

  void add_latin1(unsigned char letter) {
    text_[filled_++] = static_cast<char>(0xc0 | letter >> 6);
    text_[filled_++] = static_cast<char>(0x80 | (letter & 0x3f));
  }

  std::string take() {
    text_.resize(filled_);
    return std::move(text_);
  }

 private:
  std::unique_ptr<void, int (*)(iconv_t)> converter_;
  std::string text_;
  std::size_t filled_ = 0;
};

// glibc takes these for UTF-8, and strict parsers do not.
std::size_t find_number_beyond_unicode(std::string_view bytes) {
  const auto at = [&](std::size_t index) {
    return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0;
  };
  std::size_t index = 0;
  while (index < bytes.size() && at(index) < 0xf5 && (at(index) != 0xf4 || at(index + 1) < 0x90)) ++index;
  return index;
}

}  // namespace

Bytes read_source_file(const Path& path, const FileObserver& on_read) {
  if (on_read) on_read(path);
  return read_file(path, limits::kSourceFileBytes);
}

Bytes read_linked_file(const Path& path, const FileObserver& on_read) {
  if (path.native().find('\0') != std::string::npos) throw Error(path, "has a null character", "correct the path");
  refuse_unless_plain(path);
  return read_source_file(path, on_read);
}

std::string decode_text(ByteView bytes, const std::string& name) {
  std::string_view input = text_of(bytes);
  if (input.size() > limits::kTextFileBytes) {
    throw Error(name, fmt::format("is past the limit of {} MiB of text", limits::kTextFileBytes / limits::kMiB),
                "split it into smaller files");
  }
  if (input.starts_with("\xef\xbb\xbf")) input.remove_prefix(3);
  if (!input.starts_with("\xff\xfe") && !input.starts_with("\xfe\xff")) return as_utf8(input);
  Utf8Converter converter("UTF-16", input.size());
  if (!converter.add(input).empty()) throw Error(name, "is not whole UTF-16 text", "save it as UTF-8");
  return converter.take();
}

std::string as_utf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](char c) { return (c & 0x80) == 0; })) return std::string(bytes);
  Utf8Converter converter("UTF-8", bytes.size());
  while (!bytes.empty()) {
    const std::size_t length = find_number_beyond_unicode(bytes);
    for (std::string_view rest = converter.add(bytes.substr(0, length)); !rest.empty();
         rest = converter.add(rest.substr(1))) {
      converter.add_latin1(rest[0]);
    }
    if (length == bytes.size()) break;
    converter.add_latin1(bytes[length]);
    bytes.remove_prefix(length + 1);
  }
  return converter.take();
}

void drop_markdown_fence(std::string& text) {
  const std::string_view whole = trimmed(text);
  const std::size_t first_line = whole.find('\n');
  if (!whole.starts_with("```") || !whole.ends_with("\n```")) return;
  text.erase(text.rfind("```")).erase(text.find("```"), first_line);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string extension_of(const Path& path) { return lower_case(path.extension().native()); }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

bool is_file(const Path& path) { return plain_file_status(path).has_value(); }

bool is_folder(const Path& path) {
  std::error_code unknown;
  return is_directory(path, unknown);
}

Path folder_of(const Path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

std::string folder_name(const Path& folder) {
  std::error_code unknown;
  return weakly_canonical(absolute(folder, unknown), unknown).filename();
}

}  // namespace fragplay::sources
