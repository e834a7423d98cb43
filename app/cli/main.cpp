#include "commands.h"

namespace fragplay::cli {
namespace {

void add_commands(Command& program) {
  for (const auto add :
       {add_play_command, add_render_command, add_pack_command, add_import_command, add_check_command, add_info_command,
        add_bench_command, add_dump_command, add_yariv_command, add_media_command, add_devices_command}) {
    add(program);
  }
}

}  // namespace
}  // namespace fragplay::cli

// NOLINTNEXTLINE(bugprone-exception-escape): the commands run, and their errors are caught, in run_command_line
int main(int argc, char** argv) { return fragplay::cli::run_command_line(argc, argv, fragplay::cli::add_commands); }
