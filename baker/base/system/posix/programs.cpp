#include "baker/base/system/programs.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "baker/base/system/system.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace worldbake::baker::system {
namespace {

/// Each program has a process group of its own, so that all of it can be killed. A terminal's
/// interrupt then does not reach it, and has to be passed on. There is a place for each thread.
std::array<std::atomic<pid_t>, 1024> running_groups;

void end_with_programs(int signal) {
  for (const std::atomic<pid_t>& group : running_groups) {
    if (const pid_t id = group; id != 0) {
      kill(-id, SIGKILL);
    }
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void pass_on_interrupts() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      if (const auto earlier = std::signal(signal, end_with_programs); earlier != SIG_DFL) {
        std::signal(signal, earlier);
      }
    }
  });
}

void replace_running_group(pid_t from, pid_t to) {
  for (std::atomic<pid_t>& group : running_groups) {
    if (pid_t expected = from; group.compare_exchange_strong(expected, to)) {
      return;
    }
  }
}

/// Starts a program that prints to `output`, and gives zero or the system's error.
int spawn(pid_t& child, std::vector<std::string> arguments, const std::filesystem::path& folder,
          int output) {
  std::vector<char*> words;
  std::ranges::transform(arguments, std::back_inserter(words),
                         [](auto& each) { return each.data(); });
  words.push_back(nullptr);
  std::vector<char*> variables;
  for (char** each = environ; *each != nullptr; ++each) {
    if (!std::string_view(*each).starts_with("WORLDBAKE_")) {
      variables.push_back(*each);
    }
  }
  variables.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawn(&child, words[0], &actions, &attributes, words.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/// Waits briefly for a program to print, and keeps the end of what it does. Gives whether it did.
bool read_output(pollfd& pipe, int milliseconds, ProgramOutcome& outcome) {
  std::array<char, 4096> piece{};
  if (poll(&pipe, 1, milliseconds) <= 0) {
    return false;
  }
  const ssize_t size = read(pipe.fd, piece.data(), piece.size());
  if (size <= 0) {
    pipe.fd = size == 0 ? -1 : pipe.fd;
    return false;
  }
  outcome.add_output({piece.data(), static_cast<std::size_t>(size)});
  return true;
}

ProgramOutcome wait_for(pid_t child, int output, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  const auto has_time = [&] { return std::chrono::steady_clock::now() < deadline; };
  ProgramOutcome outcome;
  pollfd pipe{output, POLLIN, 0};
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (!has_time()) {
      kill(-child, SIGKILL);
      outcome.failure = fmt::format("timed out after {} s", limit.count());
    }
    read_output(pipe, pipe.fd >= 0 ? 20 : 1, outcome);
  }
  // What the program has left running may keep the pipe open, so this does not wait for its end.
  for (int pieces = 0; pieces < 256 && read_output(pipe, 0, outcome); ++pieces) {
  }
  if (outcome.failure.empty() && status != 0) {
    outcome.failure = WIFEXITED(status) ? fmt::format("exited with {}", WEXITSTATUS(status))
                                        : fmt::format("was ended by signal {}", WTERMSIG(status));
  }
  return outcome;
}

}  // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  const bool is_path = name.find('/') != std::string::npos;
  std::istringstream folders(is_path || search_path == nullptr ? "." : search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code ignored;
    const auto path = std::filesystem::absolute(std::filesystem::path(folder) / name, ignored);
    if (std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0) {
      return path;
    }
  }
  return std::nullopt;
}

ProgramOutcome run_program(std::span<const std::filesystem::path> arguments,
                           const std::filesystem::path& folder, std::chrono::seconds limit) {
  // macOS has no `pipe2`, so the lock keeps another thread's program from inheriting these ends.
  static std::mutex starting;
  std::unique_lock lock(starting);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw Failure("run", arguments[0], {errno, std::generic_category()});
  }
  for (const int end : ends) {
    fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  pass_on_interrupts();
  pid_t child = 0;
  const int error = spawn(child, {arguments.begin(), arguments.end()}, folder, ends[1]);
  close(ends[1]);
  lock.unlock();
  ProgramOutcome outcome;
  if (error == 0) {
    replace_running_group(0, child);
    outcome = wait_for(child, ends[0], limit);
    replace_running_group(child, 0);
  } else {
    outcome.failure = "could not be started: " + std::generic_category().message(error);
  }
  close(ends[0]);
  return outcome;
}

TemporaryFolder::TemporaryFolder() {
  const char* parent = std::getenv("TMPDIR");
  std::string name =
      std::filesystem::absolute(parent != nullptr && *parent != '\0' ? parent : "/tmp") /
      "worldbake-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw Failure("create the folder", name, {errno, std::generic_category()});
  }
  path_ = name;
}

}  // namespace worldbake::baker::system
