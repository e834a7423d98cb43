#include "options/command_line.h"

// It is in the C library of every system that we build for, and so costs a standalone player next to nothing.
#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <new>
#include <span>

#include "base/error.h"
#include "base/system/process.h"

namespace fragplay {
namespace {

using Arguments = std::span<char*>;  // the first is the command's own name

std::vector<std::string> names_of(const Option& option) {
  std::vector<std::string> names(1);
  for (const char letter : option.names) {
    if (letter == ',') {
      names.emplace_back();
    } else {
      names.back() += letter;
    }
  }
  return names;
}

std::string help_row(const std::string& term, const std::string& help) {
  constexpr std::size_t kHelpColumn = 30;
  const std::string start = "  " + term;
  const bool fits = start.size() < kHelpColumn;
  return start + (fits ? "" : "\n") + std::string(kHelpColumn - (fits ? start.size() : 0), ' ') + help + "\n";
}

std::string help_of(const Command& command, const std::string& path) {
  std::string usage = "Usage: " + path + " [OPTIONS]", positionals, options, subcommands;
  for (const Option& option : command.options()) {
    if (option.is_positional()) {
      usage += (option.required ? " " + option.names : " [" + option.names + "]") + (option.repeats ? "..." : "");
      positionals += help_row(option.names, option.help);
    } else {
      if (option.required) usage += " " + names_of(option).front() + " " + option.placeholder;
      options += help_row(option.names + " " + option.placeholder, option.help);
    }
  }
  for (const Command& one : command.subcommands()) subcommands += help_row(one.name(), one.help());
  if (!subcommands.empty()) usage += "\n       " + path + " COMMAND ...";
  const auto section = [](const char* title, const std::string& rows) { return rows.empty() ? "" : title + rows; };
  return command.help() + "\n" + usage + "\n" + section("\nCommands, each with a --help of its own:\n", subcommands) +
         section("\nArguments:\n", positionals) +
         section("\nOptions:\n", options + help_row("-h,--help", "Print this"));
}

// Gives each of a command's arguments to its option.
class ArgumentReader {
 public:
  explicit ArgumentReader(const Command& command) : options_(command.options()), counts_(options_.size()) {
    add_spellings({.names = "-h,--help"}, kHelp);
    for (std::size_t index = 0; index < options_.size(); ++index) {
      if (!options_[index].is_positional()) add_spellings(options_[index], index);
    }
    for (const Spelling& spelling : spellings_) {
      if (!spelling.name.starts_with("--")) continue;
      const int code = kFirstLongCode + static_cast<int>(&spelling - spellings_.data());
      long_options_.push_back(
          {&spelling.name[2], spelling.takes_value ? required_argument : no_argument, nullptr, code});
    }
    long_options_.emplace_back();
  }

  // False if they ask for the help. Throws UsageError.
  [[nodiscard]] bool read(Arguments arguments) {
    const auto count = static_cast<int>(arguments.size());
    opterr = 0;
    while (optind < count) {
      const std::string word = arguments[optind];
      const int code = getopt_long(count, arguments.data(), short_options_.c_str(), long_options_.data(), nullptr);
      if (code == -1) break;  // at "--"
      if (code == kPositionalCode) {
        take_positional(optarg);
      } else if (const std::size_t index = option_for(code, word); index != kHelp) {
        take(index, optarg ? optarg : "");
      } else {
        return false;
      }
    }
    for (const char* word : arguments.subspan(std::min(optind, count))) take_positional(word);
    for (std::size_t index = 0; index < options_.size(); ++index) {
      if (options_[index].required && counts_[index] == 0) throw UsageError(options_[index].names + " is required");
    }
    return true;
  }

 private:
  struct Spelling {
    std::string name;
    std::size_t option = 0;
    bool takes_value = false;
  };
  static constexpr std::size_t kHelp = SIZE_MAX;
  static constexpr int kPositionalCode = 1, kFirstLongCode = 256;

  void add_spellings(const Option& option, std::size_t index) {
    for (const std::string& name : names_of(option)) {
      spellings_.push_back({name, index, !option.placeholder.empty()});
      if (!name.starts_with("--")) short_options_ += name.substr(1) + (option.placeholder.empty() ? "" : ":");
    }
  }

  // `word` is the argument that getopt has answered with `code`.
  [[nodiscard]] std::size_t option_for(int code, const std::string& word) const {
    // Windows' getopt also answers so for a value too many.
    if (code == ':' && !word.contains('=')) throw UsageError(word + " needs a value");
    // getopt also takes the start of a name for all of it, so that --time could mean --timeout.
    const std::string name = word.starts_with("--") ? word.substr(0, word.find('=')) : word.substr(0, 2);
    const auto found = std::ranges::find(spellings_, name, &Spelling::name);
    if (found == spellings_.end()) throw UsageError("there is no option " + name);
    if (code == '?' || code == ':') throw UsageError(name + " takes no value");
    return found->option;
  }

  void take(std::size_t index, const std::string& value) {
    const Option& option = options_[index];
    if (++counts_[index] > 1 && !option.repeats) throw UsageError(option.names + " may be given only once");
    option.take(value);
  }

  void take_positional(const std::string& word) {
    for (std::size_t index = 0; index < options_.size(); ++index) {
      if (options_[index].is_positional() && (counts_[index] == 0 || options_[index].repeats)) return take(index, word);
    }
    throw UsageError("the argument '" + word + "' was not expected");
  }

  const std::vector<Option>& options_;
  std::vector<int> counts_;
  std::vector<Spelling> spellings_;
  std::string short_options_ = "-:";  // positional arguments come in their turn, and a missing value is told apart
  std::vector<option> long_options_;
};

int run_command(const Command& command, const std::string& path, Arguments arguments) {
  for (const Command& subcommand : command.subcommands()) {
    if (arguments.size() < 2 || subcommand.name() != arguments[1]) continue;
    return run_command(subcommand, path + " " + subcommand.name(), arguments.subspan(1));
  }
  if (ArgumentReader(command).read(arguments)) return command.run();
  std::fputs(printable(help_of(command, path)).c_str(), stdout);
  return 0;
}

}  // namespace

int run_command_line(const Command& program, int argc, char** argv) {
  system::connect_terminal();
  try {
    const int status = run_command(program, program.name(), {argv, static_cast<std::size_t>(argc)});
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
      throw Error("standard output", "cannot be written", "check the program or the disk that takes it");
    }
    return status;
  } catch (const UsageError& error) {
    system::report_failure(std::string(error.what()) + "\n  --help lists the options");
    return 2;
  } catch (const std::bad_alloc&) {
    system::report_failure("out of memory\n  try a smaller --size, or close other programs");
  } catch (const std::exception& error) {
    system::report_failure(error.what());
  }
  return 1;
}

}  // namespace fragplay
