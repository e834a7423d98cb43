#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "base/bytes.h"
#include "yariv/varint.h"

// A record is a run of numbered fields, each a varint or a string of bytes. A field that is absent is zero or empty.
//
// A type is made storable by one function, fields(io, value), which names each member to `io` and so serves for both
// reading and writing: see layout.h.
namespace fragplay::bundle {

// A reader skips an unknown field from this number up, and refuses a record with an unknown field below it.
inline constexpr std::uint32_t kFirstSkippableField = 32;

// These throw an Error that names no file.
[[noreturn]] void malformed();
[[noreturn]] void needs_later_release();
[[noreturn]] void beyond_limit(const std::string& what);

using ByteReader = yariv::ByteReader<malformed>;

template <class Value>
concept WholeNumber = std::is_integral_v<Value> || std::is_enum_v<Value>;

class RecordWriter {
 public:
  template <class Value>
  [[nodiscard]] static Bytes write(const Value& value) {
    RecordWriter writer;
    fields(writer, const_cast<Value&>(value));  // a writer only reads it
    return writer.out_;
  }

  template <WholeNumber Value>
  void number(std::uint32_t field, Value value, Value /*most*/) {
    if (value != Value{}) item(field, value);
  }
  void text(std::uint32_t field, const std::string& value) {
    if (!value.empty()) item(field, value);
  }
  // Floats and arrays of them, as their bytes.
  template <class Value>
  void floats(std::uint32_t field, const Value& value) {
    if (value != Value{}) item(field, ByteView(reinterpret_cast<const std::uint8_t*>(&value), sizeof value));
  }
  template <class Value>
  void optional(std::uint32_t field, const std::optional<Value>& value) {
    if (value) item(field, *value);
  }
  // The field is repeated for each value.
  template <class Value>
  void list(std::uint32_t field, const std::vector<Value>& values, std::size_t most, const char* plural) {
    if (values.size() > most) beyond_limit(std::to_string(most) + " " + plural);
    for (const Value& value : values) item(field, value);
  }

 private:
  template <class Value>
  void item(std::uint32_t field, const Value& value) {
    if constexpr (WholeNumber<Value>) {
      yariv::put_varint(out_, 2 * field);
      yariv::put_varint(out_, static_cast<std::uint32_t>(value));
    } else if constexpr (requires { value.data(); }) {
      yariv::put_varint(out_, 2 * field + 1);
      yariv::put_varint(out_, static_cast<std::uint32_t>(value.size()));
      out_.insert(out_.end(), value.begin(), value.end());
    } else {
      item(field, write(value));
    }
  }

  Bytes out_;
};

class RecordReader {
 public:
  template <class Value>
  static void read(ByteView record, Value& value) {
    RecordReader reader(record);
    fields(reader, value);
    reader.refuse_unknown_fields();
  }

  // A value past `most` is taken for one that a later release has added.
  template <WholeNumber Value>
  void number(std::uint32_t field, Value& value, Value most) {
    value = static_cast<Value>(number_up_to(field, static_cast<std::uint32_t>(most)));
  }
  void text(std::uint32_t field, std::string& value);
  template <class Value>
  void floats(std::uint32_t field, Value& value) {
    copy_bytes(field, &value, sizeof value);
  }
  template <class Value>
  void optional(std::uint32_t field, std::optional<Value>& value) {
    for (const Field& found : find(field, true, 1, nullptr)) read(found.bytes, value.emplace());
  }
  template <class Value>
  void list(std::uint32_t field, std::vector<Value>& values, std::size_t most, const char* plural) {
    const std::vector<Field> found = find(field, !WholeNumber<Value>, most, plural);
    values = std::vector<Value>(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      if constexpr (WholeNumber<Value>) {
        values[i] = found[i].value;
      } else if constexpr (std::is_same_v<Value, ByteView>) {
        values[i] = found[i].bytes;
      } else if constexpr (std::is_same_v<Value, std::string>) {
        values[i] = text_of(found[i].bytes);
      } else {
        read(found[i].bytes, values[i]);
      }
    }
  }

 private:
  struct Field {
    std::uint32_t value;  // the number, or the count of bytes
    ByteView bytes;
  };

  explicit RecordReader(ByteView record) : record_(record) {}

  // More than `most` is beyond the limit for `plural`, or with none, malformed.
  std::vector<Field> find(std::uint32_t field, bool holds_bytes, std::size_t most, const char* plural);
  std::uint32_t number_up_to(std::uint32_t field, std::uint32_t most);
  void copy_bytes(std::uint32_t field, void* value, std::size_t size);
  void refuse_unknown_fields() const;

  ByteView record_;
  std::uint32_t present_ = 0, known_ = 0;  // a bit for each field below kFirstSkippableField
};

}  // namespace fragplay::bundle
