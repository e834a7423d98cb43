#include "line_profile.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "debug/profile.h"
#include "sources/text_files.h"

namespace fragplay::cli {

std::vector<LineShare> profile_lines(const Project& source, const std::vector<CapturedPass>& passes,
                                     std::optional<cpu::SimdTarget> simd) {
  constexpr double kSamplingSeconds = 1;
  std::map<std::pair<std::string, std::uint32_t>, LineShare> by_place;  // Passes share Common and includes.
  double total = 0;
  for (const auto& [index, draw] : passes) {
    const compiler::LinedPass pass = compiler::compile_with_lines(source, index);
    const auto times = debug::time_lines(pass, draw, kSamplingSeconds / static_cast<double>(passes.size()), {simd});
    std::vector<std::vector<std::string_view>> texts;
    std::ranges::transform(pass.files, std::back_inserter(texts), debug::lines_of);
    for (std::size_t line = 0; line < times.size(); ++line) {
      total += times[line];
      const auto [file, number] = pass.lines[line];
      if (number == 0 || times[line] == 0) continue;
      const std::string& name = pass.files[file].name;
      const LineShare untimed{name, number, std::string(sources::trimmed(texts[file].at(number - 1)))};
      by_place.try_emplace({name, number}, untimed).first->second.share += times[line];
    }
  }
  auto shares = by_place | std::views::values | std::ranges::to<std::vector>();
  for (LineShare& line : shares) line.share /= total;
  std::ranges::stable_sort(shares, std::greater(), &LineShare::share);
  return shares;
}

}  // namespace fragplay::cli
