#pragma once

#include <functional>
#include <list>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace fragplay {

// A command line that makes no sense; the exit status is 2.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One option, or with a name that has no dashes, one positional argument.
struct Option {
  std::string names;        // as "-o,--output"
  std::string placeholder;  // for its value in the help; empty if it takes none
  std::string help;
  std::function<void(const std::string&)> take;
  bool required = false;
  bool repeats = false;

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
};

template <class Value>
using Choices = std::vector<std::pair<std::string, Value>>;

// A program or one of its subcommands, as data for run_command_line(). What an option writes to must outlive the run:
// see state().
class Command {
 public:
  Command(std::string name, std::string help) : name_(std::move(name)), help_(std::move(help)) {}

  [[nodiscard]] Command& subcommand(const std::string& name, const std::string& help);

  // An object for the command's options that lives as long as the command does.
  template <class State>
  [[nodiscard]] State& state() {
    auto owner = std::make_shared<State>();
    states_.push_back(owner);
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

  template <class Value>
  void choice(const std::string& names, Value& target, const Choices<Value>& choices, const std::string& help) {
    std::vector<std::string> words;
    words.reserve(choices.size());
    for (const auto& entry : choices) words.push_back(entry.first);
    one_of(names, words, [&target, choices](std::size_t index) { target = choices[index].second; }, help);
  }

  // `run` returns the exit status. It runs unless one of this command's subcommands does.
  void on_run(std::function<int()> run) { run_ = std::move(run); }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& help() const { return help_; }
  [[nodiscard]] const std::vector<Option>& options() const { return options_; }
  [[nodiscard]] const std::list<Command>& subcommands() const { return subcommands_; }
  [[nodiscard]] int run() const { return run_(); }

 private:
  void one_of(const std::string& names, const std::vector<std::string>& words,
              const std::function<void(std::size_t)>& take, const std::string& help);

  std::string name_, help_;
  std::vector<Option> options_;
  std::list<Command> subcommands_;
  std::vector<std::shared_ptr<void>> states_;
  std::function<int()> run_;
};

// A `take` that stores the value.
template <class Target>
[[nodiscard]] auto into(Target& target) {
  return [&target](auto value) { target = std::move(value); };
}

}  // namespace fragplay
