#include "baker/landscape/common/placed_meshes.hpp"

#include <algorithm>
#include <set>

namespace worldbake::baker {
namespace {

struct NamedMeshes {
  ResourceSet meshes;
  std::set<const void*> seen;  ///< Defaults can hold one value many times over.

  void look_in(Value value, const Type& declared) {
    const Type& type = declared.required();
    if (value.form() == Value::Form::resource) {
      const Resource& resource = value.resource();
      if (resource.kind == ResourceKind::mesh && resource.options.load != Load::on_demand) {
        meshes.insert(&resource);
      }
    } else if (value.form() == Value::Form::items && value.has_links() &&
               seen.insert(value.address()).second) {
      for (std::size_t index = 0; index < value.items().size(); ++index) {
        if (type.is_container()) {
          look_in(value.items()[index], *type.element);
        } else if (!type.fields[index]->is_on_demand) {
          look_in(value.items()[index], *type.fields[index]->type);
        }
      }
    }
  }
};

bool hides(const Component& component) {
  return component.type->name == "wb.Node" &&
         component.value.items()[*component.type->members.find("visible")].bits() == 0;
}

}  // namespace

double PlacedMesh::scale() const {
  const auto& [x, y, z] = matrix.axes;
  return std::sqrt(std::max({dot(x, x), dot(y, y), dot(z, z)}));
}

void add_shown_meshes(const Object& object, const Matrix& matrix, std::vector<PlacedMesh>& meshes) {
  if (object.traits.is_dormant || std::ranges::any_of(object.traits.components, hides)) {
    return;
  }
  NamedMeshes named;
  named.look_in(object.traits.fields, *object.type);
  for (const Component& component : object.traits.components) {
    named.look_in(component.value, *component.type);
  }
  const auto has_materials = [](const Resource* mesh) {
    return mesh->options.cook.mesh.has_materials;
  };
  const bool any_has_materials = std::ranges::any_of(named.meshes, has_materials);
  for (const Resource* mesh : named.meshes) {
    if (has_materials(mesh) || !any_has_materials) {
      meshes.push_back({mesh, matrix});
    }
  }
}

void sort_meshes(std::vector<PlacedMesh>& meshes) {
  std::ranges::sort(meshes, {}, [](const PlacedMesh& each) {
    return std::tie(each.mesh->id.value, each.matrix.origin, each.matrix.axes);
  });
}

}  // namespace worldbake::baker
