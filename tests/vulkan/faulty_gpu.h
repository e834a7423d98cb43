#pragma once

#include <string>

#include "support/process.h"

namespace fragplay::test {

// The environment in which the software driver passes for a real GPU with one of the faults of faulty_gpu.cpp.
inline Words faulty_gpu(const std::string& fault, int after_submissions = 5) {
  return {std::string("LD_LIBRARY_PATH=") + FAULTY_GPU_FOLDER, "GPU_FAULT=" + fault,
          "GPU_FAULT_AFTER=" + std::to_string(after_submissions)};
}

}  // namespace fragplay::test
