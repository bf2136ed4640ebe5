#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/mesh/gltf_meshes.hpp"
#include "baker/input/gltf/accessor.hpp"
#include "baker/input/gltf/draco.hpp"

namespace worldbake::baker {
namespace {

using detail::MeshArray;

constexpr std::size_t most_morph_targets = 4096;

enum class Mode { triangles = 4, strip, fan };

struct Attribute {
  std::string_view key;
  MeshArray array;
  std::size_t least_width;
  std::size_t most_width;
};

/// The first three are those that morph targets can move.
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
  explicit PrimitiveReader(const GltfMeshContext& context)
      : context_(context), file_(context.file) {}

  Geometry read(const Record& mesh) {
    describe_morph_targets(mesh);
    for (const Record& primitive : mesh.records("primitives")) {
      MeshPart& part = geometry_.parts.emplace_back();
      if (const std::optional<NeededResource> material = material_of(file_, primitive)) {
        part.material = file_.item("materials", primitive.required("material")).text("name");
        part.material_id = material->id();
      }
      const Record sources(primitive.required("attributes"), "attributes");
      const std::optional<Node> written = primitive.find("mode");
      const auto mode = static_cast<Mode>(written ? to_integer(*written, "mode", 0, 6) : 4);
      if (mode >= Mode::triangles && sources.has("POSITION")) {
        read_triangles(primitive, sources, mode, part);
        read_vertices(sources, part);
        restore_uvs(primitive, sources, part);
        read_deformations(primitive, sources, part);
      }
    }
    return std::move(geometry_);
  }

 private:
  // The names are where Blender and most other exporters put them.
  void describe_morph_targets(const Record& mesh) {
    std::size_t count = 0;
    for (const Record& primitive : mesh.records("primitives")) {
      count = std::max(count, primitive.records("targets").size());
    }
    if (count > most_morph_targets) {
      throw Damage{mesh.location(),
                   "this mesh is past the limit of " + counted(most_morph_targets, "morph target")};
    }
    const auto item = [](std::optional<Node> list, std::size_t place) {
      return list && list->is_sequence() && place < list->size() ? std::optional((*list)[place])
                                                                 : std::nullopt;
    };
    const std::optional<Node> extras = mesh.find("extras");
    for (std::size_t place = 0; place < count; ++place) {
      const auto name = item(extras ? extras->find("targetNames") : std::nullopt, place);
      const auto weight = item(mesh.find("weights"), place);
      geometry_.morph_targets.push_back({std::string(name ? name->text() : ""),
                                         weight ? to_f32(to_number(*weight, "a weight")) : 0});
    }
  }

  void read_triangles(const Record& primitive, const Record& sources, Mode mode, MeshPart& part) {
    draco_ = gltf::decode_draco(file_, primitive);
    vertex_count_ = floats_of("POSITION", sources.required("POSITION")).count();
    if (draco_) {
      context_.budget.add(0, draco_->indices.size());
    }
    part.indices =
        draco_ ? std::move(draco_->indices) : triangles_of(read_run(primitive, mode), mode);
    used_ = keep_used(part.indices, vertex_count_);
    context_.budget.add(used_.size(), 0);
    part.vertices.resize(used_.size());
  }

  std::vector<std::uint32_t> read_run(const Record& primitive, Mode mode) {
    const std::optional<Node> source = primitive.find("indices");
    const std::uint64_t length =
        source ? file_.item("accessors", *source).required_count("count") : vertex_count_;
    context_.budget.add(0, length * (mode == Mode::triangles ? 1 : 3));
    std::vector<std::uint32_t> run =
        source ? gltf::read_indices(file_, *source) : std::vector<std::uint32_t>(vertex_count_);
    if (!source) {
      std::iota(run.begin(), run.end(), 0U);
    } else if (!run.empty() && std::ranges::max(run) >= vertex_count_) {
      throw Damage{source->location(), fmt::format("an index is {}, but there are only {} vertices",
                                                   std::ranges::max(run), vertex_count_)};
    }
    return run;
  }

  void read_vertices(const Record& sources, MeshPart& part) {
    for (const Attribute& attribute : attributes) {
      const std::optional<Node> source = sources.find(attribute.key);
      // The specification has tangents ignored where there are no normals.
      if (source && (attribute.array != MeshArray::tangents || sources.has("NORMAL"))) {
        geometry_.add_attribute(attribute.array);
        for_each_vertex(attribute, floats_of(attribute.key, *source), *source,
                        [&](std::size_t index, std::span<const float> numbers) {
                          set_attribute(part.vertices[index], attribute.array, numbers);
                        });
      }
    }
  }

  void restore_uvs(const Record& primitive, const Record& sources, MeshPart& part) const {
    const std::optional<Node> material = primitive.find("material");
    for (std::uint32_t set = 0; material && set < 2; ++set) {
      const std::optional<Matrix> matrix =
          context_.restoration.of(file_.check_index("materials", *material), set);
      if (!matrix || !sources.has(attributes[3 + set].key)) {
        continue;
      }
      for (Vertex& vertex : part.vertices) {
        Vec2& uv = set == 0 ? vertex.uv : vertex.second_uv;
        const Vec3 restored = narrowed(matrix->move_point({uv.x, uv.y, 0}));
        uv = {restored.x, restored.y};
      }
    }
  }

