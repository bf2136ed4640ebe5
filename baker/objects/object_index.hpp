#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/diagnostics/diagnostics.hpp"
#include "baker/objects/object.hpp"

namespace worldbake::baker {

/// Finds objects by their full names.
class ObjectIndex {
 public:
  void reserve(std::size_t count) { objects_.reserve(count); }

  /// Adds those that have an id. A name that is taken, or whose hash is, is reported.
  void add(std::span<Object* const> objects, Diagnostics& diagnostics);

  /// Reports the earlier ids that are still in use, or claimed twice.
  void check_earlier_names(Diagnostics& diagnostics) const;

  /// From now on, `find` asks this for a name that was not added. Any thread may call it.
  void ask_for_the_rest(std::function<Object*(std::string_view)> find) { rest_ = std::move(find); }

  /// By `level:id`. Null if there is none.
  Object* find(std::string_view name) const;

  /// A hint for an id that `level` does not have: another level that has it, or one spelt like it.
  std::string hint_for(std::string_view level, std::string_view id) const;

 private:
  tsl::robin_map<std::uint64_t, Object*> objects_;
  std::vector<const Object*> renamed_;
  std::function<Object*(std::string_view)> rest_;
};

}  // namespace worldbake::baker
