// Reads what an overlay's changes write, as an object's keys are read, and turns it into edits.
//
// The values of the base's objects are not known here, and a patch may change them. So a change is
// read over defaults, and only what it writes goes into its edits.

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/compile/model.hpp"
#include "baker/model/schema/schema_tables.hpp"
#include "baker/model/values/edit_writer.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::baker {
namespace {

using detail::Edit;

class ChangeLinker {
 public:
  ChangeLinker(Model& model, Diagnostics& diagnostics)
      : model_(model),
        overlay_(*model.overlay),
        diagnostics_(diagnostics),
        reader_(diagnostics),
        merger_(model.schema, model.inherited->context, model.inherited->defaults, overlay_.arena) {
  }

  void link(Change& change) {
    const Node body = change.body;
    for (const char* key : {"fields", "components", "tags"}) {
      if (const std::optional<Node> node = body.find(key); node && node->replaces()) {
        return reader_.complain(*node, key, "cannot be replaced as a whole by a change");
      }
    }
    const Type& type = *change.object->type();
    const TraitNodes nodes{body.find("fields"), body.find("components"), body.find("tags"), {}, {}};
    Object object{change.object->name(),
                  change.object->id(),
                  body.location(),
                  &type,
                  merger_.merge({blank(type)}, nodes, &type),
                  {}};
    object.packed = overlay_.objects.at(object.id.value);
    if (diagnostics_.failed()) {
      return;
    }
    object.traits.fields =
        nodes.fields ? written_part(*nodes.fields, type, object.traits.fields) : Value();
    Level& level = *std::ranges::find(model_.levels, change.object->level_name(),
                                      [](const Level& each) { return each.name.name; });
    Chunk& chunk = chunk_for(level, body.location());
    OpenChunk open(chunk, model_.index, diagnostics_, Opening::whole_with_refs);
    open.objects.push_back(&object);
    link_chunk(open, model_.index);
    if (!diagnostics_.failed()) {
      write_edits(change, nodes, object.traits, level);
      note_links(change, open, chunk, level);
    }
  }

 private:
  static Chunk& chunk_for(Level& level, Location place) {
    const auto [entry, is_new] = level.chunks.try_emplace(std::string(changes_chunk_name));
    if (is_new) {
      entry->second.name = changes_chunk_name;
      entry->second.place = place;
      entry->second.level = &level;
    }
    return entry->second;
  }

  /// What a change is read over: a record with nothing in it that the object might not have.
  Value blank(const Type& type) {
    const std::span<Value> items = overlay_.arena.make<Value>(type.fields.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Type* held = type.fields[index]->type;
      items[index] = held == nullptr || held->kind == Kind::optional ? Value::null()
                     : held->kind == Kind::structure                 ? blank(*held)
                     : held->kind == Kind::map                       ? Value::of_items({})
                                                                     : Value();
    }
    return Value::of_items(items);
  }

  std::size_t index_of_field(Node key, const Type& type) const {
    return *type.members.find({key.text(), key.location()}, diagnostics_);
  }

  /// Drops the defaults of the fields that a mapping does not write, so that they are not linked.
  Value written_part(Node mapping, const Type& type, Value value) {
    const std::span<Value> items = overlay_.arena.make<Value>(type.fields.size());
    for (const auto [key, written] : mapping.entries()) {
      const std::size_t index = index_of_field(key, type);
      const Type& held = *type.fields[index]->type;
      items[index] = held.kind == Kind::structure && !written.replaces()
                         ? written_part(written, held, value.items()[index])
                         : value.items()[index];
    }
    return Value::of_items(items);
  }

  void write_edits(Change& change, const TraitNodes& nodes, const Traits& traits, Level& level) {
    if (!tables_) {
      tables_.emplace(model_.schema);
    }
    const EditWriter writer(*tables_, diagnostics_);
    const auto has = [](const std::optional<Node>& node) {
      return node && (node->size() != 0 || node->is_scalar());
    };
    const std::string none = edit_of(Edit::Form::none);
    change.edits = has(nodes.fields) ? edit_fields(change, *nodes.fields, traits, writer) : none;
    change.edits += has(nodes.components)
                        ? edit_components(change, *nodes.components, traits, writer, level)
                        : none;
    change.edits += has(nodes.tags) ? edit_tags(*nodes.tags, level) : none;
  }

  std::string edit_fields(Change& change, Node node, const Traits& traits,
                          const EditWriter& writer) const {
    const Type& type = *change.object->type();
    for (const Entry entry : node.entries()) {
      change.keys.insert(type.fields[index_of_field(entry.key, type)]->name);
    }
    return writer.edit_for(node, type, traits.fields, false);
  }

