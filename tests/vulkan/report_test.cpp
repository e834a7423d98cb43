#include <gmock/gmock.h>

#include <filesystem>

#include "faulty_gpu.h"

namespace fragplay {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

const std::string kTestShaders = TEST_DATA_DIR "/shaders";

test::Outcome report_on(const test::Words& sources, const std::string& program, const test::Words& environment = {}) {
  test::Words command{TEST_DATA_DIR "/../../build_scripts/gpu-report.sh", "--program", program};
  command.insert(command.end(), sources.begin(), sources.end());
  return test::run(command, environment);
}

std::string built_program() { return test::fragplay_command({}).front(); }

TEST(GpuReport, TheTestShadersAgreeWithTheInterpreter) {
  test::Words sources;
  for (const auto& entry : std::filesystem::directory_iterator(kTestShaders)) sources.push_back(entry.path());
  const test::Outcome outcome = report_on(sources, built_program());
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("remainders.glsl +100.0% +100.0% +[0-9.]+ +[0-9.]+\n"));
  EXPECT_THAT(outcome.out, testing::Not(HasSubstr("layers are not installed")));
}

TEST(GpuReport, FindsAWrongPictureAndAFailure) {
  const test::Scratch files;
  const test::Words sources{kTestShaders + "/feedback.glsl"};
  // Under this, the compute pipeline draws another shader.
  const std::string liar =
      files.write("liar", "#!/bin/sh\ncase $* in render*compute*) shift 2; set -- render '" + kTestShaders +
                              "/tables.glsl' \"$@\";; esac\nexec '" + built_program() + "' \"$@\"\n");
  std::filesystem::permissions(liar, std::filesystem::perms::owner_all);
  const test::Outcome wrong = report_on(sources, liar);
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out, ContainsRegex("100.0% +WRONG .*1 of 2 pictures"));

  const test::Outcome lost = report_on(sources, built_program(), test::faulty_gpu("memory"));
  EXPECT_EQ(lost.status, 1);
  EXPECT_THAT(lost.out + lost.err, HasSubstr("out of memory"));
}

}  // namespace
}  // namespace fragplay
