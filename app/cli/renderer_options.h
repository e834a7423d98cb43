#pragma once

#include "backend/backend.h"
#include "options/command.h"

namespace fragplay::cli {

// --backend, --gpu, --pipeline, --threads, --simd and --debug (the validation layers). `options` is then ready for
// Backend, the interpreter included.
void add_renderer_options(Command& command, BackendOptions& options);

// --timeout, for the commands that draw with nobody watching.
void add_timeout_option(Command& command, double& seconds);

}  // namespace fragplay::cli
