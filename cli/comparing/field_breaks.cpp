#include <algorithm>

#include <fmt/format.h>

#include "cli/comparing/break_search.hpp"
#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/objects/state/assigner.hpp"
#include "runtime-loader/objects/state/state_store.hpp"

namespace worldbake::cli {
namespace {

using detail::SaveMapper;
using detail::Spot;
using detail::TypeRecord;

constexpr const char* field_is_gone = "is removed, no longer saved, or renamed without 'was'";

double room_of(const Bake& bake, std::uint32_t owner) {
  return static_cast<double>(
      detail::Block::room_for(bake.layout.part_size(bake.schema().types[owner])));
}

class FieldCheck {
 public:
  explicit FieldCheck(BreakSearch& search)
      : search_(search),
        before_(search.before),
        after_(search.after),
        rules_(after_.objects.rules) {}

  void check_object(Id id) {
    const SaveMapper::Owners before = before_.objects.rules.owners_of(id);
    const SaveMapper::Owners after = rules_.owners_of(search_.successor_of(id));
    if (after.empty()) {
      if (!is_prefab(id)) {
        search_.add(search_.name_of(id),
                    "is removed, renamed without 'was', or left with no saved field");
      }
      return;
    }
    if (!checked_.emplace(before.data(), after.data()).second) {
      return;
    }
    for (const std::uint32_t index : before) {
      const TypeRecord& owner = before_.schema().types[index];
      const bool is_component = owner.kind == Kind::structure;
      std::vector<std::uint64_t> path(is_component ? 1 : 0, owner.name_hash);
      if (before_.layout.part_size(owner) <= detail::plan::largest_part) {
        old_room_ = room_of(before_, index);
        check_leaves(detail::PartLayout::root(owner), std::string(before_.schema().name_of(owner)),
                     is_component, path, after);
      }
    }
  }

 private:
  bool is_prefab(Id id) const {
    return std::ranges::binary_search(before_.objects.rules.prefabs, id.value, {},
                                      &detail::PrefabHome::prefab);
  }

  void note_growth(const SaveMapper::Target& target) {
    if (target.leaf) {
      search_.growth = std::max(search_.growth, room_of(after_, target.owner) / old_room_);
    }
  }

  std::string label_of(const std::string& outer, const Spot& field) const {
    return fmt::format("{}.{}", outer,
                       before_.layout.field_of(*field.rule).name.of(before_.schema().text));
  }

  void check_leaves(const Spot& record, const std::string& label, bool is_component,
                    std::vector<std::uint64_t>& path, SaveMapper::Owners after) {
    before_.layout.for_each_field(record, [&](const Spot& field) {
      path.push_back(field.rule->name_hash);
      if (!field.is_leaf()) {
        check_leaves(field, label_of(label, field), is_component, path, after);
      } else {
        const detail::SavedField saved{is_component, std::as_bytes(std::span(path)), {}};
        const SaveMapper::Target target = search_.mapper.find_target(after, saved);
        check_value(field, target.leaf, label_of(label, field));
        note_growth(target);
      }
      path.pop_back();
    });
  }

  void check_value(const Spot& before, const Spot& after, const std::string& label) {
    if (!after) {
      search_.add(label, field_is_gone);
      return;
    }
    const Kind kind = before.type->kind;
    if (after.type->kind == Kind::optional) {
      check_value(kind == Kind::optional ? before_.layout.content(before) : before,
                  after_.layout.content(after), label);
    } else if (!can_hold(before, after) || is_narrower_link(*before.type, *after.type)) {
      search_.add(label, "has a new type or bounds that cannot hold every old value");
    } else if (kind == Kind::list) {
      check_value(before_.layout.item(before, 0), after_.layout.item(after, 0), label);
    } else if (kind == Kind::structure && checked_.emplace(before.type, after.type).second) {
      const std::string name(before_.schema().name_of(*before.type));
      before_.layout.for_each_field(before, [&](const Spot& field) {
        check_value(field, detail::find_field(after_.layout, rules_, after, field.rule->name_hash),
                    label_of(name, field));
      });
    } else if (kind == Kind::enumeration || kind == Kind::flags) {
      check_constants(*before.type, *after.type);
    } else if (kind == Kind::ref || kind == Kind::prefab) {
      search_.saved_links.emplace(before.type, after.type);
    }
  }

  /// A type that the new bake does not have is taken to have been renamed.
  bool is_narrower_link(const TypeRecord& before, const TypeRecord& after) const {
    const TypeRecord* wanted = after_.schema().element_of(after);
    if ((after.kind != Kind::ref && after.kind != Kind::prefab) || wanted == nullptr) {
      return false;
    }
    const TypeRecord* allowed = before_.schema().element_of(before);
    const std::uint32_t index = allowed != nullptr ? after_.find_type(allowed->name_hash) : 0;
    return allowed == nullptr ||
           (index != detail::no_index && index - after.element >= wanted->family_size);
  }

  void check_constants(const TypeRecord& before, const TypeRecord& after) {
    const detail::SchemaView& schema = before_.schema();
    for (const detail::ConstantRecord& constant : before.members.of(schema.constants)) {
      const std::string_view name = constant.name.of(schema.text);
      if (detail::find_constant(after_.schema(), rules_, after, detail::hash(name)) == nullptr) {
        search_.add(fmt::format("{}.{}", schema.name_of(before), name), is_gone);
      }
    }
  }

  BreakSearch& search_;
  const Bake& before_;
  const Bake& after_;
  const detail::SaveRules& rules_;
  double old_room_ = 1;  ///< What the type or struct that is being checked takes in the old store.
  std::set<std::pair<const void*, const void*>> checked_;
};

}  // namespace

void find_field_breaks(BreakSearch& search) {
  FieldCheck check(search);
  for (const std::uint64_t id : search.before.objects.rules.ids) {
    check.check_object({id});
  }
}

}  // namespace worldbake::cli
