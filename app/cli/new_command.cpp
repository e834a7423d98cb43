#include <fmt/format.h>

#include "commands.h"
#include "sources/new_project.h"

namespace fragplay::cli {

void add_new_command(Command& program) {
  Command& command = program.subcommand("new", "Write a project to start from");
  auto& folder = command.state<std::string>();
  command.required("DIR", folder, "The folder to write");
  command.on_run([&folder] {
    if (folder.empty()) throw UsageError("DIR must name a folder");
    sources::write_new_project(folder);
    print_message(fmt::format("wrote {0}; `fragplay {0}` plays it, and E there opens its code", folder));
    return 0;
  });
}

}  // namespace fragplay::cli
