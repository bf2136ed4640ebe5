#include "cli/baked/links.hpp"

namespace worldbake::cli {

LinkFinder::LinkFinder(BakedFolder& folder) {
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
        hard_fields_.emplace(schema.name_of(type), schema.fields[*field].name.of(schema.text));
      }
    }
  }
}

std::vector<Link> LinkFinder::links_of(const BakedChunk& chunk) const {
  std::vector<Link> links;
  for (const Object& object : chunk.objects) {
    Expansion expansion(object);
    Link start;
    start.owner = object.id();
    start.owner_index = static_cast<std::size_t>(&object - chunk.objects.data());
    start.owner_type = object.type_name();
    add_links(object.fields(), start, 0, expansion, links);
    for (std::size_t index = 0; index < object.component_count(); ++index) {
      add_links(object.component_at(index), start, 0, expansion, links);
    }
  }
  return links;
}

void LinkFinder::add_links(const Value& value, Link link, std::size_t depth, Expansion& expansion,
                           std::vector<Link>& links) const {
  expansion.count(depth);
  if (const std::optional<Id> target = value.as_id()) {
    link.kind = value.kind();
    link.target = *target;
    link.resource_kind = value.resource_kind().value_or(ResourceKind::raw);
    links.push_back(link);
  }
  const bool has_fields = value.kind() == Kind::object || value.kind() == Kind::structure;
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    Link inner = link;
    if (has_fields) {
      inner.field_type = value.type_name();
      inner.field = value.name_at(index);
      inner.is_hard = link.is_hard || hard_fields_.contains({inner.field_type, inner.field});
    }
    add_links(value.at(index), inner, depth + 1, expansion, links);
  }
}

}  // namespace worldbake::cli
