#include "baker/system/system.hpp"
#include "cli/program/program.hpp"

int main(int count, char** arguments) {
  worldbake::baker::system::survive_file_size_limit();
  return static_cast<int>(worldbake::cli::run(count, arguments));
}
