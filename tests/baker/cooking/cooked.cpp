#include "tests/baker/cooking/cooked.hpp"

#include <stdexcept>

#include <fmt/core.h>

namespace worldbake::test {
namespace {

template <class T>
T value_of(const Result<T>& result) {
  if (!result) {
    throw std::runtime_error(result.status().name());
  }
  return *result;
}

}  // namespace

Cooked::Cooked(std::string_view kind, const std::string& path, std::string_view bytes,
               std::string_view options)
    : world_(fmt::format("world: w\nresources:\n  r: {{kind: {}, file: {}, resident: true, {}}}",
                         kind, path, options)) {
  world_.folder().write(path.substr(0, path.find('#')), bytes);
}

Texture Cooked::texture() {
  return value_of(Texture::view(resource(ResourceKind::texture)));
}

Mesh Cooked::mesh() {
  return value_of(Mesh::view(resource(ResourceKind::mesh)));
}

Sound Cooked::sound() {
  return value_of(Sound::view(resource(ResourceKind::sound)));
}

Resource Cooked::resource(ResourceKind kind) {
  return value_of(world_.load("").resource("r", kind));
}

std::string Cooked::complaint() const {
  std::string text;
  for (const std::string& message : world_.messages()) {
    text += message;
  }
  return text;
}

}  // namespace worldbake::test
