#include "tests/baker/cooking/cooked.hpp"

#include <fmt/format.h>

namespace worldbake::test {

Cooked::Cooked(std::string_view kind, const std::string& path, std::string_view bytes,
               std::string_view options)
    : world_(fmt::format("world: w\nresources:\n  r: {{kind: {}, file: '{}', resident: true, {}}}",
                         kind, path, options)) {
  world_.folder().write(path.substr(0, path.find('#')), bytes);
}

void Cooked::add_rules(std::string_view rules) const {
  folder().write("world.yaml",
                 fmt::format("{}\nresource_rules: [{}]", folder().read("world.yaml"), rules));
}

Texture Cooked::texture() {
  return view<Texture>(ResourceKind::texture);
}

Mesh Cooked::mesh() {
  return view<Mesh>(ResourceKind::mesh);
}

Sound Cooked::sound() {
  return view<Sound>(ResourceKind::sound);
}

Resource Cooked::resource(ResourceKind kind) {
  loaded_ = &world_.load("");
  return value_of(loaded_->resource("r", kind));
}

Material Cooked::material_of(const Mesh& mesh, std::size_t submesh) const {
  return value_of(Material::view(loaded_->resource(mesh.submesh(submesh).material_resource)));
}

Texture Cooked::texture_of(const Material& material, std::string_view slot) const {
  return value_of(Texture::view(loaded_->resource(material.find_slot(slot).value().texture)));
}

std::string Cooked::complaint() const {
  std::string text;
  for (const std::string& message : world_.messages()) {
    text += message;
  }
  return text;
}

}  // namespace worldbake::test
