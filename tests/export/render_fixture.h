#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "media/texture.h"
#include "support/process.h"
#include "support/system.h"

namespace fragplay::test {

// Runs `fragplay render` on a project folder, with its outputs in a folder of their own.
class Render : public testing::Test {
 protected:
  // A body is that of mainImage(out vec4 o, in vec2 p).
  void write_image_pass(const std::string& body, const std::string& more_toml = "") const {
    write_pass("image.glsl", body);
    source_.write("fragplay.toml", more_toml + "\n[[pass]]\ncode = 'image.glsl'\n" + image_inputs_);
  }
  void write_pass(const std::string& file, const std::string& body) const {
    source_.write(file, "void mainImage(out vec4 o, in vec2 p) {" + body + "}");
  }

  [[nodiscard]] Words command(const std::string& output, const Words& options) const {
    Words words = fragplay_command({"render", source_.path(), "-o", output == "-" ? output : out_.path(output)});
    words.insert(words.end(), backend_.begin(), backend_.end());
    words.insert(words.end(), options.begin(), options.end());
    return words;
  }

  // Expects it to succeed without a word, and returns what it printed.
  std::string render(const std::string& output, const Words& options) const {
    const Outcome outcome = run(command(output, options));
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return outcome.out;
  }

  // RGBA8, top row first.
  [[nodiscard]] std::string pixels_of(const std::string& png) const {
    const Media file{.paths = {png}, .state = MediaState::file, .files = {read_file(out_.path(png))}};
    return std::string(text_of(media::decode_texture(file, false, media::kAllDecoders).texels));
  }

  [[nodiscard]] std::string probe(const std::string& name) const {
    std::string facts =
        run({"ffprobe", "-v", "error", "-count_frames", "-show_streams", "-show_format", "file:" + out_.path(name)})
            .out;
    std::erase(facts, '\r');
    return facts;
  }

  // What ffmpeg decodes of an output, as the options say.
  template <class Value>
  [[nodiscard]] std::vector<Value> decoded(const std::string& name, Words options) const {
    options.insert(options.begin(), {"ffmpeg", "-v", "error", "-i", "file:" + out_.path(name)});
    options.emplace_back("-");
    const std::string data = run(options).out;
    std::vector<Value> values(data.size() / sizeof(Value));
    std::ranges::copy(data, reinterpret_cast<char*>(values.data()));
    return values;
  }
  [[nodiscard]] std::vector<std::int16_t> samples_of(const std::string& name) const {
    return decoded<std::int16_t>(name, {"-f", "s16le"});
  }

  // Expects that status, and returns the message.
  [[nodiscard]] std::string refusal(const std::string& output, const Words& options, int status) const {
    const Outcome outcome = run(command(output, options));
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.err;
  }

  [[nodiscard]] std::set<std::string> outputs() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(out_.entry()))
      names.insert(entry.path().filename().string());
    return names;
  }

  Scratch source_, out_;
  std::string image_inputs_;
  Words backend_{"--backend", "cpu"};
};

// The same on the interpreter, and on Vulkan with the validation layers, whose messages render() does not expect.
class RenderOnEach : public Render, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    backend_ = {"--backend", GetParam()};
    if (test::kHasValidationLayers) backend_.emplace_back("--debug");
  }
};

}  // namespace fragplay::test
