#include "cli/report/value_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/ranges.h>

#include "cli/baked/landscape.hpp"
#include "cli/baked/leaf_values.hpp"
#include "cli/baked/object_json.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

/// A longer text is written once as a shared part, because many objects may have it.
constexpr std::size_t longest_inline_text = 64;

/// JavaScript would round a whole number from here on, so the page is given its digits.
constexpr double first_inexact_integer = 0x1p53;

std::string_view kind_of_link(const Value& link) {
  if (const std::optional<ResourceKind> kind = link.resource_kind()) {
    return detail::name_of(*kind);
  }
  return link.kind() == Kind::prefab ? "prefab" : "ref";
}

/// For anything but a part or a link. The page takes most values as `dump` gives them.
void write_plain_value(JsonWriter& json, const Value& value) {
  if (bulk_of(value) ||
      (detail::is_integer(value.kind()) && std::abs(*value.as_double()) >= first_inexact_integer)) {
    json.text(leaf_text(value));
  } else if (const std::optional<Color> color = value.as_color()) {
    json.begin_object().key("kind").text("color").key("text").text(color_text(*color)).end_object();
  } else if (value.kind() == Kind::flags) {
    json.text(fmt::format("{}", fmt::join(names_of_set_flags(value), ", ")));
  } else {
    write_leaf(json, value);
  }
}

void write_transform_keys(JsonWriter& json, const Object& object) {
  const auto [x, y, z] = shortest_position(object);
  json.key("position").begin_array().number(x).number(y).number(z).end_array();
  const Quat rotation = object.rotation();
  write_floats(json.key("rotation"), std::array{rotation.x, rotation.y, rotation.z, rotation.w});
  const Vec3 scale = object.scale();
  write_floats(json.key("scale"), std::array{scale.x, scale.y, scale.z});
  json.key("radius").number(object.radius());
}

}  // namespace

ValueData::ValueData(BakedFolder& folder, const BakedLevel& level, const std::string& name)
    : level_(level), hard_fields_(folder), objects_(name + "-objects"), parts_(name + "-parts") {}

template <class Write>
std::uint64_t ValueData::part_once(const PartKey& key, Write write) {
  if (const auto known = part_numbers_.find(key); known != part_numbers_.end()) {
    return known->second;
  }
  const std::string text = json_text(write);
  const auto [written, is_new] = written_parts_.emplace(baker::digest_of(text), parts_.size());
  if (is_new) {
    parts_.add(text);
  }
  return part_numbers_[key] = written->second;
}

void ValueData::add(const BakedChunk& chunk) {
  names_ = &chunk.names;
  part_numbers_.clear();
  used_.clear();
  for (const Object& object : chunk.objects) {
    add_object(object);
  }
}

void ValueData::add_object(const Object& object) {
  expansion_.emplace(object);
  const std::vector<Member> fields = add_members(object.fields(), {});
  const Member components{{}, {}, add_components(object)};
  const Member tags{{}, {}, add_tags(object)};

  objects_.add(json_text([&](JsonWriter& json) {
    json.begin_object().key("parent");
    object.parent() ? json.text(names_->bare_text_of(object.parent())) : json.null();
    write_transform_keys(json, object);
    json.key("dormant").boolean(object.is_dormant());
    write_member(json.key("tags"), tags);
    write_members(json.key("fields"), fields, true);
    write_member(json.key("components"), components);
    json.end_object();
  }));
}

std::optional<std::uint64_t> ValueData::add_tags(const Object& object) {
  const std::span<const Id> tags = object.tags();
  if (tags.empty()) {
    return std::nullopt;
  }
  return part_once({tags.data(), nullptr, tags.size(), false}, [&](JsonWriter& json) {
    std::vector<std::string> names;
    for (const Id tag : tags) {
      names.push_back(names_->text_of(tag));
    }
    std::ranges::sort(names);
    json.begin_object().key("items").texts(names).end_object();
  });
}

