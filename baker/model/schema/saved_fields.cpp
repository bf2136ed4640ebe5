#include <map>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "baker/base/support/limits.hpp"
#include "baker/model/schema/schema_reader.hpp"

namespace worldbake::baker {
namespace {

/// Why a field cannot be saved. The field at fault may lie in a struct that the saved one holds.
struct Obstacle {
  const Field* field;
  std::string_view reason;
};

class SavedCheck {
 public:
  std::optional<Obstacle> in_field(const Field& field, bool is_hard) {
    return field.type != nullptr ? in_type(*field.type, field, true, is_hard || field.is_hard)
                                 : std::nullopt;
  }

 private:
  std::optional<Obstacle> in_type(const Type& type, const Field& field, bool is_outermost,
                                  bool is_hard) {
    const bool has_length = type.kind == Kind::string || type.kind == Kind::list;
    if (has_length && !is_outermost) {
      return Obstacle{&field,
                      "has a string or list inside a list, which needs a struct to carry its own "
                      "max_length"};
    }
    if (has_length && !field.max_length) {
      return Obstacle{&field, "has no max_length, so its size is not bounded"};
    }
    if (type.kind == Kind::map || type.kind == Kind::resource) {
      return Obstacle{&field, type.kind == Kind::map ? "holds a map" : "holds a resource"};
    }
    if (type.kind == Kind::ref && is_hard) {
      return Obstacle{&field, "holds a hard ref"};
    }
    switch (type.storage()) {
      case ValueStorage::sequence:
      case ValueStorage::optional:
        return in_type(*type.element, field, is_outermost && !has_length, is_hard);
      case ValueStorage::record:
        return in_struct(type, field, is_hard);
      case ValueStorage::bits:
      case ValueStorage::bytes:
      case ValueStorage::text:
        break;
    }
    return std::nullopt;
  }

  std::optional<Obstacle> in_struct(const Type& type, const Field& holder, bool is_hard) {
    if (depth_ == limits::nesting) {
      static_assert(limits::nesting == 64);
      return Obstacle{&holder, "nests values past the limit of 64"};
    }
    // While a struct is being checked, meeting the same struct again gives this first answer.
    const auto [known, is_new] = results_.try_emplace(
        {type.number, is_hard},
        Obstacle{&holder, "holds a struct that contains itself, so its size is not bounded"});
    if (is_new) {
      std::optional<Obstacle> obstacle;
      ++depth_;
      for (const Field* field : type.fields) {
        obstacle = obstacle ? obstacle : in_field(*field, is_hard);
      }
      --depth_;
      known->second = obstacle;
    }
    return known->second;
  }

  std::map<std::pair<std::size_t, bool>, std::optional<Obstacle>> results_;
  std::size_t depth_ = 0;
};

/// The structs that a hard field holds in place, at any depth, by `Type::number`.
std::vector<bool> find_hard_structs(const Schema& schema) {
  std::vector<bool> found(schema.types.size());
  std::vector<const Field*> pending;
  for (const Field& field : schema.fields) {
    if (field.is_hard && !field.is_saved) {
      pending.push_back(&field);
    }
  }
  while (!pending.empty()) {
    const Type* held = pending.back()->type;
    pending.pop_back();
    if (held != nullptr && held->kind == Kind::structure && !found[held->number]) {
      found[held->number] = true;
      pending.insert(pending.end(), held->fields.begin(), held->fields.end());
    }
  }
  return found;
}

}  // namespace

void check_saved_fields(const Schema& schema, Diagnostics& diagnostics) {
  const std::vector<bool> hard_structs = find_hard_structs(schema);
  std::vector<bool> is_in_hard(schema.fields.size());
  for (const Type* type : schema.records) {
    for (const Field* field : type->own_fields()) {
      is_in_hard[field->number] = hard_structs[type->number];
    }
  }
  SavedCheck check;
  for (const Field& field : schema.fields) {
    const std::optional<Obstacle> obstacle =
        field.is_saved ? check.in_field(field, is_in_hard[field.number]) : std::nullopt;
    if (obstacle && obstacle->field == &field) {
      diagnostics.error(field.place,
                        fmt::format("{} is saved, but {}", field.label, obstacle->reason));
    } else if (obstacle) {
      diagnostics.error(field.place,
                        fmt::format("{} is saved, but {} in it {}", field.label,
                                    obstacle->field->label, obstacle->reason),
                        {{obstacle->field->place, "declared here"}});
    }
  }
}

}  // namespace worldbake::baker
