// Gives an overlay its base's objects and chunks, and finds the object that each change is for.

#include <array>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/compile/model.hpp"
#include "baker/model/objects/object_store.hpp"

namespace worldbake::baker {
namespace {

Level* find_level(Levels& levels, std::string_view name) {
  const auto found =
      std::ranges::find(levels, name, [](const Level& level) { return level.name.name; });
  return found != levels.end() ? &*found : nullptr;
}

/// A region of the overlay's can then list it, and an entry of `chunks` add to it.
void add_declared_chunk(const BaseChunk& stored, Level& level, Location place) {
  const auto [entry, is_new] = level.chunks.try_emplace(stored.name);
  Chunk& chunk = entry->second;
  if (is_new) {
    chunk.name = stored.name;
    chunk.place = place;
    chunk.level = &level;
  }
  chunk.is_on_demand = chunk.is_on_demand || stored.is_on_demand;
  chunk.is_streamed = chunk.is_streamed || stored.is_streamed;
}

// No placeholder's chunk streams, so none becomes a dependency. A game finds those as it merges.
void add_placeholders(const BaseLevel& stored, Model& model, Diagnostics& diagnostics) {
  Overlay& overlay = *model.overlay;
  Level* level = find_level(model.levels, stored.name);
  if (level == nullptr) {
    level = &overlay.other_levels.emplace_back();
    level->name = {stored.name, overlay.place()};
  }
  const std::size_t first_chunk = overlay.chunks.size();
  for (const BaseChunk& each : stored.chunks) {
    Chunk& chunk = overlay.chunks.emplace_back();
    chunk.name = each.name;
    chunk.place = overlay.place();
    chunk.level = level;
    chunk.is_on_demand = each.is_on_demand;
    if (each.is_declared) {
      add_declared_chunk(each, *level, overlay.place());
    }
  }
  ObjectStore store(overlay.arena);
  for (const BaseObject& each : stored.objects) {
    const Type* type = model.schema.declared.find(overlay.base.texts[each.type]).value_or(nullptr);
    if (type == nullptr || type->kind != Kind::object) {
      return diagnostics.error(overlay.place(), "this file is damaged");
    }
    PackedObject& object =
        store.keep_placeholder(stored.name + ':' + each.id, overlay.place(), *type);
    object.chunk = &overlay.chunks[first_chunk + each.chunk];
    overlay.objects.emplace(object.id().value, &object);
  }
}

using ChildIds = std::multimap<std::uint64_t, std::uint64_t>;

/// A ref is looked up through the objects that list its holder, whose ids start the holder's own.
ChildIds link_placeholders(Overlay& overlay) {
  ChildIds children;
  for (const BaseLevel& level : overlay.base.levels) {
    for (const BaseObject& each : level.objects) {
      const auto object = overlay.objects.find(id_of(level.name, each.id).value);
      const auto parent = overlay.objects.find(each.parent);
      if (object == overlay.objects.end() || parent == overlay.objects.end()) {
        continue;
      }
      children.emplace(each.parent, object->first);
      if (object->second->name().starts_with(std::string(parent->second->name()) + '/')) {
        object->second->parent = parent->second;
      }
    }
  }
  return children;
}

class ChangeFinder {
 public:
  ChangeFinder(Overlay& overlay, Diagnostics& diagnostics)
      : overlay_(overlay), diagnostics_(diagnostics), reader_(diagnostics) {}

  void add(const TableEntry& entry) {
    const Node body = entry.body;
    const bool has_right_keys =
        has_no_place(body) &&
        reader_.has_only_keys(body, "a change", {"id", "remove", "fields", "components", "tags"}) &&
        reader_.has_keys(body, "a change", {"id"});
    const std::optional<Mention> id =
        has_right_keys ? reader_.name(*body.find("id"), "id") : std::nullopt;
    const PackedObject* object = id ? find(*id, entry.level) : nullptr;
    if (object == nullptr) {
      return;
    }
    const std::optional<Node> remove = body.find("remove");
    const bool is_removal = remove && reader_.boolean(*remove, "remove") == true;
    if (is_removal && body.size() > 2) {
      reader_.complain(*remove, "remove", "does not go with fields, components or tags");
    }
    const auto [other, is_new] =
        overlay_.changes.emplace(object->id().value, Change{body, object, is_removal});
    if (!is_new) {
      diagnostics_.error(id->place, fmt::format("{} is changed twice", quote(id->name)),
                         {{other->second.body.location(), "the other change is here"}});
    }
  }

