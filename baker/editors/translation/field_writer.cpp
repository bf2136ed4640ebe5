#include "baker/editors/translation/field_writer.hpp"

#include <map>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/content/identity.hpp"
#include "baker/editors/content/names.hpp"

namespace worldbake::baker::editors {

const RefTarget* find_target(const RefTargets& targets, std::string_view map_iid,
                             std::string_view id) {
  auto found = targets.find(repeated_id_in(map_iid, id));
  found = found != targets.end() ? found : targets.find(plain_name(id));
  return found != targets.end() && !found->second.id.empty() ? &found->second : nullptr;
}

void FieldWriter::write(const Instance& object) {
  const Classes& classes = translation_.classes;
  const InferredType* inferred = classes.find_inferred(object.class_name);
  if (inferred != nullptr && inferred->is_refused) {
    throw Damage();
  }
  if (!object.id.empty()) {
    out_.entry("id", object.id);
  }
  if (!object.earlier_ids.empty()) {
    out_.key("was").sequence([&] {
      for (const WrittenId& earlier : object.earlier_ids) {
        out_.at(earlier.place).scalar(earlier.text);
      }
    });
  }
  out_.at(object.class_place);
  out_.entry(classes.is_prefab(object.class_name) ? "prefab" : "type", object.class_name);
  out_.at(object.place).key("fields").mapping([&] {
    inferred != nullptr ? write_inferred(object.properties, *inferred)
                        : write_members(object.properties);
  });
  out_.at(object.place);
}

void FieldWriter::write_members(const Properties& properties) {
  for (const Property& property : properties) {
    if (property.is_set) {
      out_.at(property.name_place).key(property.name);
      write_declared(property);
    }
  }
}

void FieldWriter::write_declared(const Property& property) {
  out_.at(property.place);
  if (property.kind == PropertyKind::record) {
    out_.mapping([&] { write_members(property.members); });
  } else if (property.kind == PropertyKind::list) {
    out_.sequence([&] {
      for (const Property& item : property.members) {
        item.is_set ? write_declared(item) : out_.at(item.place).null();
      }
    });
  } else {
    write_single(property);
  }
}

void FieldWriter::write_inferred(const Properties& properties, const InferredType& type) {
  std::map<std::string_view, Location> written;
  for_each_field(properties, [&](const std::string& name, const Property& property) {
    const auto field = type.fields.find(name);
    if (field == type.fields.end() || !property.is_set) {
      return;
    }
    if (const auto [other, is_new] = written.emplace(field->first, property.name_place); !is_new) {
      translation_.context.diagnostics().warning(
          Warning::unusable_name, property.name_place,
          "this property is left out, since another gives " + quote(name),
          {{other->second, "the other is here"}});
      return;
    }
    std::string path;
    out_.at(property.place);
    if (field->second.type.is_list) {
      out_.key(name).sequence([&] {
        for (const Property& item : property.members) {
          if (is_usable(item, path)) {
            write_single(item, path);
          }
        }
      });
    } else if (field->second.type.kind == PropertyKind::text) {
      out_.entry(name, as_text(property));
    } else if (is_usable(property, path)) {
      out_.key(name);
      write_single(property, path);
    }
  });
}

// Whether a ref or a file property leads anywhere. In an inferred field, one that does not is only
// a warning. For a file, this also sets `path`.
bool FieldWriter::is_usable(const Property& property, std::string& path) const {
  const Context& context = translation_.context;
  if (!property.is_set) {
    return false;
  }
  if (property.kind == PropertyKind::file) {
    const auto found = context.find_or_warn(property.text, property.place, FileUse::other,
                                            "this value is left out");
    path = '/' + found.value_or("");
    return found.has_value();
  }
  if (property.kind == PropertyKind::ref && target_of(property) == nullptr) {
    context.diagnostics().warning(
        Warning::missing_ref, property.place,
        "this value is left out: there is no object " + quote(id_in(property)));
    return false;
  }
  return true;
}

void FieldWriter::write_single(const Property& property, std::string_view path) {
  out_.at(property.place);
  if (property.kind == PropertyKind::point) {
    out_.value(std::array{property.members[0].text, property.members[1].text});
  } else if (property.kind == PropertyKind::ref) {
    const std::string id = id_in(property);
    const RefTarget* target = target_of(property);
    const RefTarget found = target != nullptr ? *target : RefTarget{level_, id};
    out_.value(found.level != level_ ? fmt::format("{}:{}", found.level, found.id)
                                     : std::string(found.id));
  } else if (const std::optional<Color> color = property.kind == PropertyKind::color
                                                    ? parse_editor_color(property.text)
                                                    : std::nullopt) {
    out_.value(*color);
  } else {
    out_.value(path.empty() ? property.text : path);
  }
}

std::string FieldWriter::id_in(const Property& ref) const {
  return std::string(ref_prefix_) + plain_name(ref.text);
}

const RefTarget* FieldWriter::target_of(const Property& ref) const {
  return find_target(translation_.targets, ref.map_iid, id_in(ref));
}

}  // namespace worldbake::baker::editors
