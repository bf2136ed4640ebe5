// Turns the names in a chunk's values into ids, and notes which chunks, prefabs and resources the
// chunk needs.
//
// A ref is looked up from the inside out: among the holder's descendants, then those of each object
// that lists it as a child, then in the level, and last in the resident level.
//
// Values are shared between objects, and the same written ref can mean a different object for each
// holder. So a value is never linked in place. The collections on the way to a link are copied
// first.

#include <algorithm>
#include <string>
#include <tuple>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/levels/hierarchy.hpp"
#include "baker/model/levels/left_out.hpp"
#include "baker/model/levels/open_chunk.hpp"

namespace worldbake::baker {
namespace {

class Linker {
 public:
  Linker(OpenChunk& open, const ObjectIndex& near)
      : open_(open),
        chunk_(open.chunk),
        world_(open.index),
        near_(near),
        diagnostics_(open.messages) {}

  void link(Object& object) {
    holder_ = object.packed;
    linked_.clear();
    Traits& traits = object.traits;
    traits.fields = link_items(traits.fields, *object.type, {});
    if (std::ranges::any_of(traits.components, &Value::has_links, &Component::value)) {
      const std::span<Component> components = open_.arena.copy_all(traits.components);
      for (Component& component : components) {
        component.value =
            link_items(component.value, *component.type, {.key = component.type->name});
      }
      traits.components = components;
    }
  }

 private:
  /// The innermost field that a value is in.
  struct Slot {
    const Field* field = nullptr;
    bool is_hard = false;
    bool is_on_demand = false;
    std::string_view key{};  ///< The outermost field, or the component.
  };

  Value link(Value value, const Type& declared, Slot slot) {
    const Type& type = declared.required();
    if (type.kind == Kind::ref) {
      return link_ref(value.ref(), type, slot);
    }
    if (type.kind == Kind::prefab) {
      link_prefab(value.prefab(), slot);
      return value;
    }
    if (type.kind == Kind::resource) {
      open_.links.add(value.resource(), slot.is_on_demand);
      return value;
    }
    // Defaults can hold one value many times over, so each value is linked only once.
    const auto [known, is_new] =
        linked_.try_emplace({value.items().data(), slot.is_hard, slot.is_on_demand});
    if (is_new) {
      known->second = link_items(value, type, slot);
    }
    return known->second;
  }

  Value link_items(Value value, const Type& type, Slot outer) {
    if (!value.has_links()) {
      return value;
    }
    const std::span<Value> items = open_.arena.copy_all(value.items());
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (!items[index].has_links()) {
        continue;
      }
      if (type.is_container()) {
        items[index] = link(items[index], *type.element, outer);
      } else {
        const Field& field = *type.fields[index];
        const Slot slot{type.body ? &field : outer.field, outer.is_hard || field.is_hard,
                        outer.is_on_demand || field.is_on_demand,
                        outer.key.empty() ? field.name : outer.key};
        items[index] = link(items[index], *field.type, slot);
      }
    }
    return Value::of_items(items);
  }

  void link_prefab(const Prefab& prefab, Slot slot) {
    if (prefab.omission == nullptr) {
      open_.links.prefabs.emplace(prefab.name.name, &prefab);
    } else {
      report_left_out(
          holder_->place(),
          fmt::format("{} names the prefab {}", slot.field->label, quote(prefab.name.name)), prefab,
          diagnostics_);
    }
  }

  Value link_ref(const Mention& written, const Type& type, Slot slot) {
    const PackedObject* target = open_.opening == Opening::in_slices_again
                                     ? chunk_.targets.at(open_.ref_count++)
                                     : open_.links.targets.emplace_back(find(written.name));
    if (target != nullptr && target->is_left_out()) {
      report_left_out(written.place,
                      fmt::format("{} refers to {}", slot.field->label, quote(written.name)),
                      *target, diagnostics_);
      return Value::null();
    }
    if (target != nullptr && !target->has_id() && written.name != "..") {
      report_under_scenery(written, *slot.field, *target);
      return Value::null();
    }
    if (target == nullptr || !target->has_id()) {
      report_missing(written, *slot.field);
      return Value::null();
    }
    if (target->type() != nullptr && type.element != nullptr &&
        !target->type()->is_a(*type.element)) {
      diagnostics_.error_once(
          written.place,
          fmt::format("{} refers to {}, which is of type {}, not {}", slot.field->label,
                      quote(written.name), target->type()->name, type.element->name),
          {{target->place(), "that object is here"}});
    }
    if (open_.opening == Opening::whole_with_refs) {
      open_.refs.push_back({holder_, target, slot.key, slot.field, type.element, slot.is_hard});
    }
    if (target->chunk != &chunk_) {
      open_.foreign_names.push_back(target->name());
      if (slot.is_hard) {
        depend_on(*target, written, *slot.field);
      }
    }
    return Value::of_bits(target->id().value);
  }

  const PackedObject* find(std::string_view written) {
    if (written == "..") {
      return holder_->parent;
    }
    if (written.find(':') != std::string_view::npos) {
      return look_up(world_, written);
    }
    for (const PackedObject* scope = holder_; scope != nullptr; scope = scope->lister()) {
      if (scope->shared->is_childless) {
        continue;
      }
      if (const PackedObject* found = scope->has_id() ? find_in(near_, scope->name(), '/', written)
                                                      : find_under_scenery(scope, written)) {
        return found;
      }
    }
    const PackedObject* found = find_in(world_, chunk_.level->name.name, ':', written);
    return found != nullptr ? found : find_in(world_, detail::resident_level_name, ':', written);
  }

