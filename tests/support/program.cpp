#include "tests/support/program.hpp"

#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

Outcome run_program(const std::filesystem::path& folder, const std::vector<std::string>& command) {
  const ScratchFolder streams;
  constexpr int create = O_WRONLY | O_CREAT;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, (streams.path() / "output").c_str(), create, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams.path() / "errors").c_str(), create, 0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  std::vector<char*> words(command.size() + 1);
  for (std::size_t index = 0; index < command.size(); ++index) {
    words[index] = const_cast<char*>(command[index].c_str());
  }
  pid_t child = 0;
  const int failure = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    throw std::system_error(failure, std::generic_category(), command[0]);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("output"),
          streams.read("errors")};
}

std::string worldbake_program() {
  return WORLDBAKE_PROGRAM;
}

Outcome run_worldbake(const std::filesystem::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), worldbake_program());
  return run_program(folder, arguments);
}

}  // namespace worldbake::test
