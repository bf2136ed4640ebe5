// Adds the overlays' types to the base's. A type that derives from one of the base's has to follow
// it in the table, so every type and field gets a new index. Pages name types by hash, and so need
// no change.

#include <algorithm>
#include <functional>

#include "formats/schema/kinds.hpp"
#include "formats/schema/schema_check.hpp"
#include "runtime-loader/overlays/merging/merge.hpp"

namespace worldbake::detail {
namespace {

/// A type of the merged schema, as the first part that has it describes it.
struct TypeOrigin {
  std::uint32_t part = 0;
  std::uint32_t type = 0;
  std::uint32_t family_size = 0;
  std::uint32_t index = 0;
  std::uint32_t next_derived = 0;  ///< The index for the next type that derives from it.
};

class SchemaMerger {
 public:
  explicit SchemaMerger(Merge& merge) : merge_(merge), memory_(merge.memory) {}

  // Until the types are in order, a part's `type_numbers` are indices into `origins_`.
  bool run() {
    for (std::uint32_t part = 0; part < merge_.parts.size(); ++part) {
      if (!add_types_of(part)) {
        return false;
      }
    }
    return order_types() && write_types() && number_fields() && write_earlier_types() &&
           (is_valid(merge_.schema.view) || merge_.fail_as_damaged(count_of(merge_.parts) - 1));
  }

 private:
  const TypeRecord& record_of(const TypeOrigin& origin) const {
    return merge_.parts[origin.part].manifest.schema.types[origin.type];
  }

  std::uint32_t find_origin(std::uint64_t name_hash, std::uint32_t part_count) const {
    for (const MergePart& part : merge_.parts.first(part_count)) {
      const std::uint32_t type = part.manifest.schema.find(name_hash);
      if (type != no_index && part.type_numbers[type] != no_index) {
        return part.type_numbers[type];
      }
    }
    return no_index;
  }

  bool add_types_of(std::uint32_t number) {
    MergePart& part = merge_.parts[number];
    const SchemaView& schema = part.manifest.schema;
    if (!memory_.make(part.type_numbers, schema.types.size()) ||
        !origins_.reserve(origins_.size() + schema.types.size())) {
      return false;
    }
    for (std::uint32_t index = 0; index < schema.types.size(); ++index) {
      const TypeRecord& type = schema.types[index];
      const TypeUse use = number == 0 ? TypeUse::added : part.overlay.type_uses[index];
      std::uint32_t& origin = part.type_numbers[index] = find_origin(type.name_hash, number);
      if (origin == no_index && use == TypeUse::added) {
        origin = origins_.size();
        origins_.add({number, index});
      } else if (origin == no_index && use != TypeUse::none) {
        return merge_.refuse(number,
                             {"the base has no type '", schema.name_of(type), "' any more"});
      }
    }
    return number == 0 || check_layouts(number);
  }

  /// A declared type is named before a list of it, which would tell a user less.
  bool check_layouts(std::uint32_t number) {
    const MergePart& part = merge_.parts[number];
    const SchemaView& schema = part.manifest.schema;
    const TypeRecord* changed = nullptr;
    for (std::uint32_t index = 0; index < schema.types.size(); ++index) {
      const TypeRecord& type = schema.types[index];
      if (part.overlay.type_uses[index] >= TypeUse::laid_out &&
          record_of(origins_[part.type_numbers[index]]).layout_hash != type.layout_hash &&
          (changed == nullptr || is_better_to_name(type, *changed))) {
        changed = &type;
      }
    }
    return changed == nullptr ||
           merge_.refuse(number, {"the type '", schema.name_of(*changed),
                                  "' has another layout than the one that it was baked with"});
  }

  static bool is_better_to_name(const TypeRecord& one, const TypeRecord& other) {
    return one.members.count != 0 && (other.members.count == 0 || one.depth < other.depth);
  }

  /// The origin of an object type's base, or null.
  TypeOrigin* base_of(const TypeOrigin& origin) const {
    const std::uint32_t element = record_of(origin).element;
    const std::uint32_t base =
        element != no_index ? merge_.parts[origin.part].type_numbers[element] : no_index;
    const bool is_earlier = base != no_index && &origins_[base] < &origin;
    return is_earlier && is_object(origins_[base]) ? &origins_[base] : nullptr;
  }

  bool is_object(const TypeOrigin& origin) const { return record_of(origin).kind == Kind::object; }

  /// This keeps the base's types in their order, so its sorted tables stay sorted.
  bool order_types() {
    for (std::uint32_t index = origins_.size(); index-- > 0;) {
      if (TypeOrigin& origin = origins_[index]; is_object(origin)) {
        ++origin.family_size;
        TypeOrigin* base = base_of(origin);
        (base != nullptr ? base->family_size : merge_.schema.object_type_count) +=
            origin.family_size;
      }
    }
    std::uint32_t next_root = 0;
    std::uint32_t next_other = merge_.schema.object_type_count;
    for (TypeOrigin& origin : origins_) {
      TypeOrigin* base = is_object(origin) ? base_of(origin) : nullptr;
      std::uint32_t& next = base != nullptr     ? base->next_derived
                            : is_object(origin) ? next_root
                                                : next_other;
      origin.index = next;
      origin.next_derived = next + 1;
      next += std::max(origin.family_size, 1U);
    }
    for (MergePart& part : merge_.parts) {
      for (std::uint32_t& number : part.type_numbers) {
        number = number != no_index ? origins_[number].index : no_index;
      }
    }
    origins_.sort([](const TypeOrigin& origin) { return origin.index; });
    return true;
  }

