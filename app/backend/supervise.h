#pragma once

#include <functional>

#include "backend/backend.h"
#include "backend/watchdog.h"

// Keeps work that nobody watches from hanging: on an endless loop, on a failing GPU, or past an interrupt.
namespace fragplay {

inline constexpr double kUsualTimeout = 60;

// Runs `work` on a new renderer, which is cancelled after `timeout` seconds without progress, or at an interrupt. If a
// GPU fails or is stuck and the back end can fall back, runs it again there. Throws Error.
void supervise(Backend& backend, double timeout, const std::function<void(Renderer&, Watchdog&)>& work);

// Throws Error after an interrupt that system::catch_interrupts() has caught, so that unfinished files are removed.
void check_not_interrupted();

}  // namespace fragplay
