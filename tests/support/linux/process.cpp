#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace fragplay::test {

Process::Process(const Words& command, const Words& environment, const std::string& folder) {
  Words words{"env", "-C", folder, "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
  for (const std::string kind : {"CACHE", "STATE", "CONFIG", "DATA"}) {
    words.push_back("XDG_" + kind + "_HOME=" + home_.path(kind));
  }
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, home_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, home_.write("err", "").c_str(), O_WRONLY, 0);
  const int failure = posix_spawnp(&pid_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::runtime_error("cannot start " + command.front());
}

void Process::end() { kill(pid_, SIGKILL); }

void Process::reap(bool waiting) {
  int raw = 0;
  if (!status_ && waitpid(pid_, &raw, waiting ? 0 : WNOHANG) == pid_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
}

}  // namespace fragplay::test
