#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/cooking/common/obj_lines.hpp"
#include "baker/cooking/common/srgb.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/mesh/geometry.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

using detail::MeshArray;

constexpr std::size_t most_corners = 4096;

/// A part's number, and the numbers of a position, a uv and a normal. Those count from 1, and 0
/// means none.
using Corner = std::array<std::uint32_t, 4>;

struct CornerHash {
  std::size_t operator()(const Corner& corner) const {
    return detail::hash(std::as_bytes(std::span(corner)));
  }
};

/// Each C library has its own words for these, such as `-nan(ind)`, `1.#QNAN` and `inf`.
bool is_spelling_of_no_number(std::string_view word) {
  std::string text(word);
  std::ranges::transform(text, text.begin(), lower);
  return std::ranges::any_of(std::array{"nan", "inf", "#", "\u221E"}, [&](const char* mark) {
    return text.find(mark) != std::string::npos;
  });
}

void note_material(const ObjLines& lines, ObjMaterials& materials) {
  if (lines.words().front() == "usemtl") {
    materials.names.insert(lines.name());
  } else if (lines.words().front() == "mtllib" && lines.words().size() > 1) {
    materials.libraries.push_back(lines.name());
  }
}

class ObjReader {
 public:
  ObjReader(std::string file, GeometryBudget& budget)
      : lines_(std::move(file), ObjLines::Kind::model), budget_(budget) {}

