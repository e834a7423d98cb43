#include "sources/text_files.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "base/files.h"
#include "base/limits.h"

namespace fragplay::sources {
namespace {

// `bytes` start with a byte order mark.
std::string from_utf16(ByteView bytes, const std::string& name) {
  const Error broken(name, "is not whole UTF-16 text", "save it as UTF-8");
  if (bytes.size() % 2 != 0) throw Error(broken);
  const std::size_t high = bytes[0] == 0xfe ? 0 : 1;
  std::u16string units;
  for (std::size_t at = 2; at < bytes.size(); at += 2) {
    units += static_cast<char16_t>(bytes[at + high] << 8 | bytes[at + 1 - high]);
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    throw Error(broken);
  }
}

}  // namespace

Bytes read_source_file(const Path& path, const FileObserver& on_read) {
  if (on_read) on_read(path);
  return read_file(path, limits::kSourceFileBytes);
}

Bytes read_linked_file(const Path& path, const FileObserver& on_read) {
  if (path.string().contains('\0')) throw Error(path, "has a null character", "correct the path");
  refuse_unless_plain(path);
  return read_source_file(path, on_read);
}

std::string decode_text(ByteView bytes, const std::string& name) {
  std::string_view input = text_of(bytes);
  if (input.size() > limits::kTextFileBytes) {
    throw Error(name, fmt::format("is past the limit of {} MiB of text", limits::kTextFileBytes / limits::kMiB),
                "split it into smaller files");
  }
  if (input.starts_with("\xff\xfe") || input.starts_with("\xfe\xff")) return from_utf16(bytes, name);
  if (input.starts_with("\xef\xbb\xbf")) input.remove_prefix(3);
  if (utf8::is_valid(input.begin(), input.end())) return std::string(input);
  // In Shift JIS, Big5 and GBK a character can end with the byte of a backslash, which must not join two lines.
  std::string parted;
  for (std::size_t at = 0; at < input.size(); ++at) {
    const bool ends_line = input[at] == '\n' || input[at] == '\r';
    if (ends_line && at >= 2 && input[at - 1] == '\\' && (input[at - 2] & 0x80) != 0) parted += ' ';
    parted += input[at];
  }
  return as_utf8(parted);
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  while (true) {
    const auto* const stray = utf8::find_invalid(bytes.begin(), bytes.end());
    text.append(bytes.begin(), stray);
    if (stray == bytes.end()) return text;
    utf8::append(static_cast<unsigned char>(*stray), std::back_inserter(text));  // as Latin-1
    bytes = {stray + 1, bytes.end()};
  }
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

std::string extension_of(const Path& path) { return lower_case(path.extension()); }

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string local_path(std::string spelled, const std::string& place) {
  std::ranges::replace(spelled, '\\', '/');
  if (!system::is_network_path(spelled)) return spelled;
  throw Error(place, fmt::format("names the network path {}, which would be sent your login", spelled),
              "copy the file, or give its share a drive letter");
}

bool is_file(const Path& path) { return plain_file_status(path).has_value(); }

bool is_folder(const Path& path) {
  const auto status = system::status_of(path);
  return status && status->kind == system::FileStatus::Kind::folder;
}

Path folder_of(const Path& file) { return file.parent_path().empty() ? "." : file.parent_path(); }

std::string folder_name(const Path& folder) { return Path(system::follow_links(folder)).filename(); }

}  // namespace fragplay::sources
