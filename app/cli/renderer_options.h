#pragma once

#include "backend/backend.h"
#include "cpu/cpu_renderer.h"
#include "options/command.h"

namespace fragplay::cli {

// --backend, --gpu, --pipeline, --threads, --simd and --debug (the validation layers). `options` is then ready for
// Backend, the interpreter included. Returns the interpreter's part of them, which lasts as long as the command.
const cpu::Options& add_renderer_options(Command& command, BackendOptions& options);

// --timeout, for the commands that draw with nobody watching.
void add_timeout_option(Command& command, double& seconds);

}  // namespace fragplay::cli
