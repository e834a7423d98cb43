#pragma once

#include <optional>
#include <vector>

#include "demo/formula.h"
#include "playback/loaded_pass.h"
#include "playback/target.h"

// What follows from which pass reads and writes what. Targets are numbered as Scene::buffers, and then comes Cube A.
namespace fragplay {

// The indices of the passes of a frame: the buffers in the file's order, the Cubemap pass, then Image.
[[nodiscard]] std::vector<int> frame_order(const Scene& scene);

// A pass may be wired to channels that its code never reads.
[[nodiscard]] std::vector<const Channel*> channels_read_by(const LoadedPass& loaded);
[[nodiscard]] std::optional<int> target_read_by(const Channel& channel, const Scene& scene);
[[nodiscard]] std::optional<int> target_written_by(const Pass& pass, const Scene& scene);

// Cube A is left out unless some pass touches it. `passes` are in frame order.
[[nodiscard]] std::vector<TargetSpec> plan_targets(const Scene& scene, const std::vector<LoadedPass>& passes,
                                                   const FormulaInputs& sizes);

// Whether anything that an earlier frame left in a target can show.
[[nodiscard]] bool targets_have_memory(const Scene& scene, const std::vector<LoadedPass>& passes);

}  // namespace fragplay
