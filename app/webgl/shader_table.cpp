#include "webgl/shader_table.h"

#include <libdeflate.h>

#include "base/bytes.h"

namespace fragplay::webgl {
namespace {

constexpr char kKeyMark = '@';  // which is no character of GLSL

// With one checksum alone, two of a long show's modules might share a key.
std::string key_of(const Spirv& module) {
  const ByteView bytes = bytes_of(module);
  return kKeyMark + std::to_string(libdeflate_crc32(0, bytes.data(), bytes.size())) + ' ' +
         std::to_string(libdeflate_adler32(1, bytes.data(), bytes.size())) + '\n';
}

}  // namespace

void ShaderTable::add(const Spirv& module, std::string_view glsl) { text_.append(key_of(module)).append(glsl); }

std::string_view ShaderTable::find(const Spirv& module) const {
  const std::string key = key_of(module);
  const std::size_t start = text_.find(key);
  if (start == std::string::npos) return {};
  const std::string_view rest = std::string_view(text_).substr(start + key.size());
  return rest.substr(0, rest.find(kKeyMark));
}

}  // namespace fragplay::webgl
