#include "base/system/confined.h"
#include "commands.h"
#include "options/command_line.h"

// NOLINTNEXTLINE(bugprone-exception-escape): the commands run, and their errors are caught, in run_command_line
int main(int argc, char** argv) {
  using namespace fragplay::cli;
  fragplay::ConfinedWork::serve(argc, argv);
  fragplay::Command program("fragplay", "Plays, renders and packs fragment shaders, on a GPU or without one.");
  for (const auto add : {add_play_command, add_new_command, add_render_command, add_pack_command, add_import_command,
                         add_export_command, add_check_command, add_info_command, add_bench_command, add_dump_command,
                         add_yariv_command, add_media_command, add_devices_command}) {
    add(program);
  }
  return run_command_line(program, argc, argv);
}
