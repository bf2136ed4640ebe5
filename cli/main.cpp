#include <cfenv>

#include "cli/program.hpp"

int main(int count, char** arguments) {
  // Linked with a game's -ffast-math, the program would start out taking tiny numbers for zero.
  std::fesetenv(FE_DFL_ENV);
  return static_cast<int>(worldbake::cli::run(count, arguments));
}
