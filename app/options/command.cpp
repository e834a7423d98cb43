#include "options/command.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace fragplay {
namespace {

std::string number_text(double number) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.15g", number);
  return text.data();
}

double read_number(const std::string& names, const std::string& text, double least, double most) {
  char* end = nullptr;
  double value = std::strtod(text.c_str(), &end);
  if (*end == '/' && end != text.c_str()) value /= std::strtod(end + 1, &end);
  if (!text.empty() && *end == '\0' && value >= least && value <= most) return value;
  throw UsageError(names + " takes a number from " + number_text(least) + " to " + number_text(most) + ", not " + text);
}

}  // namespace

Command& Command::subcommand(const std::string& name, const std::string& help) {
  return subcommands_.emplace_back(name, help);
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  options_.push_back({names, "", help, [&value](const std::string&) { value = true; }});
  options_.back().repeats = true;
}

void Command::required(const std::string& names, std::string& value, const std::string& help) {
  text(names, value, "PATH", help);
  options_.back().required = true;
}

void Command::required(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  custom(names, "PATH", [&values](const std::string& value) { values.push_back(value); }, help);
  options_.back().required = true;
}

void Command::text(const std::string& names, std::string& value, const std::string& placeholder,
                   const std::string& help) {
  options_.push_back({names, placeholder, help, into(value)});
}

void Command::integer(const std::string& names, int least, int most, const std::function<void(int)>& take,
                      const std::string& help) {
  const auto take_text = [=](const std::string& text) {
    const double value = read_number(names, text, least, most);
    if (value != std::floor(value)) throw UsageError(names + " takes a whole number, not " + text);
    take(static_cast<int>(value));
  };
  options_.push_back({names, "N", help, take_text});
}

void Command::real(const std::string& names, double least, double most, const std::function<void(double)>& take,
                   const std::string& help) {
  options_.push_back({names, "N", help, [=](const std::string& text) { take(read_number(names, text, least, most)); }});
}

void Command::custom(const std::string& names, const std::string& placeholder,
                     const std::function<void(const std::string&)>& take, const std::string& help) {
  options_.push_back({names, placeholder, help, take});
  options_.back().repeats = true;
}

void Command::one_of(const std::string& names, const std::vector<std::string>& words,
                     const std::function<void(std::size_t)>& take, const std::string& help) {
  std::string listed;
  for (const std::string& word : words) listed += (listed.empty() ? "" : "|") + word;
  const auto pick = [=](const std::string& word) {
    const auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end()) throw UsageError(names + " takes " + listed + ", not '" + word + "'");
    take(static_cast<std::size_t>(found - words.begin()));
  };
  custom(names, listed, pick, help);
}

}  // namespace fragplay
