#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "sources/playlist.h"
#include "support/pixels.h"

namespace fragplay::test {

using ::testing::HasSubstr;

inline constexpr const char* kEmptyShader = "void mainImage(out vec4 o, vec2 p) {}";

// A TGA file one pixel wide, with these grey levels from the top down.
template <class... Levels>
std::string grey_picture(Levels... levels) {
  const std::string header{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, sizeof...(levels), 0, 24, 0x20};
  return (header + ... + std::string(3, static_cast<char>(levels)));
}

inline Project read_project(const std::string& path, std::size_t index = 0) {
  const sources::LoadOptions options{.search = {.missing = Missing::blank}};
  return std::get<Project>(sources::Playlist::open(path).entries().at(index).read(options));
}

inline std::string error_of_loading(const std::string& path, const sources::LoadOptions& options = {}) {
  try {
    (void)sources::Playlist::open(path, options.on_read).load(0, options);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

// Pieces of Shadertoy's JSON, in the API's form. `code` must need no escapes.
inline std::string json_input(int channel, const std::string& type, const std::string& id, const std::string& path = "",
                              const std::string& filter = "linear", const std::string& wrap = "clamp") {
  return R"({"channel":)" + std::to_string(channel) + R"(,"ctype":")" + type + R"(","id":)" + id + R"(,"src":")" +
         path + R"(","sampler":{"filter":")" + filter + R"(","wrap":")" + wrap + R"(","vflip":"true"}})";
}

inline std::string json_pass(const std::string& type, const std::string& code, const std::string& inputs = "",
                             const std::string& output = "37") {
  return R"({"name":"any","type":")" + type + R"(","code":")" + code + R"(","inputs":[)" + inputs +
         R"(],"outputs":[{"id":)" + output + "}]}";
}

inline std::string json_shader(const std::string& passes, const std::string& title = "Title") {
  return R"({"ver":"0.1","info":{"id":"abc123","username":"someone","name":")" + title + R"("},"renderpass":[)" +
         passes + "]}";
}

}  // namespace fragplay::test
