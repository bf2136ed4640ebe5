#pragma once

#include "baker/base/support/arena.hpp"
#include "baker/model/prefabs/written_object.hpp"

namespace worldbake::baker {

class PrefabTable;

/// Reads objects and prefabs as they are written. Only one thread at a time may use a reader.
class WrittenObjectReader {
 public:
  /// The written objects live in `arena`.
  WrittenObjectReader(const Schema& schema, const PrefabTable& prefabs, Up up, Arena& arena,
                      Diagnostics& diagnostics)
      : schema_(schema), prefabs_(prefabs), up_(up), arena_(arena), reader_(diagnostics) {}

  WrittenObject read_object(Node node) const { return read(node, Role::object, false); }
  WrittenObject read_prefab(Node node) const { return read(node, Role::prefab, true); }

  /// Reads a list that `Sections::scenes` holds, as a prefab that has only children.
  WrittenObject read_scene(Node list) const;

 private:
  enum class Role { object, prefab, child };

  WrittenObject read(Node node, Role role, bool is_shared) const;
  bool read_identity(const Entry& entry, Role role, WrittenObject& written) const;
  bool read_placement(const Entry& entry, Role role, WrittenObject& written) const;
  bool read_contents(const Entry& entry, WrittenObject& written) const;
  void read_prefab_uses(Node node, WrittenObject& written) const;
  void read_children(Node node, WrittenObject& written) const;
  std::span<const WrittenObject> keep_children(std::vector<WrittenObject>& children) const;
  void report_unknown_key(Node key, Role role) const;

  const Schema& schema_;
  const PrefabTable& prefabs_;
  Up up_;
  Arena& arena_;
  NodeReader reader_;
};

}  // namespace worldbake::baker
