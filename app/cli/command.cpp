#include "command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <new>

#include "base/error.h"

namespace fragplay::cli {
namespace {

std::vector<std::shared_ptr<void>> command_states;

template <class Number>
void add_number(CLI::App& app, const std::string& names, Number least, Number most,
                const std::function<void(Number)>& take, const std::string& help) {
  const auto checked = [=](const Number& value) {
    if (!(value >= least && value <= most)) {
      throw UsageError(fmt::format("{} takes a number from {} to {}, not {}", names, least, most, value));
    }
    take(value);
  };
  app.add_option_function<Number>(names, checked, help)->type_name("N");
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(0, 1);
  return Command(*app_->add_subcommand(name, help), *status_);
}

void Command::keep(const std::shared_ptr<void>& owner) { command_states.push_back(owner); }

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::required(const std::string& names, std::string& value, const std::string& help) {
  app_->add_option(names, value, help)->required()->type_name("PATH");
}

void Command::required(const std::string& names, std::vector<std::string>& values, const std::string& help) {
  app_->add_option(names, values, help)->required()->type_name("PATH");
}

void Command::text(const std::string& names, std::string& value, const std::string& placeholder,
                   const std::string& help) {
  app_->add_option(names, value, help)->type_name(placeholder);
}

void Command::integer(const std::string& names, int least, int most, const std::function<void(int)>& take,
                      const std::string& help) {
  add_number(*app_, names, least, most, take, help);
}

void Command::real(const std::string& names, double least, double most, const std::function<void(double)>& take,
                   const std::string& help) {
  add_number(*app_, names, least, most, take, help);
}

void Command::custom(const std::string& names, const std::string& placeholder,
                     const std::function<void(const std::string&)>& take, const std::string& help) {
  const auto take_all = [take](const CLI::results_t& given) {
    std::for_each(given.begin(), given.end(), take);
    return true;
  };
  app_->add_option(names, take_all, help)->type_name(placeholder)->take_all();
}

void Command::one_of(const std::string& names, const std::vector<std::string>& words,
                     const std::function<void(std::size_t)>& take, const std::string& help) {
  const std::string listed = fmt::format("{}", fmt::join(words, "|"));
  const auto pick = [=](const std::string& word) {
    const auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end()) throw UsageError(fmt::format("{} takes {}, not '{}'", names, listed, word));
    take(static_cast<std::size_t>(found - words.begin()));
  };
  custom(names, listed, pick, help);
}

void Command::on_run(const std::function<int()>& run) {
  app_->final_callback([run, app = app_, status = status_] {
    if (app->get_subcommands().empty()) *status = run();
  });
}

int run_command_line(int argc, char** argv, void (*declare)(Command& program)) {
  const auto bad_usage = [](const std::exception& error) {
    print_message(std::string(error.what()) + "\n  --help lists the commands and their options");
    return 2;
  };
  int status = 0;
  CLI::App app("Plays, renders and packs fragment shaders, on a GPU or without one.", "fragplay");
  app.set_version_flag("--version", "fragplay " FRAGPLAY_VERSION);
  try {
    Command program(app, status);
    declare(program);
    app.parse(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
      throw Error("standard output", "cannot be written", "check the program or the disk that takes it");
    }
    return status;
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return bad_usage(error);
  } catch (const UsageError& error) {
    return bad_usage(error);
  } catch (const std::bad_alloc&) {
    print_message("out of memory\n  try a smaller --size, or close other programs");
  } catch (const std::exception& error) {
    print_message(error.what());
  }
  return 1;
}

}  // namespace fragplay::cli
