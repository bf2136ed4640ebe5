// Stands for a game, and is compiled and linked with its flags.
#include <bit>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include <worldbake/shapes.hpp>

namespace worldbake::test {
void print_arithmetic(double nan, double infinity);  // NOLINT(*-redundant-declaration)
}

int main() {
  const worldbake::Ray ray;
  std::printf("a ray's length is %" PRIx64 "\n", std::bit_cast<std::uint64_t>(ray.length));
  worldbake::test::print_arithmetic(std::strtod("nan", nullptr), std::strtod("inf", nullptr));
}
