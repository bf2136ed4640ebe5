// A studio's own cooker. It turns the drawing of a maze into the number of steps from each cell to
// the way out: a byte for the width, and then a byte for each cell, which is 255 if there is no
// way.
#include <cstddef>
#include <fstream>
#include <iostream>
#include <queue>
#include <string>

namespace {

constexpr char no_way = '\xFF';

std::string count_steps(const std::string& cells, std::size_t width) {
  std::string steps(cells.size(), no_way);
  std::queue<std::size_t> frontier({cells.find('E')});
  for (steps[frontier.front()] = 0; !frontier.empty(); frontier.pop()) {
    const std::size_t here = frontier.front();
    const std::size_t left = here % width > 0 ? here - 1 : here;
    const std::size_t right = here % width + 1 < width ? here + 1 : here;
    for (const std::size_t next : {left, right, here - width, here + width}) {
      if (next < cells.size() && cells[next] != '#' && steps[next] == no_way) {
        steps[next] = static_cast<char>(steps[here] + 1);
        frontier.push(next);
      }
    }
  }
  return steps;
}

}  // namespace

// This cooker has no options and reads no other file, so it needs only the first two paths.
int main(int count, char** paths) {
  if (count != 5) {
    std::cerr << "usage: count_steps INPUT OUTPUT OPTIONS DEPFILE\n";
    return 2;
  }
  std::ifstream input(paths[1]);
  std::string cells;
  std::size_t width = 0;
  for (std::string row; input >> row; cells += row) {
    if (width != 0 && row.size() != width) {
      std::cerr << "the rows differ in length\n";
      return 1;
    }
    width = row.size();
  }
  if (cells.find('E') == std::string::npos || cells.size() > 255) {
    std::cerr << "a maze needs a way out, marked E, and may have 255 cells\n";
    return 1;
  }
  std::ofstream output(paths[2], std::ios::binary);
  output << static_cast<char>(width) << count_steps(cells, width) << std::flush;
  return output ? 0 : 1;
}
