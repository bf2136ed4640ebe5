#include "baker/model/objects/object_index.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/name_table.hpp"

namespace worldbake::baker {
namespace {

void report_clash(const PackedObject& object, const PackedObject& other, Diagnostics& diagnostics) {
  if (object.name() != other.name()) {
    diagnostics.error(object.place(),
                      fmt::format("the ids {} and {} have the same 64-bit hash, so rename one",
                                  quote(object.name()), quote(other.name())),
                      {{other.place(), "the other is here"}});
  } else if (other.is_of_base()) {
    diagnostics.error(object.place(),
                      fmt::format("the base has an object {} already; list it under 'changes' to "
                                  "change it, or to remove it so that this one takes its place",
                                  quote(object.bare_id())));
  } else if (object.lister() == nullptr || other.lister() == nullptr) {
    // Two children clash only if their parents do, and that has already been reported.
    diagnostics.error(object.place(),
                      fmt::format("the id {} is used twice", quote(object.bare_id())),
                      {{other.place(), "the other is here"}});
  }
}

}  // namespace

ObjectIndex::Intake::Intake(std::span<PackedObject* const> objects) {
  const auto named = std::ranges::count_if(objects, &PackedObject::has_id);
  for (std::vector<PackedObject*>& share : by_table) {
    share.reserve(static_cast<std::size_t>(named) * 5 / 4 / table_count);
  }
  for (PackedObject* object : objects) {
    if (!object->has_id()) {
      continue;
    }
    by_table[table_for(object->id())].push_back(object);
    if (!object->shared->earlier_names.empty()) {
      renamed.push_back(object);
    }
  }
}

ObjectIndex::ObjectIndex() {
  for (Table& table : tables_) {
    table.max_load_factor(0.65F);
  }
}

void ObjectIndex::add(std::span<const Intake> intakes, const Workers& workers,
                      Diagnostics& diagnostics) {
  workers.run("naming", table_count, [&](std::size_t number, unsigned /*worker*/) {
    Table& table = tables_[number];
    std::size_t count = table.size();
    for (const Intake& intake : intakes) {
      count += intake.by_table[number].size();
    }
    table.reserve(count + 1);
    for (const Intake& intake : intakes) {
      for (const PackedObject* object : intake.by_table[number]) {
        detail::prefetch(&object->name_size);
        detail::prefetch(object + 1);  // The name follows the object.
      }
      for (PackedObject* object : intake.by_table[number]) {
        if (const auto [other, is_new] = table.insert(object); !is_new) {
          report_clash(*object, **other, diagnostics);
        }
      }
    }
  });
  for (const Intake& intake : intakes) {
    std::ranges::copy_if(
        intake.renamed, std::back_inserter(renamed_),
        [&](const PackedObject* object) { return find(object->name()) == object; });
  }
}

void ObjectIndex::add(std::span<PackedObject* const> objects, Diagnostics& diagnostics) {
  const Intake intake(objects);
  add({&intake, 1}, Workers(), diagnostics);
}

void ObjectIndex::check_earlier_names(Diagnostics& diagnostics) const {
  std::map<std::string_view, Location> claimed;
  for (const PackedObject* object : renamed_) {
    for (const Mention& earlier : object->shared->earlier_names) {
      if (const PackedObject* user = find(earlier.name)) {
        report_earlier_name_clash(earlier, user->place(), false, diagnostics);
      } else if (const auto [other, is_new] = claimed.emplace(earlier.name, earlier.place);
                 !is_new) {
        report_earlier_name_clash(earlier, other->second, true, diagnostics);
      }
    }
  }
}

PackedObject* ObjectIndex::find(std::string_view name) const {
  const Id id = id_of(name);
  const Table& table = tables_[table_for(id)];
  const auto found = table.find(name, id.value);
  if (found == table.end()) {
    return rest_ ? rest_(name) : nullptr;
  }
  return *found;
}

std::string ObjectIndex::hint_for(std::string_view level, std::string_view id) const {
  const std::scoped_lock lock(hints_mutex_);
  const auto [known, is_new] = hints_.try_emplace(fmt::format("{}:{}", level, id));
  return is_new ? known->second = find_hint(level, id) : known->second;
}

std::string ObjectIndex::find_hint(std::string_view level, std::string_view id) const {
  const std::string name = fmt::format("{}:{}", level, id);
  for (const PackedObject* object : renamed_) {
    for (const Mention& earlier : object->shared->earlier_names) {
      if (earlier.name == name) {
        return fmt::format("; it is now {}, and refs do not follow 'was'", quote(object->name()));
      }
    }
  }
  Suggestion suggestion(id);
  std::string_view elsewhere;
  for (const Table& table : tables_) {
    for (const PackedObject* object : table) {
      if (object->level_name() == level) {
        suggestion.consider(object->bare_id());
      } else if (object->bare_id() == id && (elsewhere.empty() || object->name() < elsewhere)) {
        elsewhere = object->name();
      }
    }
  }
  return elsewhere.empty() ? suggestion.hint()
                           : fmt::format("; did you mean {}?", quote(elsewhere));
}

}  // namespace worldbake::baker
