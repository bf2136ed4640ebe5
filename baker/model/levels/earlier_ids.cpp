#include "baker/model/levels/earlier_ids.hpp"

#include <map>
#include <string>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"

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

}  // namespace

std::vector<EarlierId> list_earlier_ids(std::span<PackedObject* const> objects,
                                        Diagnostics& diagnostics) {
  std::vector<EarlierId> ids;
  std::map<const PackedObject*, EarlierNames> renamed;
  for (const PackedObject* object : objects) {
    EarlierNames names;
    for (const Mention& earlier : object->shared->earlier_names) {
      names.emplace(earlier.name, false);
    }
    if (const auto above = renamed.find(object->lister());
        above != renamed.end() && object->has_id()) {
      inherit_names(*object, above->second, names);
    }
    if (names.size() > limits::earlier_ids) {
      diagnostics.error(object->place(),
                        "with those of its parents, this has earlier ids past the limit of " +
                            counted(limits::earlier_ids, ""));
    } else if (!names.empty()) {
      for (const auto& [name, is_inherited] : names) {
        ids.push_back({id_of(name).value, is_inherited, object->id().value});
      }
      renamed.emplace(object, std::move(names));
    }
  }
  return ids;
}

}  // namespace worldbake::baker
