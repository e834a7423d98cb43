// usage: child print WORD... | copy PATH | complain | flood | sleep | close
// What the tests of ChildProcess run.
#include <chrono>
#include <cstdio>
#include <string>
#include <thread>

#include "base/system/process.h"

namespace {

void copy(std::FILE* from, std::FILE* to) {
  for (int c = std::fgetc(from); c != EOF; c = std::fgetc(from)) std::fputc(c, to);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string job = argv[1];
  fragplay::system::prepare_raw_output();
  for (int i = 2; job == "print" && i < argc; ++i) std::printf("[%s]", argv[i]);
  if (job == "copy") copy(argv[2] == std::string("fd:") ? stdin : std::fopen(argv[2], "rb"), stdout);  // as ffmpeg does
  if (job == "complain") copy(stdin, stderr);
  while (job == "flood" && std::puts("y") != EOF) {
  }
  if (job == "close") std::fclose(stdout);
  if (job == "sleep" || job == "close") std::this_thread::sleep_for(std::chrono::hours(1));
  return job == "complain" ? 3 : 0;
}
