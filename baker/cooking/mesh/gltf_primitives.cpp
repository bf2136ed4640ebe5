#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/input/gltf/accessor.hpp"

namespace worldbake::baker {
namespace {

using detail::MeshArray;

enum class Mode { triangles = 4, strip, fan };

struct Attribute {
  std::string_view key;
  MeshArray array;
  std::size_t least_width;
  std::size_t most_width;
};

constexpr std::array<Attribute, 6> attributes{{{"POSITION", MeshArray::positions, 3, 3},
                                               {"NORMAL", MeshArray::normals, 3, 3},
                                               {"TANGENT", MeshArray::tangents, 4, 4},
                                               {"TEXCOORD_0", MeshArray::uvs, 2, 2},
                                               {"TEXCOORD_1", MeshArray::second_uvs, 2, 2},
                                               {"COLOR_0", MeshArray::colors, 3, 4}}};

void set_attribute(Vertex& vertex, MeshArray array, std::span<const float> v) {
  if (array == MeshArray::positions || array == MeshArray::normals) {
    (array == MeshArray::positions ? vertex.position : vertex.normal) = {v[0], v[1], v[2]};
  } else if (array == MeshArray::tangents) {
    vertex.tangent = {v[0], v[1], v[2], v[3]};
  } else if (array == MeshArray::colors) {
    vertex.color = color_of(v[0], v[1], v[2], v.size() > 3 ? v[3] : 1);
  } else {
    (array == MeshArray::uvs ? vertex.uv : vertex.second_uv) = {v[0], v[1]};
  }
}

std::vector<std::uint32_t> triangles_of(std::vector<std::uint32_t> run, Mode mode) {
  if (mode == Mode::triangles) {
    run.resize(run.size() / 3 * 3);
    return run;
  }
  std::vector<std::uint32_t> indices;
  for (std::size_t first = 0; first + 2 < run.size(); ++first) {
    const std::size_t odd = first % 2;
    const std::array triangle =
        mode == Mode::fan ? std::array{run[first + 1], run[first + 2], run[0]}
                          : std::array{run[first], run[first + 1 + odd], run[first + 2 - odd]};
    indices.insert(indices.end(), triangle.begin(), triangle.end());
  }
  return indices;
}

/// Renumbers `indices` to count only the vertices that they use, and returns those vertices in
/// their old order.
std::vector<std::uint32_t> keep_used(std::vector<std::uint32_t>& indices, std::size_t count) {
  std::vector<std::uint32_t> new_numbers(count);
  for (const std::uint32_t index : indices) {
    new_numbers[index] = 1;
  }
  std::vector<std::uint32_t> used;
  for (std::uint32_t index = 0; index < count; ++index) {
    if (std::exchange(new_numbers[index], static_cast<std::uint32_t>(used.size())) != 0) {
      used.push_back(index);
    }
  }
  for (std::uint32_t& index : indices) {
    index = new_numbers[index];
  }
  return used;
}

class PrimitiveReader {
 public:
  PrimitiveReader(const gltf::File& file, GeometryBudget& budget) : file_(file), budget_(budget) {}

  Geometry read(const Record& mesh) {
    for (const Record& primitive : mesh.records("primitives")) {
      MeshPart& part = geometry_.parts.emplace_back();
      if (const std::optional<Node> material = primitive.find("material")) {
        part.material = file_.item("materials", *material).text("name");
      }
      const Record sources(primitive.required("attributes"), "attributes");
      const std::optional<Node> written = primitive.find("mode");
      const auto mode = static_cast<Mode>(written ? to_integer(*written, "mode", 0, 6) : 4);
      if (mode >= Mode::triangles && sources.has("POSITION")) {
        read_triangles(primitive, sources, mode, part);
      }
    }
    return std::move(geometry_);
  }

 private:
  void read_triangles(const Record& primitive, const Record& sources, Mode mode, MeshPart& part) {
    const Record positions = file_.item("accessors", sources.required("POSITION"));
    if (primitive.has("extensions") && !positions.has("bufferView") && !positions.has("sparse")) {
      throw Damage{primitive.location_of("extensions"),
                   "this geometry is compressed, and cannot be decoded; export it without "
                   "compression"};
    }
    const std::size_t count = floats_of(attributes[0], sources.required("POSITION")).count();
    part.indices = triangles_of(read_run(primitive, mode, count), mode);

    const std::vector<std::uint32_t> used = keep_used(part.indices, count);
    budget_.add(used.size(), 0);
    part.vertices.resize(used.size());
    for (const Attribute& attribute : attributes) {
      const std::optional<Node> source = sources.find(attribute.key);
      if (!source) {
        continue;
      }
      const gltf::Floats& floats = floats_of(attribute, *source);
      if (floats.count() != count) {
        throw Damage{source->location(),
                     fmt::format("{} has {}, but POSITION has {}", attribute.key,
                                 counted(floats.count(), "element"), count)};
      }
      geometry_.add_attribute(attribute.array);
      for (std::size_t index = 0; index < used.size(); ++index) {
        set_attribute(part.vertices[index], attribute.array,
                      std::span(floats.values).subspan(used[index] * floats.width, floats.width));
      }
    }
  }

  std::vector<std::uint32_t> read_run(const Record& primitive, Mode mode,
                                      std::size_t vertex_count) {
    const std::optional<Node> source = primitive.find("indices");
    const std::uint64_t length =
        source ? file_.item("accessors", *source).required_count("count") : vertex_count;
    budget_.add(0, length * (mode == Mode::triangles ? 1 : 3));
    std::vector<std::uint32_t> run =
        source ? gltf::read_indices(file_, *source) : std::vector<std::uint32_t>(vertex_count);
    if (!source) {
      std::iota(run.begin(), run.end(), 0U);
    } else if (!run.empty() && std::ranges::max(run) >= vertex_count) {
      throw Damage{source->location(), fmt::format("an index is {}, but there are only {} vertices",
                                                   std::ranges::max(run), vertex_count)};
    }
    return run;
  }

  /// The primitives of a mesh often share all their vertices, which are then decoded once.
  const gltf::Floats& floats_of(const Attribute& attribute, Node source) {
    auto& [number, floats] = last_read_[static_cast<std::size_t>(attribute.array)];
    if (const std::size_t wanted = file_.check_index("accessors", source); number != wanted) {
      floats = gltf::read_floats(file_, source);
      number = wanted;
    }
    if (floats.width < attribute.least_width || floats.width > attribute.most_width) {
      throw Damage{source.location(),
                   fmt::format("{} has to have {} numbers for each vertex, not {}", attribute.key,
                               attribute.most_width, floats.width)};
    }
    return floats;
  }

  const gltf::File& file_;
  GeometryBudget& budget_;
  std::array<std::pair<std::optional<std::size_t>, gltf::Floats>, attributes.size()> last_read_;
  Geometry geometry_;
};

}  // namespace

Geometry read_gltf_primitives(const gltf::File& file, const Record& mesh, GeometryBudget& budget) {
  return PrimitiveReader(file, budget).read(mesh);
}

}  // namespace worldbake::baker
