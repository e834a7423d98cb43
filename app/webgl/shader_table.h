#pragma once

#include <string>
#include <string_view>

#include "demo/module_interface.h"

namespace fragplay::webgl {

// In that GLSL a uniform's name ends in this and its offset in Uniforms, or in that and its channel's number.
inline constexpr std::string_view kOffsetPrefix = "at";
inline constexpr std::string_view kChannelPrefix = "channel";

// The GLSL ES 3.00 of each module that a page plays. It is made when packing, so that the page needs no translator.
class ShaderTable {
 public:
  explicit ShaderTable(std::string text = {}) : text_(std::move(text)) {}

  void add(const Spirv& module, std::string_view glsl);
  // Empty if it has none for this module.
  [[nodiscard]] std::string_view find(const Spirv& module) const;
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;  // for each module, a line with its key and then its GLSL
};

}  // namespace fragplay::webgl
