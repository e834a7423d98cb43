#pragma once

#include <gmock/gmock.h>

#include "chromium.h"

namespace fragplay::test {

// Packs a source as a page.
class WebPack : public testing::Test {
 protected:
  // An Image pass, in which `o` is the colour of the pixel at `p`.
  std::string shader(const std::string& body, const std::string& before = "") const {
    return folder_.write("image.glsl", before + "\nvoid mainImage(out vec4 o, vec2 p) {" + body + "}");
  }

  [[nodiscard]] Outcome try_pack(const std::string& source, Words options = {}) const {
    options.insert(options.begin(), {"pack", source, "-o", page_});
    return run_fragplay(options);
  }

  void pack(const std::string& source, const Words& options = {}) const {
    const Outcome outcome = try_pack(source, options);
    if (outcome.status != 0) throw std::runtime_error(outcome.err);
  }

  Scratch folder_;
  std::string page_ = folder_.path("demo.html");
};

// Plays it too. Whatever else a test checks, the page must ask for no other file and make no mistake.
class WebPage : public WebPack {
 protected:
  static constexpr Size kViewport{400, 240};

  void TearDown() override {
    using namespace testing;
    EXPECT_THAT(browser_.complaints(), IsEmpty());
    EXPECT_THAT(browser_.requests(), Each(AnyOf(StartsWith("data:"), MatchesRegex("file://.*\\.html"))));
  }

  // Waits until it has started or failed.
  void open(const std::string& options = "") {
    browser_.open("file://" + page_ + "#" + options);
    if (!browser_.sees("document.body.dataset.state != 'loading'")) throw std::runtime_error("it does not start");
  }

  void play(const std::string& source, const std::string& options = "") {
    pack(source);
    open(options);
    if (is_in_state("failed")) throw std::runtime_error(message());
  }

  [[nodiscard]] bool is_in_state(const std::string& state) {
    return browser_.evaluate("document.body.dataset.state") == state;
  }
  [[nodiscard]] bool reaches_state(const std::string& state) {
    return eventually([&] { return is_in_state(state); });
  }
  [[nodiscard]] std::string message() { return browser_.evaluate("document.getElementById('message').textContent"); }

  // Near the top left, where no control lies.
  [[nodiscard]] testing::AssertionResult shows(const Rgb& wanted) {
    Rgb seen{};
    if (eventually([&] { return (seen = browser_.pixel(2, 2)) == wanted; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it shows " << testing::PrintToString(seen) << ' ' << message();
  }

  Chromium browser_{kViewport};
};

}  // namespace fragplay::test
