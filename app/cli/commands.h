#pragma once

#include "options/command.h"

// Each is defined in the file of its name.
namespace fragplay::cli {

void add_play_command(Command& program);
void add_new_command(Command& program);
void add_render_command(Command& program);
void add_pack_command(Command& program);
void add_import_command(Command& program);
void add_export_command(Command& program);
void add_check_command(Command& program);
void add_info_command(Command& program);
void add_bench_command(Command& program);
void add_dump_command(Command& program);
void add_yariv_command(Command& program);
void add_media_command(Command& program);
void add_devices_command(Command& program);

}  // namespace fragplay::cli
