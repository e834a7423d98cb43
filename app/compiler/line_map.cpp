#include "compiler/line_map.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/lexer.h"

namespace fragplay::compiler {
namespace {

std::string source_line(const SourceFile& file, std::uint32_t number) {
  constexpr std::size_t kLongest = 200;
  const std::string text = with_unix_newlines(file.text) + '\n';
  std::size_t start = 0;
  for (; number > 1 && start < text.size(); --number) start = text.find('\n', start) + 1;
  start = std::min(text.find_first_not_of(" \t", start), text.size());
  std::string line = text.substr(start, text.find('\n', start) - start);
  if (line.size() <= kLongest) return line;
  std::size_t cut = kLongest;
  while (cut > 0 && (line[cut] & 0xc0) == 0x80) --cut;
  return line.substr(0, cut) + " ...";
}

}  // namespace

std::uint32_t LineMap::add(const SourceFile& file) {
  ranges_.push_back({next_, &file});
  next_ += std::ranges::count(with_unix_newlines(file.text + '\n'), '\n');
  return ranges_.back().first;
}

const LineMap::Range& LineMap::range_at(std::uint32_t line) const {
  return *(std::ranges::upper_bound(ranges_, line, {}, &Range::first) - 1);
}

std::string LineMap::place(std::uint32_t line) const {
  return fmt::format("{}:{}", file_at(line).name, line_in_file(line));
}

Error LineMap::explain_alone(const SourceFault& fault, const SourceFile& pass_file) const {
  if (fault.line == 0) return {pass_file.name, fault.cause, fault.remedy};
  const std::uint32_t number = line_in_file(fault.line);
  const std::string column = fault.column == 0 ? "" : fmt::format(" (column {})", fault.column);
  return {place(fault.line),
          fmt::format("{}{}\n{:6} | {}", fault.cause, column, number, source_line(file_at(fault.line), number)),
          fault.remedy};
}

Error LineMap::explain(const SourceFault& fault, const SourceFile& pass_file) const {
  const Error first = explain_alone(fault, pass_file);
  std::string cause = first.cause();
  for (const SourceFault& other : fault.others) {
    const Error next = explain_alone(other, pass_file);
    cause += fmt::format("\n{}: {}", next.file(), next.cause());
  }
  return {first.file(), cause, fault.remedy};
}

}  // namespace fragplay::compiler
