#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
}

namespace fragplay::cli {

// A command line that makes no sense; the exit status is 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One command's view of CLI11, whose header takes too long to compile to be in every command's file.
// A name without dashes is positional. What an option writes to must outlive the run: see state().
class Command {
 public:
  explicit Command(CLI::App& app, int& status) : app_(&app), status_(&status) {}

  [[nodiscard]] Command subcommand(const std::string& name, const std::string& help);

  // An object for the command's options that lives as long as the command does.
  template <class State>
  [[nodiscard]] State& state() {
    auto owner = std::make_shared<State>();
    keep(owner);
    return *owner;
  }

  void flag(const std::string& names, bool& value, const std::string& help);
  void required(const std::string& names, std::string& value, const std::string& help);
  void required(const std::string& names, std::vector<std::string>& values, const std::string& help);
  void text(const std::string& names, std::string& value, const std::string& placeholder, const std::string& help);
  void integer(const std::string& names, int least, int most, const std::function<void(int)>& take,
               const std::string& help);
  void real(const std::string& names, double least, double most, const std::function<void(double)>& take,
            const std::string& help);
  // `take` is called each time that the option is given, and may throw UsageError.
  void custom(const std::string& names, const std::string& placeholder,
              const std::function<void(const std::string&)>& take, const std::string& help);

  template <class Target, class Value>
  void choice(const std::string& names, Target& target, const std::vector<std::pair<std::string, Value>>& choices,
              const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& entry : choices) words.push_back(entry.first);
    one_of(
        names, words, [&target, choices](std::size_t index) { target = choices[index].second; }, help);
  }

  // `run` returns the exit status. It runs unless one of this command's subcommands does.
  void on_run(const std::function<int()>& run);

 private:
  void keep(const std::shared_ptr<void>& owner);
  void one_of(const std::string& names, const std::vector<std::string>& words,
              const std::function<void(std::size_t)>& take, const std::string& help);

  CLI::App* app_;
  int* status_;
};

// A `take` that stores the value.
template <class Target>
[[nodiscard]] auto into(Target& target) {
  return [&target](auto value) { target = value; };
}

// Parses the arguments for the commands that `declare` adds to the program, and runs one. Returns the exit status.
int run_command_line(int argc, char** argv, void (*declare)(Command& program));

}  // namespace fragplay::cli
