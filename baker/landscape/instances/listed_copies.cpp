// Reads the copies that a table or a glTF file lists.

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/input/gltf/rig.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/landscape/instances/copy_packer.hpp"
#include "baker/landscape/instances/copy_set.hpp"
#include "baker/model/levels/grounding.hpp"
#include "baker/model/tables/table_reader.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

struct ListedCopy {
  Transform transform;
  Location place;
};

using ListedCopies = std::vector<ListedCopy>;

/// The table's reader has given each row the entry's own `prefab`, `layer` and `on`.
ListedCopy read_row(Node row, Up up, const NodeReader& reader) {
  ListedCopy copy{{}, row.location()};
  for (const auto [key, value] : row.entries()) {
    if (key.text() == "position") {
      copy.transform.position = read_position(value, "position", reader).value_or(Vector());
    } else if (key.text() == "rotation") {
      copy.transform.rotation = read_rotation(value, "rotation", up, reader).value_or(Rotation());
    } else if (key.text() == "scale") {
      copy.transform.scale = read_scale(value, reader).value_or(Vector());
    } else if (key.location().file == row.location().file) {
      throw Damage{
          key.location(),
          "copies have only the columns x, y, z, rotation and scale; for objects with more, "
          "list the file under 'tables', or start this column's name with 'x-'"};
    }
  }
  return copy;
}

ListedCopies read_listed_table(const Declaration& entry, const std::string& path, Up up,
                               Tree& source, const LandscapeContext& context) {
  source.file.name = context.folder.locate(path);
  source.file.folder = folder_of(path);
  ListedCopies copies;
  attempt(context.diagnostics, [&] {
    read_text_of_table(path, entry.body.find("file")->location(), context.folder, source.file,
                       context.diagnostics);
    const ColumnFinder columns(context.inherited.schema);
    read_table(entry.body,
               {context.inherited.schema, context.prefabs, columns, context.diagnostics}, source);
    for (const Node row : Node(source, source.documents.front()).items()) {
      copies.push_back(read_row(row, up, NodeReader(context.diagnostics)));
    }
  });
  source.records = decltype(source.records)();
  return copies;
}

/// Takes the GPU instances of every node that is shown, or of those that have the name `wanted`.
ListedCopies read_gpu_instances(gltf::File& file, const std::optional<Node>& wanted, Up up,
                                Location place) {
  file.read_buffers();
  const gltf::Hierarchy hierarchy(file);
  // glTF has y up. The prefab stands upright in the world already, so the turn is undone for it.
  const double degrees = up == Up::z ? 90 : 0;
  const Matrix into_world = Matrix::of({.rotation = Rotation::about(0, degrees)});
  const Matrix out_of_world = Matrix::of({.rotation = Rotation::about(0, -degrees)});
  ListedCopies copies;
  std::set<std::size_t> meshes;
  for (std::size_t index = 0; index < hierarchy.scene().nodes.size(); ++index) {
    const gltf::SceneNode& node = hierarchy.nodes()[index];
    const std::optional<Node> name = node.record.find("name");
    const bool is_wanted = wanted ? name && name->text() == wanted->text() : node.is_visible;
    const auto instances = is_wanted ? gltf::read_instances(file, node.record) : std::nullopt;
    for (const Transform& each : instances.value_or(std::vector<Transform>())) {
      meshes.insert(file.check_index("meshes", node.record.required("mesh")));
      const Matrix matrix = into_world * hierarchy.at_rest(index) * Matrix::of(each) * out_of_world;
      copies.push_back({matrix.split(), place});
    }
  }
  if (meshes.empty() || (meshes.size() > 1 && !wanted)) {
    throw Damage{file.root().node().location(),
                 !meshes.empty() ? "its GPU instances are of several meshes; choose one with 'node'"
                 : wanted        ? "no node called " + quote(wanted->text()) + " has GPU instances"
                                 : "no node of its scene has GPU instances"};
  }
  return copies;
}

bool is_within_limits(const Transform& transform) {
  const auto fits = [](double each) { return std::abs(each) <= limits::coordinate; };
  return std::ranges::all_of(transform.position, fits) &&
         std::ranges::all_of(transform.scale, fits);
}

