#include "baker/model/levels/earlier_ids.hpp"

#include <map>
#include <string>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {
namespace {

/// An object's earlier names, each with whether it is inherited.
using EarlierNames = std::map<std::string, bool>;

/// Adds what a child was called, by its present id or an earlier one, under its parent's.
void inherit_names(const PackedObject& child, const EarlierNames& of_parent, EarlierNames& names) {
  const std::string prefix = std::string(child.parent->name()) + '/';
  EarlierNames own = names;
  own.emplace(child.name(), false);
  for (const auto& [name, unused] : own) {
    for (auto parent = of_parent.begin(); parent != of_parent.end() && name.starts_with(prefix);
         ++parent) {
      names.emplace(parent->first + name.substr(prefix.size() - 1), true);
    }
  }
}

/// Works out earlier names. The lister of an object may be in another chunk, if it is split.
class EarlierNameFinder {
 public:
  explicit EarlierNameFinder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// There are none if they are past the limit, which is reported.
  const EarlierNames& names_of(const PackedObject& object) {
    const PackedObject* renamed = &object;
    while (renamed != nullptr && renamed->shared->earlier_names.empty()) {
      renamed = renamed->lister();
    }
    const auto [entry, is_new] = known_.try_emplace(renamed != nullptr ? &object : nullptr);
    EarlierNames& names = entry->second;
    if (!is_new || renamed == nullptr) {
      return names;
    }
    for (const Mention& earlier : object.shared->earlier_names) {
      names.emplace(earlier.name, false);
    }
    if (object.lister() != nullptr && object.has_id()) {
      inherit_names(object, names_of(*object.lister()), names);
    }
    if (names.size() > limits::earlier_ids) {
      diagnostics_.error(object.place(),
                         "with those of its parents, this has earlier ids past the limit of " +
                             counted(limits::earlier_ids, ""));
      names.clear();
    }
    return names;
  }

 private:
  Diagnostics& diagnostics_;
  std::map<const PackedObject*, EarlierNames> known_;
};

/// A node that has been given an id of its own keeps its fingerprint only for older saves.
bool is_fingerprint_of(const PackedObject& object, std::string_view name) {
  return object.bare_id().starts_with('#') &&
         name.substr(name.find(':') + 1).starts_with(detail::fingerprint_prefix);
}

void add_in_earlier_levels(const PackedObject& object, std::string_view name,
                           std::span<const Mention> earlier_levels, std::vector<EarlierId>& ids) {
  for (const Mention& level : earlier_levels) {
    if (object.has_id() && level_in(name) == object.level_name()) {
      ids.push_back(
          {id_of(level.name, name.substr(name.find(':') + 1)).value, true, object.id().value});
    }
  }
}

}  // namespace

std::vector<EarlierId> list_earlier_ids(std::span<PackedObject* const> objects,
                                        std::span<const Mention> earlier_levels,
                                        Diagnostics& diagnostics) {
  std::vector<EarlierId> ids;
  EarlierNameFinder finder(diagnostics);
  for (const PackedObject* object : objects) {
    add_in_earlier_levels(*object, object->name(), earlier_levels, ids);
    for (const auto& [name, is_inherited] : finder.names_of(*object)) {
      ids.push_back(
          {id_of(name).value, is_inherited, object->id().value, is_fingerprint_of(*object, name)});
      add_in_earlier_levels(*object, name, earlier_levels, ids);
    }
  }
  return ids;
}

}  // namespace worldbake::baker
