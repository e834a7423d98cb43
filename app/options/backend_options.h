#pragma once

#include "backend/backend.h"
#include "options/command.h"

namespace fragplay {

// --backend and --gpu, and --threads for the interpreter.
void add_backend_options(Command& command, BackendOptions& options, std::optional<int>& threads);

}  // namespace fragplay
