// The bundle reader. An input is a bundle without its checksum, which would otherwise stop nearly every one.

#include "base/error.h"
#include "bundle/bundle.h"
#include "bundle/coder.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace fragplay;
  Bytes file(data, data + size);
  const std::uint32_t checksum = bundle::checksum_of(file);
  for (int shift = 0; shift < 32; shift += 8) file.push_back(checksum >> shift);
  try {
    const bundle::Reader reader(std::move(file), "input");
    for (std::size_t index = 0; index < std::min<std::size_t>(reader.entries().size(), 4); ++index)
      (void)reader.breakdown(index);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
