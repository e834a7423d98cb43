#pragma once

#include <gmock/gmock.h>

#include "media/audio.h"
#include "support/pixels.h"

namespace fragplay::test {

inline constexpr Rgb kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255}, kBlack{0, 0, 0};

// A folder with red.glsl, green.glsl and blue.glsl, from which a test makes a show.
class Shows : public testing::Test {
 protected:
  Shows() {
    write_shader("red.glsl", "o.r = 1.;");
    write_shader("green.glsl", "o.g = 1.;");
    write_shader("blue.glsl", "o.b = 1.;");
  }

  // `body` is that of mainImage(out vec4 o, vec2 p).
  void write_shader(const std::string& name, const std::string& body, const std::string& before = "") const {
    files_.write(name, before + "\nvoid mainImage(out vec4 o, vec2 p) {" + body + "}");
  }
  // Its red counts the frames in a buffer, its green is iFrame, and its blue is iTime in tenths of a second.
  void write_counter(const std::string& name) const {
    write_shader("count.glsl", "o = texelFetch(iChannel0, ivec2(p), 0) + 1.;", "#iChannel0 \"self\"");
    write_shader(name, "o.rgb = vec3(texelFetch(iChannel0, ivec2(p), 0).r, iFrame, 10. * iTime) / 255.;",
                 "#iChannel0 \"file://count.glsl\"");
  }
  void write_show(const std::string& toml) const { files_.write("fragplay.toml", toml); }
  [[nodiscard]] static std::string scene(const std::string& source, const std::string& more = "length = 1") {
    return "[[scene]]\nsource = '" + source + "'\n" + more + "\n";
  }
  std::string write_wav(const std::string& name, std::vector<std::int16_t> samples) const {
    return files_.write(name, text_of(media::wav_file({std::move(samples)})));
  }

  // Runs fragplay in the folder, and expects it to succeed.
  Outcome succeed(const Words& arguments) const {
    const Outcome outcome = run(fragplay_command(arguments), {}, files_.path());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
  }

  // The last pixel of each frame, which must be the same from the folder and from its bundle.
  [[nodiscard]] std::vector<Rgb> colours(const Words& options, const std::string& backend = "cpu") const {
    succeed({"pack", ".", "-o", "show.fplay"});
    const std::vector<Rgb> found = colours_of(".", options, backend);
    EXPECT_EQ(colours_of("show.fplay", options, backend), found);
    return found;
  }
  [[nodiscard]] std::vector<Rgb> colours_of(const std::string& source, Words options,
                                            const std::string& backend = "cpu") const {
    constexpr std::size_t kFrameBytes = 4 * 4 * 2;
    options.insert(options.end(), {"--size", "4x2", "--backend", backend});
    const std::string bytes = rendered_bytes(files_.path(source), options);
    std::vector<Rgb> found;
    for (std::size_t at = 0; at < bytes.size(); at += kFrameBytes)
      found.push_back(last_pixel(bytes.substr(at, kFrameBytes)));
    return found;
  }

  Scratch files_;
};

}  // namespace fragplay::test
