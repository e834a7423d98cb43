#pragma once

#include "options/command.h"

namespace fragplay {

// The whole of a main(): reads the arguments for `program` or one of its subcommands, and runs that, or prints its
// --help. Reports what is thrown, and returns the exit status.
[[nodiscard]] int run_command_line(const Command& program, int argc, char** argv);

}  // namespace fragplay
