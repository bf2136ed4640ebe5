#include "baker/saves/renames.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include <fmt/core.h>

#include "baker/diagnostics/wording.hpp"
#include "baker/support/limits.hpp"

namespace worldbake::baker {
namespace {

using detail::hash;
using detail::RenameRecord;

void add_schema_renames(const Schema& schema, std::vector<RenameRecord>& renames) {
  const auto add = [&](std::uint64_t scope, std::span<const Mention> earlier,
                       std::string_view name) {
    for (const Mention& each : earlier) {
      renames.push_back({detail::rename_key(scope, hash(each.name)), hash(name)});
    }
  };
  for (const Type& type : schema.types) {
    // A save does not name an object's type, so only a struct's name matters: a component has it.
    if (type.kind == Kind::structure) {
      add(0, type.earlier_names, type.name);
    }
    for (const Field* field : type.own_fields()) {
      add(type.name_hash, field->earlier_names, field->name);
    }
    for (const Constant& constant : type.constants) {
      add(type.name_hash, constant.earlier_names, constant.name.name);
    }
  }
}

class ObjectRenames {
 public:
  ObjectRenames(const Model& model, Diagnostics& diagnostics)
      : model_(model), diagnostics_(diagnostics) {
    for (const Prefab* prefab : model.prefabs->in_order()) {
      prefabs_.emplace(prefab->name.name, prefab);
    }
  }

  /// Each object comes after the one that lists it.
  void add(std::span<KeptObject* const> objects) {
    for (const KeptObject* object : objects) {
      if (object->has_id()) {
        add(*object);
      }
    }
  }

  /// An id that is in use means its present owner. One that a `was` spells out goes to that object,
  /// and not to a child that it would otherwise have fitted.
  void finish(std::vector<RenameRecord>& renames) const {
    std::map<std::uint64_t, std::pair<bool, std::uint64_t>> claims;
    for (const auto& [object, names] : earlier_) {
      for (const std::string& name : names) {
        if (model_.index.find(name) == nullptr && !members_.contains(name)) {
          const auto spelt = std::ranges::find(object->stock->earlier_names, name, &Mention::name);
          const std::pair claim(spelt == object->stock->earlier_names.end(), object->id().value);
          auto& best = claims.emplace(id_of(name).value, claim).first->second;
          best = std::min(best, claim);
        }
      }
    }
    for (const auto& [earlier, claim] : claims) {
      renames.push_back({earlier, claim.second});
    }
  }

 private:
  void add(const KeptObject& object) {
    std::set<std::string> names;
    for (const Mention& earlier : object.stock->earlier_names) {
      names.emplace(earlier.name);
    }
    if (object.name().starts_with(':')) {
      members_.emplace(object.name());
      if (object.parent == nullptr) {
        for (const Mention& earlier : prefabs_.at(object.bare_id())->earlier_names) {
          names.insert(fmt::format(":{}", earlier.name));
        }
      }
    }
    if (const auto above = earlier_.find(object.lister()); above != earlier_.end()) {
      inherit(object, above->second, names);
    }
    if (names.size() > limits::earlier_ids) {
      diagnostics_.error(object.place(),
                         "with those of its parents, this has earlier ids past the limit of " +
                             counted(limits::earlier_ids, ""));
    } else if (!names.empty()) {
      earlier_.emplace(&object, std::move(names));
    }
  }

  static void inherit(const KeptObject& child, const std::set<std::string>& of_parent,
                      std::set<std::string>& names) {
    const std::string prefix = fmt::format("{}/", child.parent->name());
    std::vector<std::string> own(names.begin(), names.end());
    own.emplace_back(child.name());
    for (const std::string& name : own) {
      for (const std::string& parent : of_parent) {
        if (name.starts_with(prefix)) {
          names.insert(parent + name.substr(prefix.size() - 1));
        }
      }
    }
  }

  const Model& model_;
  Diagnostics& diagnostics_;
  std::map<std::string_view, const Prefab*> prefabs_;
  std::set<std::string, std::less<>> members_;
  std::map<const KeptObject*, std::set<std::string>> earlier_;
};

}  // namespace

std::vector<RenameRecord> list_renames(const Model& model, Diagnostics& diagnostics) {
  std::vector<RenameRecord> renames;
  add_schema_renames(model.schema, renames);
  ObjectRenames objects(model, diagnostics);
  for (const Level& level : model.levels) {
    for (const auto& [name, chunk] : level.chunks) {
      if (chunk.census.has_earlier_names) {
        objects.add(chunk.objects);
      }
    }
    for (const auto& [name, prefab] : level.prefabs) {
      objects.add(prefab.objects);
    }
  }
  objects.finish(renames);
  std::ranges::sort(renames);
  return renames;
}

}  // namespace worldbake::baker
