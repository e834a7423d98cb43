#pragma once

#include <sstream>
#include <string>

#include "support/process.h"

namespace fragplay::test {

// The environment in which the software driver passes for a real GPU with one of the faults of faulty_gpu.cpp.
inline Words faulty_gpu(const std::string& fault, int after_submissions = 5) {
  return {std::string("LD_LIBRARY_PATH=") + FAULTY_GPU_FOLDER, "GPU_FAULT=" + fault,
          "GPU_FAULT_AFTER=" + std::to_string(after_submissions)};
}

// The same, beside a healthy integrated GPU, which is SwiftShader.
inline Words faulty_and_second_gpu(const std::string& fault, int after_submissions = 5) {
  Words environment = faulty_gpu(fault, after_submissions);
  environment.insert(environment.end(), {std::string("VK_ADD_DRIVER_FILES=") + SWIFTSHADER, "GPU_SECOND=SwiftShader"});
  return environment;
}

// A line that a watched or weak GPU has logged.
struct Submission {
  int draws = 0;
  int weak_milliseconds = 0;
  int earlier_in_flight = 0;
};

inline std::vector<Submission> submissions_in(const std::string& log) {
  std::vector<Submission> all;
  std::istringstream lines(log);
  for (Submission one; lines >> one.draws >> one.weak_milliseconds >> one.earlier_in_flight;) all.push_back(one);
  return all;
}

}  // namespace fragplay::test