  void read_deformations(const Record& primitive, const Record& sources, MeshPart& part) {
    const std::size_t move_count = 3 * geometry_.morph_targets.size();
    if (!sources.has("JOINTS_0") && move_count == 0) {
      return;
    }
    context_.budget.add_bytes(used_.size() * (sizeof(Deformation) + move_count * sizeof(Vec3)));
    std::vector<Deformation> deformations(used_.size(), {.moves = std::vector<Vec3>(move_count)});
    read_joints(sources, deformations);
    std::size_t place = 0;
    for (const Record& target : primitive.records("targets")) {
      read_morph_target(target, place++, sources, deformations);
    }
    for (std::size_t index = 0; index < used_.size(); ++index) {
      part.vertices[index].deformation = geometry_.add_deformation(std::move(deformations[index]));
    }
  }

  void read_joints(const Record& sources, std::span<Deformation> deformations) {
    bool has_dropped_some = false;
    for (std::size_t set = 0; sources.has(fmt::format("JOINTS_{}", set)); ++set) {
      const std::string joints_key = fmt::format("JOINTS_{}", set);
      const std::string weights_key = fmt::format("WEIGHTS_{}", set);
      const Node joints_source = sources.required(joints_key);
      const Node weights_source = sources.required(weights_key);
      const gltf::Floats joints = floats_of(joints_key, joints_source);
      check_shape({joints_key, MeshArray::joints, 4, 4}, joints, joints_source);
      const auto add = [&](std::size_t index, std::span<const float> weights) {
        for (std::size_t part = 0; part < 4; ++part) {
          const float joint = joints.values[used_[index] * 4 + part];
          has_dropped_some |= !deformations[index].add_joint(joint, weights[part]);
        }
      };
      for_each_vertex({weights_key, MeshArray::weights, 4, 4},
                      floats_of(weights_key, weights_source), weights_source, add);
      geometry_.is_skinned = true;
    }
    std::ranges::for_each(deformations, &Deformation::normalise_weights);
    if (has_dropped_some) {
      warn(context_.warnings, Warning::ignored_data,
           "a vertex has more than eight joints, and keeps the eight that weigh most");
    }
  }

  void read_morph_target(const Record& target, std::size_t place, const Record& sources,
                         std::span<Deformation> deformations) {
    for (const Entry entry : target.node().entries()) {
      const auto moved = std::span(attributes).first(3);
      const auto found = std::ranges::find(moved, entry.key.text(), &Attribute::key);
      if (found == moved.end()) {
        warn(context_.warnings, Warning::ignored_data,
             "morph targets move only positions, normals and tangents, and not " +
                 quote(entry.key.text()));
      } else if (sources.has(found->key) && geometry_.has_attribute(found->array)) {
        const std::size_t move = 3 * place + static_cast<std::size_t>(found->array);
        geometry_.morph_attributes |= detail::bit_of(found->array);
        for_each_vertex({found->key, found->array, 3, 3}, gltf::read_floats(file_, entry.value),
                        entry.value, [&](std::size_t index, std::span<const float> by) {
                          deformations[index].moves[move] = {by[0], by[1], by[2]};
                        });
      }
    }
  }

  /// The primitives of a mesh often share all their vertices, which are then decoded once.
  const gltf::Floats& floats_of(std::string_view key, Node source) {
    if (draco_ && draco_->attributes.contains(key)) {
      return draco_->attributes[key];
    }
    // All the sets of joints share one entry, so that no file can make us keep many.
    const bool is_plain = std::ranges::count(attributes, key, &Attribute::key) != 0;
    auto& [number, floats] = last_read_[std::string(is_plain ? key : key.substr(0, 1))];
    if (const std::size_t wanted = file_.check_index("accessors", source); number != wanted) {
      floats = gltf::read_floats(file_, source);
      number = wanted;
    }
    return floats;
  }

  void check_shape(const Attribute& attribute, const gltf::Floats& floats, Node source) const {
    if (floats.width < attribute.least_width || floats.width > attribute.most_width) {
      throw Damage{source.location(),
                   fmt::format("{} has to have {} numbers for each vertex, not {}", attribute.key,
                               attribute.most_width, floats.width)};
    }
    if (floats.count() != vertex_count_) {
      throw Damage{source.location(),
                   fmt::format("{} has {}, but POSITION has {}", attribute.key,
                               counted(floats.count(), "element"), vertex_count_)};
    }
  }

  /// Calls `take(index, numbers)` for each vertex that the present primitive uses.
  template <class Take>
  void for_each_vertex(const Attribute& attribute, const gltf::Floats& floats, Node source,
                       const Take& take) const {
    check_shape(attribute, floats, source);
    for (std::size_t index = 0; index < used_.size(); ++index) {
      take(index, std::span(floats.values).subspan(used_[index] * floats.width, floats.width));
    }
  }

  const GltfMeshContext& context_;
  const gltf::File& file_;
  std::map<std::string, std::pair<std::optional<std::size_t>, gltf::Floats>> last_read_;
  Geometry geometry_;

  // These are of the primitive that is being read.
  std::optional<gltf::DracoPrimitive> draco_;
  std::size_t vertex_count_ = 0;
  std::vector<std::uint32_t> used_;
};

}  // namespace

std::optional<NeededResource> material_of(const gltf::File& file, const Record& primitive) {
  const std::optional<Node> index = primitive.find("material");
  if (!index) {
    return std::nullopt;
  }
  return part_of(file.path(), ResourceKind::material,
                 std::to_string(file.check_index("materials", *index)));
}

Geometry read_gltf_mesh(const GltfMeshContext& context, std::size_t number) {
  return PrimitiveReader(context).read(context.file.item("meshes", number));
}

}  // namespace worldbake::baker