  std::string edit_components(Change& change, Node node, const Traits& traits,
                              const EditWriter& writer, Level& level) {
    KeyedEdits edits;
    TypeGroup group{static_cast<std::uint32_t>(change.object->type()->number),
                    {},
                    0,
                    {change.object->id().value}};
    for (const auto [key, written] : node.entries()) {
      const Type& type =
          *model_.schema.find({key.text(), key.location()}, Kind::structure, diagnostics_);
      change.keys.insert(type.name);
      const auto component = std::ranges::find(traits.components, &type, &Component::type);
      if (component == traits.components.end()) {
        edits.emplace_back(type.name, edit_of(Edit::Form::erase));
        continue;
      }
      edits.emplace_back(type.name, writer.edit_for(written, type, component->value, true));
      if (has_saved_fields(type, is_saved_)) {
        group.saved_components.push_back(static_cast<std::uint32_t>(type.number));
        overlay_.stored_types.insert(&type);
      }
    }
    if (!group.saved_components.empty()) {
      level.changed_objects.push_back(std::move(group));
    }
    std::ranges::sort(edits);
    return merge_of(edits);
  }

  /// As in an object, removals come first, so a tag that is both removed and added stays.
  std::string edit_tags(Node node, Level& level) const {
    std::map<Id, std::pair<std::string_view, bool>> by_id;
    for (const Mention& each : reader_.names(node, "each tag")) {
      const bool is_added = !each.name.starts_with('-');
      const std::string_view name = each.name.substr(is_added ? 0 : 1);
      by_id.try_emplace(id_of(name), name, false).first->second.second |= is_added;
      level.tags_of_changes.push_back(name);
    }
    KeyedEdits edits;
    for (const auto& [id, tag] : by_id) {
      edits.emplace_back(tag.first, edit_of(tag.second ? Edit::Form::set : Edit::Form::erase));
    }
    return merge_of(edits);
  }

  void note_links(const Change& change, OpenChunk& open, Chunk& chunk, Level& level) {
    chunk.resources.merge(open.links.resources);
    chunk.offered.merge(open.links.offered);
    chunk.prefabs.merge(open.links.prefabs);
    for (const RefUse& ref : open.refs) {
      overlay_.add_import(ref);
      level.ids_of_changes.push_back(ref.target->name());
      if (ref.is_hard) {
        overlay_.hard_refs.push_back({ref.target->id().value, change.object->id().value});
      }
    }
  }

  Model& model_;
  Overlay& overlay_;
  Diagnostics& diagnostics_;
  NodeReader reader_;
  TraitsMerger merger_;
  tsl::robin_pg_map<const Type*, bool> is_saved_;
  std::optional<SchemaTables> tables_;  ///< This is made once the schema is known to be right.
};

/// Whether a ref of the base's has gone with its holder, or with the value that it was in. A change
/// that merges into that value may have left it, which `verify` would find.
bool is_gone(const BaseRef& ref, const Overlay& overlay) {
  const auto change = overlay.changes.find(ref.holder);
  return change != overlay.changes.end() &&
         (change->second.is_removal || change->second.keys.contains(overlay.base.texts[ref.key]));
}

void check_refs_to(const Change& removal, Model& model, Diagnostics& diagnostics) {
  Overlay& overlay = *model.overlay;
  const std::uint64_t id = removal.object->id().value;
  const PackedObject* successor = model.index.find(removal.object->name());
  const auto target_of = [](const BaseRef& ref) { return ref.target; };
  for (const BaseRef& ref : detail::all_with(std::span(overlay.base.refs), id, target_of)) {
    if (is_gone(ref, overlay)) {
      continue;
    }
    const auto holder = overlay.objects.find(ref.holder);
    const std::string referrer =
        fmt::format("{} of {}", overlay.base.texts[ref.field],
                    holder != overlay.objects.end() && ref.key != 0
                        ? quote(holder->second->bare_id())
                        : "an object in " + quote(overlay.base.texts[ref.chunk]));
    const std::string_view name = removal.object->bare_id();
    if (successor == nullptr) {
      return diagnostics.error(removal.body.location(),
                               fmt::format("{} cannot be removed, since {} refers to it; change or "
                                           "remove that object too",
                                           quote(name), referrer));
    }
    if (successor->type() != nullptr && !successor->type()->is_a(*removal.object->type())) {
      return diagnostics.error(
          successor->place(),
          fmt::format("{} refers to {}, so this object has to be of its type, {}", referrer,
                      quote(name), removal.object->type()->name));
    }
    if (ref.is_hard != 0 && ref.holder != 0) {
      overlay.hard_refs.push_back({id, ref.holder});
    } else if (ref.is_hard != 0 && !successor->chunk->is_always_loaded()) {
      return diagnostics.error(successor->place(),
                               fmt::format("{} is a hard ref to {}, and its holder has no id, so "
                                           "this object has to be in a chunk that does not stream",
                                           referrer, quote(name)));
    }
  }
}

}  // namespace

void Overlay::add_import(const RefUse& ref) {
  if (ref.target->is_of_base()) {
    imports.insert({detail::ImportRecord::Kind::object, ref.target->id().value,
                    ref.asked != nullptr ? ref.asked->name_hash : 0,
                    std::string(ref.target->name())});
  }
}

void link_changes(Model& model, Diagnostics& diagnostics) {
  if (!model.overlay) {
    return;
  }
  ChangeLinker linker(model, diagnostics);
  for (auto& [id, change] : model.overlay->changes) {
    if (!change.is_removal) {
      linker.link(change);
    }
  }
  for (const auto& [id, change] : model.overlay->changes) {
    if (change.is_removal && !diagnostics.failed()) {
      check_refs_to(change, model, diagnostics);
    }
  }
}

}  // namespace worldbake::baker
