#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "compiler/compiler.h"

namespace fragplay::compiler {

using ::testing::HasSubstr;

inline std::string error_of(const Project& project, const Options& options = {}) {
  try {
    (void)compile(project, options);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline std::string error_of(const std::string& glsl) { return error_of(image_project(glsl, "a.glsl")); }

inline std::string in_main(const std::string& body) { return "void mainImage(out vec4 o, vec2 p) {" + body + "}"; }
inline std::string error_in_main(const std::string& body) { return error_of(in_main(body)); }

// In each copy of `text`, '@' is its number, from 0, and '$' is the next.
inline std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) {
    for (const char c : text)
      result += c == '@' ? std::to_string(i) : c == '$' ? std::to_string(i + 1) : std::string{c};
  }
  return result;
}

}  // namespace fragplay::compiler
