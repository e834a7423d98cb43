#include "base/error.h"
#include "base/files.h"
#include "base/input_files.h"
#include "base/limits.h"
#include "commands.h"
#include "yariv/yariv.h"

namespace fragplay::cli {
namespace {

struct YarivOptions {
  std::string input, output;
  bool strip = false;
};

void add_conversion(Command& command, YarivOptions& options, const std::function<Bytes(ByteView)>& convert) {
  command.required("IN", options.input, "The file to read");
  command.required("OUT", options.output, "The file to write");
  command.flag("--strip", options.strip, "Drop names, source text and line numbers");
  command.on_run([&options, convert] {
    InputFiles inputs;
    inputs.add(options.input);
    inputs.refuse_as_output(options.output);
    try {
      write_file(options.output, convert(read_file(options.input, limits::kSourceFileBytes)));
    } catch (const Error& error) {
      throw error.in_file(options.input);
    }
    return 0;
  });
}

}  // namespace

void add_yariv_command(Command& program) {
  Command& command = program.subcommand("yariv", "Encode or decode a bare SPIR-V module");
  auto& options = command.state<YarivOptions>();
  add_conversion(command.subcommand("encode", "SPIR-V to yariv"), options, [&options](ByteView file) {
    return yariv::encode(yariv::spirv_from_bytes(file), yariv::Strip{options.strip});
  });
  add_conversion(command.subcommand("decode", "yariv to SPIR-V"), options, [&options](ByteView file) {
    Spirv module = yariv::decode(file);
    if (options.strip) module = yariv::decode(yariv::encode(module, yariv::Strip::yes));
    return Bytes(bytes_of(module).begin(), bytes_of(module).end());
  });
  command.on_run([]() -> int { throw UsageError("yariv needs encode or decode"); });
}

}  // namespace fragplay::cli