  /// The descendant that `path` would name if `scenery` had an id, or null.
  const PackedObject* find_under_scenery(const PackedObject* scenery, std::string_view path) {
    const DroppedIds& of_level = chunk_.level->split_parents.dropped_ids;
    if (!dropped_ids_ && (chunk_.is_prefab || of_level.empty())) {
      dropped_ids_ = list_dropped_ids(open_.slice);
    }
    const DroppedIds& ids = dropped_ids_ ? *dropped_ids_ : of_level;
    const std::size_t slash = path.find('/');
    const auto child = ids.find({scenery, path.substr(0, slash)});
    if (child == ids.end()) {
      return nullptr;
    }
    return slash == std::string_view::npos
               ? child->second
               : find_under_scenery(child->second, path.substr(slash + 1));
  }

  const PackedObject* find_in(const ObjectIndex& index, std::string_view scope, char separator,
                              std::string_view id) {
    name_.assign(scope).append(1, separator).append(id);
    return look_up(index, name_);
  }

  const PackedObject* look_up(const ObjectIndex& index, std::string_view name) {
    const PackedObject* found = index.find(name);
    if (found == nullptr || found->chunk != &chunk_) {
      open_.links.lookups.push_back(id_of(name).value);
    }
    return found;
  }

  void depend_on(const PackedObject& target, const Mention& written, const Field& field) {
    const Level& level = *target.chunk->level;
    if (&level != chunk_.level && level.role != LevelRole::resident) {
      diagnostics_.error_once(
          written.place,
          fmt::format("{} is a hard ref, so it cannot reach from the level {} into {}", field.label,
                      quote(chunk_.level->name.name), quote(level.name.name)),
          {{field.place, "declared here"}});
    } else if (target.chunk->is_on_demand && (!chunk_.is_on_demand || &level != chunk_.level)) {
      diagnostics_.error_once(
          written.place,
          fmt::format("{} is a hard ref into the chunk {}, which loads on demand; only a chunk or "
                      "prefab of its level that loads on demand too can have one",
                      field.label, quote(target.chunk->name)),
          {{target.chunk->place, "that chunk is here"}});
    } else if (target.chunk->is_streamed && &level == chunk_.level) {
      Dependency& dependency =
          open_.links.dependencies
              .emplace(target.chunk->name, Dependency{target.chunk, written.place})
              .first->second;
      dependency.place = std::min(dependency.place, written.place);
    }
  }

  std::string explain_missing(std::string_view written) const {
    if (written == "..") {
      return holder_->parent == nullptr ? "but the object has no parent"
                                        : "but the object's parent has no id";
    }
    const std::size_t colon = written.find(':');
    const std::string_view level =
        colon != std::string_view::npos ? written.substr(0, colon) : chunk_.level->name.name;
    return fmt::format("which is not an object of the level {}{}", quote(level),
                       world_.hint_for(level, written.substr(colon + 1)));
  }

  void report_under_scenery(const Mention& written, const Field& field,
                            const PackedObject& target) const {
    const PackedObject* scenery = &target;
    while (!scenery->shared->dropped_id.empty()) {
      scenery = scenery->parent;
    }
    diagnostics_.error_once(written.place,
                            fmt::format("{} refers to {}, but the children of an object with no id "
                                        "have none; give the parent an id",
                                        field.label, quote(written.name)),
                            {{scenery->place(), "this parent needs an id"}});
  }

  void report_missing(const Mention& written, const Field& field) const {
    const std::string_view id = written.name.substr(written.name.find(':') + 1);
    if (!diagnostics_.should_report_unknown(id, written.place) ||
        !reported_.insert(written.place).second) {
      return;
    }
    const PackedObject* root = &holder_->list_item();
    std::vector<Note> notes;
    if (!is_on_one_line(root->place(), written.place)) {
      notes.push_back({root->place(), "it is looked up for this object"});
    }
    diagnostics_.error_once(written.place,
                            fmt::format("{} refers to {}, {}", field.label, quote(written.name),
                                        explain_missing(written.name)),
                            notes);
  }

  static bool is_on_one_line(Location one, Location other) {
    const auto [first, last] = std::minmax(one.offset, other.offset);
    return one.file == other.file && one.file->contents().find('\n', first) >= last;
  }

  OpenChunk& open_;
  const Chunk& chunk_;
  const ObjectIndex& world_;
  const ObjectIndex& near_;
  Diagnostics& diagnostics_;
  const PackedObject* holder_ = nullptr;
  std::map<std::tuple<const Value*, bool, bool>, Value> linked_;
  std::optional<DroppedIds> dropped_ids_;  ///< This is filled when a search meets scenery.
  mutable std::set<Location> reported_;
  std::string name_;
};

}  // namespace

void link_chunk(OpenChunk& chunk, const ObjectIndex& near) {
  Linker linker(chunk, near);
  for (Object* object : chunk.objects) {
    if (object->type != nullptr) {
      linker.link(*object);
    }
  }
}

}  // namespace worldbake::baker
