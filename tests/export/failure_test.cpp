#include <chrono>
#include <csignal>
#include <thread>

#include "render_fixture.h"

namespace fragplay::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Failure : public Render {
 protected:
  void SetUp() override {
    write_image_pass("o.rgb = fract(sin(dot(p, vec2(12.3, 45.6)) + iTime + vec3(0, 1, 2)) * 5e3);");
  }

  void expect_only_the_old_file(const Outcome& outcome, const std::string& name, const std::string& message) const {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_THAT(outputs(), ElementsAre(name));
    EXPECT_EQ(out_.read(name), "old");
    std::filesystem::remove(out_.path(name));
  }

  // `script` runs the command as "$@".
  [[nodiscard]] static Words in_shell(const std::string& script, Words words) {
    words.insert(words.begin(), {"sh", "-c", script, "sh"});
    return words;
  }

  const std::string endless_ = "while (o.r > -1.) o.r = abs(sin(o.r + p.x));";
};

TEST_F(Failure, AnEndlessLoopTimesOutAndNamesItsPass) {
  write_pass("a.glsl", endless_);
  write_image_pass("", "[[pass]]\nbuffer = 'Smoke'\ncode = 'a.glsl'");
  out_.write("x.png", "old");
  expect_only_the_old_file(run(command("x.png", {"--size", "64x64", "--timeout", "0.5"})), "x.png",
                           "Smoke has made no progress for 0.5 s");
}

TEST_F(Failure, ASlowReaderIsNoTimeout) {
  const Outcome outcome = run(in_shell("\"$@\" | { sleep 1.5; wc -c; }",
                                       command("-", {"--size", "512x512", "--frames", "5", "--timeout", "1"})));
  EXPECT_EQ(outcome.out, "5242880\n") << outcome.err;
}

TEST_F(Failure, AnInterruptLeavesNothingHalfWritten) {
  for (const auto& [name, signal] : {std::pair{"x.mp4", SIGINT}, std::pair{"x.png", SIGTERM}}) {
    if (signal == SIGTERM) write_image_pass(endless_);
    out_.write(name, "old");
    std::signal(SIGINT, SIG_DFL);  // a shell starts its background jobs with this ignored
    Process process(command(name, {"--size", "64x64", "--frames", "100000000"}));
    while (outputs().size() < 2 && process.running()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    kill(process.pid(), signal);
    expect_only_the_old_file(process.wait(), name, "interrupted");
  }
}

TEST_F(Failure, AFullDiskKeepsWhatWasThere) {
  for (const auto& [name, pattern, message] :
       {std::array{"x.png", "x.png", "File too large"}, std::array{"x0.exr", "x%d.exr", "File too large"},
        std::array{"x.gif", "x.gif", "ffmpeg failed"}}) {
    out_.write(name, "old");
    expect_only_the_old_file(
        run(in_shell("ulimit -f 16; exec \"$@\"", command(pattern, {"--size", "128x128", "--frames", "5"}))), name,
        message);
  }
  const Outcome raw = run(in_shell("exec \"$@\" > /dev/full", command("-", {"--size", "8x8", "--frames", "3"})));
  EXPECT_EQ(raw.status, 1);
  EXPECT_THAT(raw.err, HasSubstr("standard output: cannot be written: No space left"));
}

TEST_F(Failure, FfmpegIsMissingOrDies) {
  const Words film = command("x.mp4", {"--size", "512x512", "--frames", "20"});
  const Words path{"PATH=" + source_.path("bin")};
  out_.write("x.mp4", "old");
  expect_only_the_old_file(run(film, path), "x.mp4", "ffmpeg, which is not installed");

  std::filesystem::permissions(source_.write("bin/ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 3\n"),
                               std::filesystem::perms::owner_all);
  out_.write("x.mp4", "old");
  expect_only_the_old_file(run(film, path), "x.mp4", "ffmpeg failed, with status 3:\nUnknown encoder");
}

TEST_F(Failure, AnInterruptEndsTheWaitForAStalledEncoder) {
  const std::string started = source_.path("started");
  std::filesystem::permissions(source_.write("bin/ffmpeg", "#!/bin/sh\nhead -c 9 >" + started + "\nexec sleep 1000\n"),
                               std::filesystem::perms::owner_all);
  out_.write("x.mp4", "old");
  Process process(command("x.mp4", {"--size", "1024x1024"}), {"PATH=" + source_.path("bin") + ":/usr/bin:/bin"});
  while (process.running() && (!std::filesystem::exists(started) || source_.read("started").empty())) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  kill(process.pid(), SIGTERM);
  expect_only_the_old_file(process.wait(), "x.mp4", "interrupted");
}

TEST_F(Failure, AStalledEncoderTimesOut) {
  for (const std::string stall : {"exec sleep 1000", "cat >/dev/null; exec sleep 1000", "while :; do :; done"}) {
    std::filesystem::permissions(source_.write("bin/ffmpeg", "#!/bin/sh\n" + stall + "\n"),
                                 std::filesystem::perms::owner_all);
    out_.write("x.mp4", "old");
    expect_only_the_old_file(run(command("x.mp4", {"--size", "512x512", "--frames", "4", "--timeout", "0.5"}),
                                 {"PATH=" + source_.path("bin") + ":/usr/bin:/bin"}),
                             "x.mp4", "ffmpeg has made no progress");
  }
}

TEST_F(Failure, AListingThatCannotBeWrittenIsAFailure) {
  const Outcome outcome = run(in_shell("exec \"$@\" > /dev/full", fragplay_command({"dump", source_.path()})));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("standard output: cannot be written"));
}

TEST_F(Failure, BadUsageIsStatus2) {
  for (const Words& options : std::vector<Words>{{"--size", "16385x1"},
                                                 {"--size", "big"},
                                                 {"--mouse", "1,2,3"},
                                                 {"--date", "1,2,3,nan"},
                                                 {"--range", "5:4"},
                                                 {"--range", "5"},
                                                 {"--range", "5:6", "--frames", "5"},
                                                 {"--frames", "2", "--duration", "1"},
                                                 {"--duration", "1e9"}}) {
    EXPECT_EQ(run(command("x.png", options)).status, 2) << options[0] << " " << options[1];
  }
  EXPECT_EQ(run(command("x.tga", {})).status, 2);
  EXPECT_THAT(run(command("x.wav", {})).err, HasSubstr("no Sound pass and no music"));
  EXPECT_THAT(outputs(), testing::IsEmpty());
}

}  // namespace
}  // namespace fragplay::test
