#include "bundle/record.h"

#include "base/error.h"

namespace fragplay::bundle {

void malformed() { throw Error("", "is not a well-formed bundle", "pack it again from its sources"); }

void needs_later_release() {
  throw Error("", "uses a part of the bundle format that this release lacks", "open it with a later fragplay");
}

void beyond_limit(const std::string& what) {
  throw Error("", "goes beyond a bundle's limit of " + what, "pack less into one bundle");
}

std::vector<RecordReader::Field> RecordReader::find(std::uint32_t field, bool holds_bytes, std::size_t most,
                                                    const char* plural) {
  if (field < kFirstSkippableField) known_ |= 1U << field;
  std::vector<Field> found;
  for (ByteReader in(record_); in.left() > 0;) {
    const std::uint32_t key = in.varint();
    const std::uint32_t value = in.varint();
    const ByteView bytes = in.bytes(key % 2 == 1 ? value : 0);
    if (key / 2 < kFirstSkippableField) present_ |= 1U << key / 2;
    if (key / 2 != field) continue;
    if (found.size() == most && plural) beyond_limit(std::to_string(most) + " " + plural);
    if (found.size() == most || holds_bytes != (key % 2 == 1)) malformed();
    found.push_back({value, bytes});
  }
  return found;
}

std::uint32_t RecordReader::number_up_to(std::uint32_t field, std::uint32_t most) {
  const std::vector<Field> found = find(field, false, 1, nullptr);
  if (found.empty()) return 0;
  if (found[0].value > most) needs_later_release();
  return found[0].value;
}

void RecordReader::text(std::uint32_t field, std::string& value) {
  const std::vector<Field> found = find(field, true, 1, nullptr);
  value = found.empty() ? "" : text_of(found[0].bytes);
}

void RecordReader::copy_bytes(std::uint32_t field, void* value, std::size_t size) {
  std::memset(value, 0, size);
  for (const Field& found : find(field, true, 1, nullptr)) {
    if (found.bytes.size() != size) malformed();
    std::memcpy(value, found.bytes.data(), size);
  }
}

void RecordReader::refuse_unknown_fields() const {
  if ((present_ & ~known_) != 0) needs_later_release();
}

}  // namespace fragplay::bundle
