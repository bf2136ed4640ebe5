#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_world.hpp"

namespace worldbake::test {

/// A world with the one resident resource `r`, made from a file with these bytes.
class Cooked {
 public:
  /// `path` may end in `#3`. `options` is such as `mipmaps: true`.
  Cooked(std::string_view kind, const std::string& path, std::string_view bytes,
         std::string_view options = "");

  const ScratchFolder& folder() const { return world_.folder(); }
  std::string baked() const { return world_.baked().string(); }

  /// `rules` are the items of `resource_rules`.
  void add_rules(std::string_view rules) const;

  /// Each bakes and loads. A failure is thrown. The view lives until the next call.
  Texture texture();
  Mesh mesh();
  Sound sound();
  Resource resource(ResourceKind kind);

  template <class View>
  View view(ResourceKind kind) {
    return value_of(View::view(resource(kind)));
  }

  /// These look up what the resource that was last loaded needs.
  Material material_of(const Mesh& mesh, std::size_t submesh = 0) const;
  Texture texture_of(const Material& material, std::string_view slot) const;

  /// The text of the bake's messages. Empty if it has none.
  std::string complaint() const;

 private:
  template <class T>
  static T value_of(const Result<T>& result) {
    require(result.status());
    return *result;
  }

  TestWorld world_;
  const World* loaded_ = nullptr;
};

/// A value's bytes, for putting files together.
template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// `bytes` with `value` written at `offset`.
template <class T>
std::string patched(std::string bytes, std::size_t offset, const T& value) {
  return bytes.replace(offset, sizeof(value), bytes_of(value));
}

}  // namespace worldbake::test
