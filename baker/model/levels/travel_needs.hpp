#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/members.hpp"
#include "baker/model/objects/object.hpp"

namespace worldbake::baker {

/// What the named objects of a chunk take with them if they travel. Such an object goes with its
/// descendants, as a copy in the room for travellers.
struct TravelNeeds {
  /// A family with more objects than this is not taken to travel whole, though its parts may.
  static constexpr std::uint64_t largest_family = 1024;

  std::uint64_t object_count = 0;  ///< The named objects, with their unnamed descendants.
  std::uint64_t total_bytes = 0;
  std::uint64_t largest_bytes = 0;  ///< The copy of the largest family.

  /// The `request_key` of each resource that any of them names, sorted.
  std::vector<std::uint64_t> resources;
  /// The same for each family that names any. Each distinct list is here once, in order.
  std::vector<std::vector<std::uint64_t>> resources_by_family;

  static auto members(auto& self) { return tie_members<5>(self); }
};

/// Adds up a chunk's needs, a few families at a time.
class TravelMeasurer {
 public:
  /// The objects must be linked, and each must come after its parent. What is in `passing` need not
  /// outlast the call.
  void add(std::span<Object* const> objects, const Arena& passing);

  TravelNeeds finish();

 private:
  /// What some values or objects take in a copy, where nothing is shared.
  struct Luggage {
    std::uint64_t objects = 0;
    std::uint64_t bytes = 0;
    std::vector<std::uint64_t> resources{};

    void add_array(std::uint64_t size);
    void add(const Luggage& other);
    void tidy();
  };

  Luggage weigh(const Object& object);
  void add_items(Value value, const Type& type, Luggage& luggage);
  void add_value(Value value, const Type& type, Luggage& luggage);
  void add_nested(Value value, const Type& type, Luggage& luggage);
  std::uint64_t count_family(const Luggage& family);

  TravelNeeds needs_;
  std::set<std::uint64_t> all_;
  std::set<std::vector<std::uint64_t>> by_family_;
  tsl::robin_pg_map<const void*, Luggage> nested_;
};

}  // namespace worldbake::baker
