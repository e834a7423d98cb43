#include "cpu/simd_target.h"

#include <algorithm>
#include <string>

#include "base/error.h"
#include "cpu/simd/machine.h"

namespace fragplay::cpu {

#define FRAGPLAY_DECLARE_MACHINE(target) \
  namespace target {                     \
  extern const Machine kMachine;         \
  }
FRAGPLAY_DECLARE_MACHINE(avx512)
FRAGPLAY_DECLARE_MACHINE(avx2)
FRAGPLAY_DECLARE_MACHINE(sse4)
FRAGPLAY_DECLARE_MACHINE(neon)
#undef FRAGPLAY_DECLARE_MACHINE

namespace {

// Null if this build or this CPU lacks the target.
const Machine* usable_machine(SimdTarget target) {
#ifdef __x86_64__
  const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool has_avx2 =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  const bool has_avx512 =
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
  if (target == SimdTarget::avx512 && has_avx512) return &avx512::kMachine;
  if (target == SimdTarget::avx2 && has_avx2) return &avx2::kMachine;
  return target == SimdTarget::sse4 && has_sse4 ? &sse4::kMachine : nullptr;
#else
  return target == SimdTarget::neon ? &neon::kMachine : nullptr;
#endif
}

}  // namespace

std::string_view name_of(SimdTarget target) {
  constexpr std::string_view kNames[] = {"avx512", "avx2", "sse4", "neon"};
  return kNames[static_cast<int>(target)];
}

std::vector<SimdTarget> available_targets() {
  std::vector<SimdTarget> targets{SimdTarget::avx512, SimdTarget::avx2, SimdTarget::sse4, SimdTarget::neon};
  std::erase_if(targets, [](SimdTarget target) { return usable_machine(target) == nullptr; });
  return targets;
}

SimdTarget best_target() {
  const std::vector<SimdTarget> targets = available_targets();
  if (targets.empty()) throw Error("", "the interpreter needs a CPU with SSE4.2 or NEON", "use --backend vulkan");
  return targets.front();
}

const Machine& machine_for(SimdTarget target) {
  if (const Machine* machine = usable_machine(target)) return *machine;
  throw Error("", "this CPU cannot run " + std::string(name_of(target)) + " code",
              "leave out --simd, or choose a target that `fragplay devices` lists");
}

}  // namespace fragplay::cpu
