#pragma once

#include <string>
#include <string_view>

#include "base/bytes.h"
#include "base/path.h"
#include "sources/playlist.h"

namespace fragplay::sources {

// Tells the observer, then reads a SOURCE, which may be a pipe. Throws Error.
[[nodiscard]] Bytes read_source_file(const Path& path, const FileObserver& on_read);
// The same for a file that belongs to a source. That cannot be a pipe, since it is read again at each reload.
[[nodiscard]] Bytes read_linked_file(const Path& path, const FileObserver& on_read);

// Valid UTF-8 with no byte-order mark. Throws an Error that names `name` if the text is past the limit.
[[nodiscard]] std::string decode_text(ByteView bytes, const std::string& name);
// Bytes that are not UTF-8 are taken for Latin-1, so that an old editor's accent in a comment is no error.
[[nodiscard]] std::string as_utf8(std::string_view bytes);

// Text copied from a chat or a README comes between lines of backquotes. Its own lines keep their numbers.
void drop_markdown_fence(std::string& text);

[[nodiscard]] std::string lower_case(std::string_view text);
// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);
[[nodiscard]] std::string_view trimmed(std::string_view text);

// For a path that a file spells out: returns it with "/" for "\". Throws an Error that names `place` if it leads to the
// network.
[[nodiscard]] std::string local_path(std::string spelled, const std::string& place);

// These never throw.
[[nodiscard]] bool is_file(const Path& path);
[[nodiscard]] bool is_folder(const Path& path);
// "." for a bare name.
[[nodiscard]] Path folder_of(const Path& file);
// The last part of a folder's full path.
[[nodiscard]] std::string folder_name(const Path& folder);

}  // namespace fragplay::sources
