#include "sources/take_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "compiler/lexer.h"
#include "sources/text_files.h"

namespace fragplay::sources {
namespace {

constexpr int kTakeFormat = 1;

std::string words_for(const Action& action) {
  const char* const state = action.down ? "down" : "up";
  switch (action.kind) {
    case Action::Kind::pointer: return fmt::format("pointer {} {}", action.value[0], action.value[1]);
    case Action::Kind::button: return fmt::format("button {}", state);
    case Action::Kind::key: return fmt::format("key {} {}", action.key, state);
    case Action::Kind::set: break;
  }
  return fmt::format("set {} {}", action.parameter, fmt::join(action.value, " "));
}

bool read_state(std::istream& words, bool& down) {
  std::string word;
  words >> word;
  down = word == "down";
  return down || word == "up";
}

bool read_action(const std::string& verb, std::istream& words, Action& action) {
  constexpr int kKeyCodes = 256;
  constexpr float kFarthestDrag = 1e5;  // in pictures
  if (verb == "pointer") {
    return words >> action.value[0] >> action.value[1] && std::hypot(action.value[0], action.value[1]) < kFarthestDrag;
  }
  if (verb == "button") {
    action.kind = Action::Kind::button;
    return read_state(words, action.down);
  }
  if (verb == "key") {
    action.kind = Action::Kind::key;
    return words >> action.key && action.key >= 0 && action.key < kKeyCodes && read_state(words, action.down);
  }
  action.kind = Action::Kind::set;
  if (verb != "set" || !(words >> action.parameter >> action.value[0])) return false;
  for (std::size_t component = 1; component < action.value.size() && !words.eof(); ++component) {
    if (!(words >> action.value[component])) return false;
  }
  return true;
}

// False if it makes no sense.
bool read_line(std::string_view line, Take& take) {
  std::istringstream words{std::string(line)};
  Action action;
  std::string verb;
  if (!(words >> action.seconds >> verb) || std::abs(action.seconds) > 1e9) return false;
  take.end = std::max(take.end, action.seconds);
  if (verb != "end") {
    if (!read_action(verb, words, action)) return false;
    take.actions.push_back(std::move(action));
  }
  return words.eof();
}

}  // namespace

std::string take_as_text(const Take& take) {
  std::string text = fmt::format("{} {}\n", kTakeMark, kTakeFormat);
  for (const Action& action : take.actions) text += fmt::format("{:.4f} {}\n", action.seconds, words_for(action));
  return text + fmt::format("{:.4f} end\n", take.end);
}

Take read_take(const std::string& path) {
  std::istringstream lines(compiler::with_unix_newlines(decode_text(read_source_file(path, {}), path)));
  Take take;
  bool has_begun = false;
  std::string whole_line;
  for (int number = 1; std::getline(lines, whole_line); ++number) {
    const std::string_view line = trimmed(std::string_view(whole_line).substr(0, whole_line.find('#')));
    if (line.empty()) continue;
    if (!has_begun) {
      if (!line.starts_with(kTakeMark)) break;
      if (trimmed(line.substr(kTakeMark.size())) != std::to_string(kTakeFormat)) {
        throw Error(path, "was written by a later fragplay", "open it with a newer release");
      }
      has_begun = true;
    } else if (!read_line(line, take)) {
      throw Error(fmt::format("{}:{}", path, number), "is not a time and an action",
                  "write seconds, then `pointer X Y`, `button down`, `key 32 up`, `set NAME VALUE` or `end`");
    }
  }
  if (!has_begun) throw Error(path, "is not a take", "`fragplay SOURCE --record TAKE` writes one");
  std::ranges::stable_sort(take.actions, {}, &Action::seconds);
  return take;
}

}  // namespace fragplay::sources