std::optional<std::uint64_t> ValueData::add_components(const Object& object) {
  const std::span<const detail::ComponentRecord> list = object.component_records();
  if (list.empty()) {
    return std::nullopt;
  }
  return part_once({list.data(), nullptr, list.size(), false}, [&](JsonWriter& json) {
    std::vector<Member> members;
    for (std::size_t index = 0; index < list.size(); ++index) {
      const Value component = object.component_at(index);
      members.push_back({component.type_name(), component, add_value(component, {})});
    }
    write_members(json, members, true);
  });
}

std::vector<ValueData::Member> ValueData::add_members(const Value& owner, const Route& route) {
  const bool has_fields = owner.kind() == Kind::object || owner.kind() == Kind::structure;
  std::vector<Member> members;
  for (std::size_t index = 0, count = owner.size(); index < count; ++index) {
    const std::string_view name = owner.name_at(index);
    Route inner = route;
    if (has_fields) {
      inner.field_type = owner.type_name();
      inner.field = name;
      inner.is_hard = route.is_hard || hard_fields_.contains(inner.field_type, name);
    }
    const Value member = owner.at(index);
    members.push_back({name, member, add_value(member, inner)});
  }
  return members;
}

std::optional<std::uint64_t> ValueData::add_value(const Value& value, const Route& route) {
  expansion_->count();
  const detail::ValuePlace place = value.place();
  const Kind kind = value.kind();
  if (value.as_id()) {
    add_use(value, route);
  } else if (kind == Kind::string && value.as_string()->size() > longest_inline_text) {
    const std::string_view text = *value.as_string();
    return part_once({place.data, place.type, text.size(), false}, [&](JsonWriter& json) {
      json.begin_object().key("is_text").boolean(true);
      json.key("items").begin_array().text(text).end_array().end_object();
    });
  } else if (kind == Kind::list || kind == Kind::map ||
             (kind == Kind::structure && !bulk_of(value))) {
    const void* contents = value.size() != 0 ? place.data : nullptr;
    return part_once({contents, place.type, value.size(), route.is_hard}, [&](JsonWriter& json) {
      write_members(json, add_members(value, route), kind != Kind::list);
    });
  }
  return std::nullopt;
}

void ValueData::add_use(const Value& link, const Route& route) {
  const std::string_view kind = kind_of_link(link);
  if ((link.kind() != Kind::ref || route.is_hard) && used_.emplace(kind, *link.as_id()).second) {
    uses_.push_back({objects_.size(), fmt::format("{}.{}", route.field_type, route.field), kind,
                     target_of(link)});
  }
}

std::string ValueData::target_of(const Value& link) const {
  return (link.kind() == Kind::prefab ? level_.bare_names : *names_).text_of(*link.as_id());
}

void ValueData::write_members(JsonWriter& json, const std::vector<Member>& members,
                              bool has_names) const {
  json.begin_object();
  if (has_names) {
    json.key("names").begin_array();
    for (const Member& member : members) {
      json.text(member.name);
    }
    json.end_array();
  }
  json.key("items").begin_array();
  for (const Member& member : members) {
    write_member(json, member);
  }
  json.end_array().end_object();
}

void ValueData::write_member(JsonWriter& json, const Member& member) const {
  if (member.part) {
    json.begin_object().key("part").number(*member.part).end_object();
  } else if (member.value.as_id()) {
    json.begin_object().key("kind").text(kind_of_link(member.value));
    json.key("text").text(target_of(member.value)).end_object();
  } else {
    write_plain_value(json, member.value);
  }
}

void ValueData::write_block_names(JsonWriter& json) const {
  json.key("blocks").text(objects_.name()).key("part_blocks").text(parts_.name());
  json.key("part_count").number(parts_.size());
}

void ValueData::write_uses(JsonWriter& json) const {
  json.key("uses").begin_array();
  for (const Use& use : uses_) {
    json.begin_object().key("object").number(use.object).key("field").text(use.field);
    json.key("kind").text(use.kind).key("target").text(use.target).end_object();
  }
  json.end_array();
}

}  // namespace worldbake::cli
