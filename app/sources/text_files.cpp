#include "sources/text_files.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>

#include "base/files.h"
#include "base/limits.h"

namespace fragplay::sources {

Bytes read_source_file(const Path& path, const FileObserver& on_read) {
  if (on_read) on_read(path);
  std::error_code unknown;
  const auto status = std::filesystem::status(path, unknown);
  if (is_character_file(status) || is_block_file(status)) throw Error(path, "is a device", "name a shader's file");
  if (is_regular_file(status) && file_size(path, unknown) > limits::kUnpackedBundleBytes) {
    throw Error(path, fmt::format("is past the limit of {} MiB", limits::kUnpackedBundleBytes / limits::kMiB),
                "name a shader's file");
  }
  return read_file(path);
}

std::string decode_text(ByteView bytes, const std::string& name) {
  std::string_view input = text_of(bytes);
  if (input.size() > limits::kTextFileBytes) {
    throw Error(name, fmt::format("is past the limit of {} MiB of text", limits::kTextFileBytes / limits::kMiB),
                "split it into smaller files");
  }
  if (input.starts_with("\xef\xbb\xbf")) input.remove_prefix(3);
  if (std::ranges::all_of(input, [](char c) { return (c & 0x80) == 0; })) return std::string(input);

  const bool wide = input.starts_with("\xff\xfe") || input.starts_with("\xfe\xff");
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", wide ? "UTF-16" : "UTF-8"), iconv_close);
  std::string text(2 * input.size(), '\0');
  char* from = const_cast<char*>(input.data());
  char* to = text.data();
  std::size_t left = input.size();
  std::size_t room = text.size();
  while (iconv(converter.get(), &from, &left, &to, &room) == static_cast<std::size_t>(-1)) {
    if (wide) throw Error(name, "is not whole UTF-16 text", "save it as UTF-8");
    const auto latin1 = static_cast<unsigned char>(*from++);  // An old editor's accent in a comment is no error.
    *to++ = static_cast<char>(0xc0 | latin1 >> 6);
    *to++ = static_cast<char>(0x80 | (latin1 & 0x3f));
    left -= 1;
    room -= 2;
  }
  text.resize(text.size() - room);
  return text;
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

bool is_file(const Path& path) {
  std::error_code unknown;
  return path.native().find('\0') == std::string::npos && is_regular_file(path, unknown);
}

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