CopyGroup pack_listed(const CopySet& set, const CellIndex& cell, ListedCopies& copies,
                      const HeightField* ground, Diagnostics& diagnostics) {
  const detail::CopiesHeader header = set.header_for(cell);
  const Up up = set.level->up;
  const auto steps_of = [&](const ListedCopy& copy) {
    std::array<std::uint32_t, 2> steps{};
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const double place = ground_of(copy.transform.position, up)[axis] - header.corner[axis];
      steps[axis] = static_cast<std::uint32_t>(
          std::clamp(place / header.step + 0.5, 0.0, detail::steps_in_cell - 1));
    }
    return steps;
  };
  const auto height_of = [&](ListedCopy& copy) -> double& {
    return copy.transform.position[static_cast<std::size_t>(up)];
  };
  bool are_upright = true;
  for (ListedCopy& copy : copies) {
    const GroundPoint place = ground_of(copy.transform.position, up);
    height_of(copy) +=
        ground != nullptr ? ground_height(*ground, place, copy.place, diagnostics) : 0;
    const auto [x, y, z, w] = copy.transform.rotation;
    are_upright = are_upright && std::abs(x) + std::abs(up == Up::y ? z : y) < 1e-5;
  }
  CopyPacker packer(header, copies.size());
  const auto [least, most] = std::minmax_element(
      copies.begin(), copies.end(),
      [&](ListedCopy& one, ListedCopy& other) { return height_of(one) < height_of(other); });
  packer.fit_heights(height_of(*least), height_of(*most), header.step);
  for (ListedCopy& copy : copies) {
    packer.add(steps_of(copy), height_of(copy), copy.transform.rotation, are_upright ? 12 : 10,
               copy.transform.scale, 0);
  }
  if (packer.number_by_height() > limits::stacked_copies ||
      copies.size() > limits::copies_in_cell) {
    diagnostics.error(
        set.name.place,
        fmt::format("its copies are past the limit of {} in one cell, or of {} above "
                    "one another",
                    counted(limits::copies_in_cell, ""), counted(limits::stacked_copies, "")));
  }
  return {cell, packer.pack(),
          static_cast<std::uint32_t>(detail::plan::listed_copies_bytes(copies.size()))};
}

}  // namespace

std::optional<CopySet> list_copies(std::string_view name, const Declaration& declaration,
                                   const Level& level, Tree& source,
                                   const LandscapeContext& context) {
  EntryReader reader(declaration, "an entry of instances",
                     {"prefab", "layer", "file", "node", "on", "was"}, {"prefab", "file"}, level,
                     context);
  if (reader.has_failed()) {
    return std::nullopt;
  }
  CopySet set = start_copy_set({name, declaration.place}, reader, level, context);
  set.is_listed = true;
  const HeightField* ground = reader.ground();
  const Node file = *reader.find("file");
  const bool is_gltf = gltf::is_gltf_path(file.text());
  const std::string path = reader.path_of(file, "file", is_gltf ? FileUse::mesh : FileUse::other);
  if (const std::optional<Node> node = reader.find("node"); node && !is_gltf) {
    reader.complain(*node, "node", "is only for a glTF file");
  }
  if (reader.has_failed()) {
    return std::nullopt;
  }
  ListedCopies all;
  if (is_gltf) {
    gltf::use_file(context.folder, path, file.location(), context.diagnostics,
                   [&](gltf::File& open) {
                     all = read_gpu_instances(open, reader.find("node"), level.up, file.location());
                   });
  } else {
    all = read_listed_table(declaration, path, level.up, source, context);
  }
  std::map<CellIndex, ListedCopies> by_cell;
  for (const ListedCopy& copy : all) {
    if (!is_within_limits(copy.transform)) {
      context.diagnostics.error(copy.place, fmt::format("a copy's position or scale is past the "
                                                        "limit of {:g}",
                                                        limits::coordinate));
      return std::nullopt;
    }
    by_cell[set.grid.cell_at(ground_of(copy.transform.position, level.up))].push_back(copy);
  }
  for (auto& [cell, copies] : by_cell) {
    set.groups.push_back(pack_listed(set, cell, copies, ground, context.diagnostics));
  }
  return set;
}

}  // namespace worldbake::baker
