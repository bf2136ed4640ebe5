#include "tests/benchmarks/prefabs/station.hpp"

#include <random>

#include <fmt/format.h>

namespace worldbake::test {
namespace {

constexpr unsigned component_count = 600;
constexpr unsigned prefab_count = 1400;

class StationWriter {
 public:
  static std::string schema() {
    std::string text = R"(world: station
include: [prefabs.yaml, objects.yaml]
settings: {up: z}
layers: {main: {cell_size: 32, load_distance: 48}}
types:
  Entity: {fields: {name: optional<string>, description: optional<string>}}
structs:
  Part: {fields: {state: string, amount: i32}}
)";
    for (unsigned number = 0; number < component_count; ++number) {
      constexpr const char* fields[] = {
          "", "amount: i32", "amount: i32, rate: f32, path: string",
          "amount: i32, on: {type: bool, default: true}, parts: list<Part>"};
      text += fmt::format("  C{}: {{fields: {{{}}}}}\n", number, fields[number % 4]);
    }
    return text;
  }

  /// Each prefab extends an earlier one, and sets a few components.
  std::string prefabs() {
    std::string text = "prefabs:\n";
    for (unsigned number = 0; number < prefab_count; ++number) {
      text += fmt::format("  p{}:\n    {}\n", number,
                          number < 8 ? "type: Entity" : fmt::format("prefab: p{}", below(number)));
      text += fmt::format("    fields: {{name: {}, description: {}.}}\n    components:\n",
                          words(2, ' '), words(7, ' '));
      for (unsigned kind = skewed(component_count / 4), left = 2 + below(4); left != 0; --left) {
        text += "      " + component(kind) + '\n';
        kind += 1 + skewed(component_count / 7);
      }
    }
    return text;
  }

  std::string objects() {
    std::string text = "objects:\n";
    for (unsigned number = 0; number < 12'000; ++number) {
      const unsigned prefab = skewed(prefab_count) * 611 % prefab_count;
      text += fmt::format("- id: p{}_{}\n  position: [{}.5, {}.5]\n  prefab: p{}\n", prefab, number,
                          below(128), below(128), prefab);
      text += below(4) == 0 ? fmt::format("  rotation: {}\n", 90 * below(4)) : "";
      text += below(6) == 0 ? fmt::format("  components: {{{}}}\n", component(1 + below(3))) : "";
    }
    return text;
  }

 private:
  unsigned below(unsigned end) { return static_cast<unsigned>(random_() % end); }

  /// Low numbers are far more common than high ones.
  unsigned skewed(unsigned end) { return below(1 + below(1 + below(1 + below(end)))); }

  std::string words(unsigned count, char separator) {
    std::string text;
    for (unsigned word = 0; word < count; ++word) {
      text += word == 0 ? "" : std::string(1, separator);
      for (unsigned letters = 40'000 + skewed(3000) * 7919; letters != 0; letters /= 21) {
        text += "bcdfgklmprstvaeiouaei"[letters % 21];
      }
    }
    return text;
  }

  std::string component(unsigned kind) {
    std::string fields = kind % 4 == 0 ? "" : fmt::format("amount: {}", 5 * skewed(40));
    if (kind % 4 == 2) {
      fields += fmt::format(", rate: {}", skewed(50) / 10.0);
      fields += fmt::format(", path: {}", words(3, '/'));
    } else if (kind % 4 == 3) {
      fields += ", parts: [";
      for (unsigned left = 1 + below(4); left != 0; --left) {
        fields += fmt::format("{{state: {}, ", words(1, '-'));
        fields += fmt::format("amount: {}}}, ", skewed(10));
      }
      fields += ']';
    }
    return fmt::format("C{}: {{{}}}", kind, fields);
  }

  std::minstd_rand random_{1};
};

}  // namespace

void write_station(const ScratchFolder& folder) {
  StationWriter writer;
  folder.write("world/world.yaml", StationWriter::schema());
  folder.write("world/prefabs.yaml", writer.prefabs());
  folder.write("world/objects.yaml", writer.objects());
}

}  // namespace worldbake::test