  void remove_descendants(const ChildIds& children) {
    std::vector<const Change*> pending;
    for (const auto& [id, change] : overlay_.changes) {
      if (change.is_removal) {
        pending.push_back(&change);
      }
    }
    while (!pending.empty()) {
      const Change& removal = *pending.back();
      pending.pop_back();
      const auto [first, last] = children.equal_range(removal.object->id().value);
      for (auto child = first; child != last; ++child) {
        const auto [change, is_new] = overlay_.changes.emplace(
            child->second, Change{removal.body, overlay_.objects.at(child->second), true});
        if (is_new) {
          pending.push_back(&change->second);
        } else if (!change->second.is_removal) {
          diagnostics_.error(change->second.body.location(),
                             "this object is removed with its parent, so it cannot be changed",
                             {{removal.body.location(), "that removal is here"}});
        }
      }
    }
  }

 private:
  bool has_no_place(Node body) const {
    constexpr std::array keys{"position", "rotation", "scale", "layer", "parent", "type", "prefab"};
    const auto key =
        std::ranges::find_if(keys, [&](const char* each) { return body.find(each).has_value(); });
    if (key != keys.end()) {
      reader_.complain(*body.find(*key), *key,
                       "cannot be changed; remove the object, and add one with the same id");
    }
    return key == keys.end();
  }

  const PackedObject* find(const Mention& id, std::string_view own_level) const {
    const std::size_t colon = id.name.find(':');
    const std::string_view level = colon != std::string_view::npos ? level_in(id.name) : own_level;
    const std::string_view bare = id.name.substr(colon + 1);
    if (const auto found = overlay_.objects.find(id_of(level, bare).value);
        found != overlay_.objects.end()) {
      return found->second;
    }
    if (diagnostics_.should_report_unknown(bare, id.place)) {
      diagnostics_.error(id.place,
                         fmt::format("the base has no object {} in the level {}{}", quote(bare),
                                     quote(level), everything().hint_for(level, bare)));
    }
    return nullptr;
  }

  const ObjectIndex& everything() const {
    if (!everything_) {
      everything_.emplace();
      for (const auto& [id, object] : overlay_.objects) {
        everything_->add({&object, 1}, diagnostics_);
      }
    }
    return *everything_;
  }

  Overlay& overlay_;
  Diagnostics& diagnostics_;
  NodeReader reader_;
  mutable std::optional<ObjectIndex> everything_;  ///< This is made only for a hint.
};

void match_base_chunk(const BaseChunk& stored, Level& level, Diagnostics& diagnostics) {
  const auto found = level.chunks.find(stored.name);
  if (found == level.chunks.end()) {
    return;
  }
  Chunk& chunk = found->second;
  const auto lists_it = [&](const Region& region) { return region.chunks.contains(stored.name); };
  const auto region = std::ranges::find_if(level.regions, lists_it);
  if ((chunk.is_streamed && !stored.is_streamed) || chunk.is_on_demand != stored.is_on_demand) {
    diagnostics.error(region != level.regions.end() ? region->name.place : chunk.place,
                      fmt::format("the chunk {} is the base's, and an overlay cannot change how it "
                                  "loads",
                                  quote(stored.name)));
  }
  chunk.is_streamed = stored.is_streamed;
  if (chunk.objects.empty() && chunk.resources.empty() && chunk.offered.empty() &&
      region == level.regions.end()) {
    level.chunks.erase(found);
  }
}

}  // namespace

void add_base_objects(Model& model, Diagnostics& diagnostics) {
  if (!model.overlay) {
    return;
  }
  Overlay& overlay = *model.overlay;
  for (const BaseLevel& level : overlay.base.levels) {
    add_placeholders(level, model, diagnostics);
  }
  ChangeFinder finder(overlay, diagnostics);
  for (const TableEntry& entry : model.sections.changes) {
    finder.add(entry);
  }
  finder.remove_descendants(link_placeholders(overlay));
  std::vector<PackedObject*> kept;
  for (const auto& [id, object] : overlay.objects) {
    const auto change = overlay.changes.find(id);
    if (change == overlay.changes.end() || !change->second.is_removal) {
      kept.push_back(object);
    }
  }
  model.index.add(kept, diagnostics);
}

void match_base_chunks(Model& model, Diagnostics& diagnostics) {
  if (!model.overlay) {
    return;
  }
  for (const BaseLevel& stored : model.overlay->base.levels) {
    if (Level* level = find_level(model.levels, stored.name)) {
      for (const BaseChunk& chunk : stored.chunks) {
        match_base_chunk(chunk, *level, diagnostics);
      }
    }
  }
}

}  // namespace worldbake::baker
