#include "cli/baked/links.hpp"

#include "cli/baked/landscape.hpp"

namespace worldbake::cli {

HardFields::HardFields(BakedFolder& folder) {
  const detail::SchemaView& schema = folder.manifest().schema;
  const auto listed = folder.manifest_file().head.table<std::uint32_t>(detail::Tag::hard_fields);
  const std::set<std::uint32_t> hard(listed.begin(), listed.end());
  for (const detail::TypeRecord& type : schema.types) {
    if (type.kind != Kind::object && type.kind != Kind::structure) {
      continue;
    }
    for (const auto* owner = &type; owner != nullptr; owner = schema.element_of(*owner)) {
      for (auto field = hard.lower_bound(owner->members.first);
           field != hard.end() && *field < owner->members.end(); ++field) {
        fields_.emplace(schema.name_of(type), schema.fields[*field].name.of(schema.text));
      }
    }
  }
}

struct LinkFinder::Walk {
  std::vector<Link> links;
  /// This counts the values of the object that is being walked.
  std::optional<Expansion> expansion;
  /// The contents of the lists and maps that hold no link. Many objects may share each of them.
  std::set<std::pair<const void*, std::size_t>> without_links;
};

std::vector<Link> LinkFinder::links_of(const BakedChunk& chunk) const {
  Walk walk;
  for (const Object& object : chunk.objects) {
    walk.expansion.emplace(object);
    Link start;
    start.owner = object.id();
    start.owner_index = static_cast<std::size_t>(&object - chunk.objects.data());
    start.owner_type = object.type_name();
    add_links(object.fields(), start, walk);
    for (std::size_t index = 0; index < object.component_count(); ++index) {
      add_links(object.component_at(index), start, walk);
    }
  }
  return std::move(walk.links);
}

void LinkFinder::add_links(const Value& value, Link link, Walk& walk) const {
  walk.expansion->count();
  if (const std::optional<Id> target = value.as_id()) {
    link.kind = value.kind();
    link.target = *target;
    link.resource_kind = value.resource_kind().value_or(ResourceKind::raw);
    walk.links.push_back(link);
  }
  const bool has_items = value.kind() == Kind::list || value.kind() == Kind::map;
  const std::pair contents(value.place().data, value.place().count);
  if (has_items ? walk.without_links.contains(contents) : bulk_of(value).has_value()) {
    return;
  }
  const std::size_t links_before = walk.links.size();
  const bool has_fields = value.kind() == Kind::object || value.kind() == Kind::structure;
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    Link inner = link;
    if (has_fields) {
      inner.field_type = value.type_name();
      inner.field = value.name_at(index);
      inner.is_hard = link.is_hard || hard_fields_.contains(inner.field_type, inner.field);
    }
    add_links(value.at(index), inner, walk);
  }
  if (has_items && walk.links.size() == links_before) {
    walk.without_links.insert(contents);
  }
}

}  // namespace worldbake::cli
