#include "options/backend_options.h"

namespace fragplay {

void add_backend_options(Command& command, BackendOptions& options, std::optional<int>& threads) {
  command.choice("--backend", options.kind,
                 {{"auto", BackendKind::automatic}, {"vulkan", BackendKind::vulkan}, {"cpu", BackendKind::cpu}},
                 "What draws: auto takes a real GPU, else the interpreter (cpu)");
  command.integer("--gpu", 0, 255, into(options.gpu), "Which GPU, as `devices` numbers them");
  command.integer("--threads", 1, 1024, into(threads), "The interpreter's threads (all usable cores)");
}

}  // namespace fragplay
