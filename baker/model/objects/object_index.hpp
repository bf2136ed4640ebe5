#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tsl/robin_set.h>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/support/workers.hpp"
#include "baker/model/objects/packed_object.hpp"

namespace worldbake::baker {

/// Finds objects by their full names. It has several tables, so that threads can fill it together.
/// An object's id chooses its table.
class ObjectIndex {
 public:
  static constexpr std::size_t table_count = 8;

  /// Those of some objects that have an id, sorted for the tables. Any thread may make one.
  struct Intake {
    Intake() = default;
    explicit Intake(std::span<PackedObject* const> objects);

    std::array<std::vector<PackedObject*>, table_count> by_table;
    std::vector<const PackedObject*> renamed;
  };

  ObjectIndex();

  /// A name that is taken, or whose hash is taken, is reported, and the first object keeps it.
  void add(std::span<const Intake> intakes, const Workers& workers, Diagnostics& diagnostics);

  /// The same, on this thread alone.
  void add(std::span<PackedObject* const> objects, Diagnostics& diagnostics);

  /// Reports the earlier ids that are still in use, or claimed twice.
  void check_earlier_names(Diagnostics& diagnostics) const;

  /// From now on, `find` calls this function for a name that was not added. Any thread may call the
  /// function.
  void ask_for_the_rest(std::function<PackedObject*(std::string_view)> find) {
    rest_ = std::move(find);
  }

  /// Finds an object by `level:id`, or returns null.
  PackedObject* find(std::string_view name) const;

  /// A hint for an id that `level` does not have. It names another level that has the id, or an id
  /// that is spelt like it.
  std::string hint_for(std::string_view level, std::string_view id) const;

 private:
  std::string find_hint(std::string_view level, std::string_view id) const;

  // To save memory, a table holds only half of each id, and looks at an object only if that
  // matches.
  struct IdOf {
    std::size_t operator()(std::string_view name) const { return id_of(name).value; }
    std::size_t operator()(const PackedObject* object) const { return object->id().value; }
  };

  /// An object that is added clashes with any that has its id. A search must match the name too.
  struct Matches {
    using is_transparent = void;  // NOLINT(readability-identifier-naming)
    bool operator()(const PackedObject* one, const PackedObject* other) const {
      return one->id() == other->id();
    }
    bool operator()(const PackedObject* object, std::string_view name) const {
      return object->name() == name;
    }
  };

  using Table = tsl::robin_set<PackedObject*, IdOf, Matches, std::allocator<PackedObject*>, true,
                               tsl::rh::mod_growth_policy<>>;

  static std::size_t table_for(Id id) { return (id.value >> 32U) % table_count; }

  std::array<Table, table_count> tables_;
  std::vector<const PackedObject*> renamed_;
  std::function<PackedObject*(std::string_view)> rest_;
  mutable std::mutex hints_mutex_;
  /// Hints are remembered, because every chunk may ask for the same one.
  mutable std::map<std::string, std::string> hints_;
};

}  // namespace worldbake::baker
