#pragma once

#include <cstddef>

#include "base/bytes.h"

// Coder::modelled: an entropy coder for a demo's record that predicts its yariv modules by the instructions that they
// stand for. It writes far less than LZMA, and takes far longer, so it is for records of ordinary size.
namespace fragplay::bundle {

inline constexpr std::size_t kMostModelledBytes = 128 << 10;

// `record` is one that RecordWriter has written.
[[nodiscard]] Bytes encode_modelled(ByteView record);

// Throws an Error that names no file.
[[nodiscard]] Bytes decode_modelled(ByteView coded, std::size_t record_bytes);

}  // namespace fragplay::bundle