  Geometry read(ObjMaterials& materials, CookWarnings& warnings) {
    while (lines_.next()) {
      const std::string_view keyword = lines_.words().front();
      if (keyword == "v") {
        read_position();
      } else if (keyword == "vt") {
        const auto numbers = read_numbers(1);
        uvs_.push_back({numbers[0], 1 - numbers[1]});  // In OBJ, v = 0 is the bottom of the image.
      } else if (keyword == "vn") {
        const auto numbers = read_numbers(3);
        const Vector normal{numbers[0], numbers[1], numbers[2]};
        normals_.push_back(std::isnan(dot(normal, normal)) ? narrowed(normal)
                                                           : direction_of(normal));
      } else if (keyword == "f") {
        read_face(lines_.words().subspan(1));
      } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
        warn(warnings, Warning::ignored_data, "points, lines, curves and surfaces are ignored");
      } else {
        material_ = keyword == "usemtl" ? lines_.name() : material_;
        note_material(lines_, materials);
      }
    }
    if (geometry_.parts.empty()) {
      throw Uncookable("it has no faces");
    }
    return std::move(geometry_);
  }

 private:
  std::array<float, 6> read_numbers(std::size_t least) const {
    const std::span words = lines_.words().subspan(1);
    if (words.size() < least) {
      lines_.refuse(fmt::format("{} needs {}", quote(lines_.words()[0]), counted(least, "number")));
    }
    std::array<float, 6> numbers{};
    for (std::size_t index = 0; index < std::min(words.size(), numbers.size()); ++index) {
      const auto [number, fault] = parse_real<float>(words[index]);
      const bool is_finite = fault == NumberFault::none && std::isfinite(number);
      if (!is_finite && lines_.words()[0] != "v" && is_spelling_of_no_number(words[index])) {
        numbers[index] = std::numeric_limits<float>::quiet_NaN();  // The vertex is mended later.
        continue;
      }
      if (!is_finite) {
        const bool has_comma = words[index].find(',') != std::string_view::npos;
        lines_.refuse(fmt::format("{} is not a finite number{}", quote(words[index]),
                                  has_comma ? " (the decimal mark is '.')" : ""));
      }
      numbers[index] = number;
    }
    return numbers;
  }

  void read_position() {
    const auto numbers = read_numbers(3);
    positions_.push_back({numbers[0], numbers[1], numbers[2]});
    const bool has_color = lines_.words().size() > 6;
    if (has_color && std::max(std::max(numbers[3], numbers[4]), numbers[5]) >= 2) {
      lines_.refuse("a vertex's colour runs from 0 to 1, not to 255");
    }
    // OBJ's colours are sRGB by custom, and a mesh's are linear.
    colors_.push_back(
        has_color ? color_of(linear_of(numbers[3]), linear_of(numbers[4]), linear_of(numbers[5]), 1)
                  : Vertex().color);
    if (has_color) {
      geometry_.add_attribute(MeshArray::colors);
    }
  }

  void read_face(std::span<const std::string_view> words) {
    if (words.size() < 3 || words.size() > most_corners) {
      lines_.refuse(fmt::format("a face needs from 3 to {}, but has {}",
                                counted(most_corners, "corner"), counted(words.size(), "")));
    }
    const auto [found, is_new] = parts_.try_emplace(material_, geometry_.parts.size());
    if (is_new) {
      geometry_.parts.push_back({material_, {}, {}});
    }
    MeshPart& part = geometry_.parts[found->second];

    const std::size_t vertex_count = part.vertices.size();
    std::vector<std::uint32_t> indices;
    std::vector<Vec3> points;
    for (const std::string_view word : words) {
      indices.push_back(add_vertex(read_corner(word, found->second), part));
      points.push_back(part.vertices[indices.back()].position);
    }
    budget_.add(part.vertices.size() - vertex_count, 3 * (words.size() - 2));
    for (const std::size_t place : triangulate(points)) {
      part.indices.push_back(indices[place]);
    }
  }

  /// Reads a corner of a face, which is `1`, `1/2`, `1//3` or `1/2/3`.
  Corner read_corner(std::string_view rest, std::size_t part) const {
    const auto take = [&](std::size_t count, std::string_view keyword) -> std::uint32_t {
      const std::string_view text = rest.substr(0, keyword == "vn" ? rest.size() : rest.find('/'));
      rest.remove_prefix(std::min(text.size() + 1, rest.size()));
      return text.empty() && keyword != "v" ? 0 : read_index(text, count, keyword);
    };
    return {static_cast<std::uint32_t>(part), take(positions_.size(), "v"), take(uvs_.size(), "vt"),
            take(normals_.size(), "vn")};
  }

  /// Reads an index. A negative index counts back from the last item so far.
  std::uint32_t read_index(std::string_view text, std::size_t count,
                           std::string_view keyword) const {
    const auto [index, fault] = parse_integer(text);
    if (fault != NumberFault::none || index.magnitude == 0 || index.magnitude > count) {
      lines_.refuse(fmt::format("a face names the '{}' line {}, but there are {} before it",
                                keyword, quote(text), counted(count, "")));
    }
    return static_cast<std::uint32_t>(index.is_negative ? count + 1 - index.magnitude
                                                        : index.magnitude);
  }

  std::uint32_t add_vertex(const Corner& corner, MeshPart& part) {
    const auto [found, is_new] =
        vertices_.try_emplace(corner, static_cast<std::uint32_t>(part.vertices.size()));
    if (!is_new) {
      return found->second;
    }
    const auto [part_number, position, uv, normal] = corner;
    Vertex& vertex = part.vertices.emplace_back();
    vertex.position = positions_[position - 1];
    vertex.color = colors_[position - 1];
    if (uv != 0) {
      vertex.uv = uvs_[uv - 1];
      geometry_.add_attribute(MeshArray::uvs);
    }
    if (normal != 0) {
      vertex.normal = normals_[normal - 1];
      geometry_.add_attribute(MeshArray::normals);
    }
    return found->second;
  }

  ObjLines lines_;
  GeometryBudget& budget_;
  std::vector<Vec3> positions_;
  std::vector<Color> colors_;
  std::vector<Vec2> uvs_;
  std::vector<Vec3> normals_;
  std::string material_;
  std::map<std::string, std::size_t> parts_;
  tsl::robin_map<Corner, std::uint32_t, CornerHash> vertices_;
  Geometry geometry_;
};

}  // namespace

Geometry read_obj(std::string file, GeometryBudget& budget, ObjMaterials& materials,
                  CookWarnings& warnings) {
  return ObjReader(std::move(file), budget).read(materials, warnings);
}

ObjMaterials scan_obj_materials(std::string file) {
  ObjMaterials materials;
  for (ObjLines lines(std::move(file), ObjLines::Kind::model); lines.next();) {
    note_material(lines, materials);
  }
  return materials;
}

}  // namespace worldbake::baker
