#pragma once

#include <gmock/gmock.h>

#include "../media/samples.h"
#include "base/files.h"
#include "media/texture.h"

namespace fragplay::test {

// A project with a texture, a feedback buffer and a parameter, and the means to pack it and compare pictures.
class Packing : public testing::Test {
 protected:
  Packing() {
    source_.write("art/spots.png", text_of(png_of({2, 2}, 3, {255, 0, 0, 0, 255, 0, 0, 0, 255, 90, 90, 0})));
    source_.write("trail.glsl", "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0) + .1; }");
    source_.write("image.glsl", R"(void mainImage(out vec4 o, vec2 p) {
      vec2 uv = p / iResolution.xy;
      o = texture(iChannel0, uv) * texture(iChannel1, uv) + .2 * sin(iTime + 9. * uv.x) + .5 * texture(iChannel2, uv);
    })");
    write_project();
  }

  void write_project(const std::string& more_channels = "") const {
    source_.write("fragplay.toml", R"(title = "Spots"
      author = "The author"
      [[pass]]
      buffer = "Trail"
      code = "trail.glsl"
      channel0 = { buffer = "Trail" }
      [[pass]]
      code = "image.glsl"
      channel0 = { file = "art/spots.png" }
      channel1 = { buffer = "Trail" }
      )" + more_channels);
  }

  [[nodiscard]] Outcome try_pack(const std::string& name, Words options) const {
    options.insert(options.begin(), {"pack", source_.path(), "-o", out_.path(name)});
    return run_fragplay(options);
  }

  // Returns the path of what it wrote.
  [[nodiscard]] std::string pack(const std::string& name, const Words& options = {}) const {
    const Outcome outcome = try_pack(name, options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return out_.path(name);
  }

  // What `command` draws, given the options that `render` and the player share.
  [[nodiscard]] Bytes picture_from(Words command, const std::string& backend, const Words& environment = {}) const {
    const std::string png = out_.path("picture.png");
    std::filesystem::remove(png);
    command.insert(command.end(),
                   {"--backend", backend, "--size", "64x36", "--time", "0.5", "--frames", "4", "-o", png});
    const Outcome outcome = run(command, environment);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return pixels_of(png);
  }

  [[nodiscard]] Bytes source_picture(const std::string& backend) const {
    return picture_from(fragplay_command({"render", source_.path(), "--missing", "stand-in"}), backend);
  }

  [[nodiscard]] static Bytes pixels_of(const std::string& png) {
    return media::decode_texture(media_with(MediaKind::image, {read_file(png)}), false, media::kAllDecoders).texels;
  }

  Scratch source_, out_;
};

}  // namespace fragplay::test