  bool write_types() {
    Table<TypeRecord> types(memory_);
    Table<TypeKey> keys(memory_);
    for (const TypeOrigin& origin : origins_) {
      types.add(describe(origin));
      keys.add({record_of(origin).name_hash, origin.index});
    }
    keys.sort([](const TypeKey& key) { return key.name_hash; });
    merge_.schema.view = {types.items(),           keys.items(),           fields_.items(),
                          constants_.items(),      text_of(text_.bytes()), {},
                          renumber_shared_values()};
    return merge_.is_going();
  }

  /// Only a base has any.
  SharedValues renumber_shared_values() {
    const MergePart& base = merge_.parts.front();
    SharedValues shared = base.manifest.schema.shared;
    const std::span runs = merge_.memory.copy(shared.runs, Life::passing);
    for (SharedRun& run : runs) {
      run.type = run.type < base.type_numbers.size() ? base.type_numbers[run.type] : no_index;
    }
    shared.runs = runs;
    return shared;
  }

  TypeRecord describe(const TypeOrigin& origin) {
    const MergePart& part = merge_.parts[origin.part];
    const SchemaView& schema = part.manifest.schema;
    TypeRecord type = record_of(origin);
    type.name = text_.append(schema.name_of(type));
    type.element = type.element != no_index ? part.type_numbers[type.element] : no_index;
    type.family_size = origin.family_size;
    if (type.kind == Kind::enumeration || type.kind == Kind::flags) {
      const std::uint32_t first = constants_.size();
      for (const ConstantRecord& constant : type.members.of(schema.constants)) {
        constants_.add({text_.append(constant.name.of(schema.text)), constant.value});
      }
      type.members = constants_.since(first);
    } else if (type.members.count != 0) {
      const std::uint32_t first = fields_.size();
      for (const FieldRecord& field : type.members.of(schema.fields)) {
        fields_.add({text_.append(field.name.of(schema.text)), part.type_numbers[field.type],
                     field.offset});
      }
      type.members = fields_.since(first);
    }
    return type;
  }

  /// A part's fields have merged indices where its type is known to have the merged layout.
  bool number_fields() {
    Table<std::uint32_t> hard_fields(memory_);
    for (MergePart& part : merge_.parts) {
      const SchemaView& schema = part.manifest.schema;
      if (!memory_.make(part.field_numbers, schema.fields.size(), Life::passing, no_index)) {
        return false;
      }
      for (std::uint32_t index = 0; index < schema.types.size(); ++index) {
        const bool is_used =
            &part == merge_.parts.data() || part.overlay.type_uses[index] >= TypeUse::laid_out;
        if (is_used) {
          number_fields_of(schema.types[index], part.type_numbers[index], part);
        }
      }
      for (const std::uint32_t field : part.head.table<std::uint32_t>(Tag::hard_fields)) {
        if (field < schema.fields.size() && part.field_numbers[field] != no_index) {
          hard_fields.add(part.field_numbers[field]);
        }
      }
    }
    hard_fields.sort(std::identity());
    hard_fields.drop_repeats(std::identity());
    merge_.schema.hard_fields = hard_fields.items();
    return merge_.is_going();
  }

  void number_fields_of(const TypeRecord& type, std::uint32_t number, MergePart& part) const {
    const TypeRecord& merged = merge_.schema.view.types[number];
    if (storage_of(type.kind) == ValueStorage::record && type.kind == merged.kind &&
        type.members.count == merged.members.count) {
      for (std::uint32_t field = 0; field < type.members.count; ++field) {
        part.field_numbers[type.members.first + field] = merged.members.first + field;
      }
    }
  }

  bool write_earlier_types() {
    const MergePart& base = merge_.parts.front();
    const std::span earlier = memory_.copy(base.manifest.schema.earlier_types, Life::passing);
    for (EarlierType& each : earlier) {
      each.type = each.type < base.type_numbers.size() ? base.type_numbers[each.type] : no_index;
    }
    merge_.schema.view.earlier_types = earlier;
    merge_.result.schema = merge_.schema.view;
    return merge_.is_going();
  }

  Merge& merge_;
  MergeMemory& memory_;
  Table<TypeOrigin> origins_{memory_};
  Table<FieldRecord> fields_{memory_};
  Table<ConstantRecord> constants_{memory_};
  Table<char> text_{memory_};
};

}  // namespace

bool merge_schemas(Merge& merge) {
  return SchemaMerger(merge).run();
}

}  // namespace worldbake::detail
