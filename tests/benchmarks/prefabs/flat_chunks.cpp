#include "tests/benchmarks/prefabs/flat_chunks.hpp"

#include <map>
#include <stdexcept>

#include <flatbuffers/flatbuffers.h>

namespace worldbake::test {
namespace {

using flatbuffers::Table;
using flatbuffers::uoffset_t;
using Tables = flatbuffers::Vector<flatbuffers::Offset<Table>>;

/// The fields of an object's table. Its components are a vector of a union.
enum class Slot : std::uint8_t {
  id,
  parent,
  position,
  rotation,
  type,
  fields,
  tags,
  kinds,
  components
};

flatbuffers::voffset_t slot(auto index) {
  return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(index));
}

/// Where an offset in a page leads, or null.
const std::byte* follow(const std::byte* offset) {
  const auto step = detail::load<std::int32_t>(offset);
  return step != 0 ? offset + step : nullptr;
}

}  // namespace

class FlatChunks::Writer {
 public:
  explicit Writer(const std::vector<Layout>& layouts) : layouts_(layouts) {}

  std::string write(const Chunk& chunk) {
    std::vector<flatbuffers::Offset<Table>> objects;
    for (const Object object : chunk.objects()) {
      objects.emplace_back(write_object(object));
    }
    builder_.Finish(builder_.CreateVector(objects));
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()};
  }

 private:
  /// Calls `make` only for the first of the things that have this description.
  uoffset_t once(std::string description, auto make) {
    const auto [known, is_new] = made_.try_emplace(std::move(description));
    return is_new ? known->second = make() : known->second;
  }

  uoffset_t write_vector(std::string_view bytes, std::size_t item_size) {
    return once(std::to_string(item_size) + 'v' + std::string(bytes), [&] {
      std::uint8_t* items = nullptr;
      builder_.ForceVectorAlignment(bytes.size(), 1, item_size % 8 == 0 ? 8 : 4);
      const uoffset_t vector =
          builder_.CreateUninitializedVector(bytes.size() / item_size, item_size, &items);
      std::ranges::copy(bytes, items);
      return vector;
    });
  }

  uoffset_t write_offsets(const std::vector<flatbuffers::Offset<Table>>& items) {
    return once('o' + std::string(detail::text_of(std::as_bytes(std::span(items)))),
                [&] { return builder_.CreateVector(items).o; });
  }

  uoffset_t write_list(const Layout& item, const std::byte* items, std::uint32_t count) {
    if (item.form == Form::in_place && !item.is_boxed) {
      return write_vector(detail::text_of({items, std::size_t{count} * item.size}), item.size);
    }
    if (item.is_boxed) {
      throw std::runtime_error("FlatBuffers has no list of optionals");
    }
    std::vector<flatbuffers::Offset<Table>> offsets;
    for (std::size_t index = 0; index < count; ++index) {
      offsets.emplace_back(write_apart(item, items + index * item.size));
    }
    return write_offsets(offsets);
  }

  uoffset_t write_table(const Layout& layout, const std::byte* bytes) {
    std::vector<std::pair<std::string_view, uoffset_t>> fields;
    std::string description = 't' + std::to_string(&layout - layouts_.data());
    for (const auto& [field, offset] : layout.fields) {
      auto& [in_place, apart] = fields.emplace_back();
      const std::byte* value = field->is_boxed ? follow(bytes + offset) : bytes + offset;
      const std::string_view own = detail::text_of({value, value != nullptr ? field->size : 0});
      if (own.find_first_not_of('\0') != std::string_view::npos) {
        in_place = field->form == Form::in_place ? own : "";
        apart = field->form == Form::in_place ? 0 : write_apart(*field, value);
      }
      description.append(1, ',').append(in_place).append(std::to_string(apart));
    }
    return once(description, [&] {
      const uoffset_t start = builder_.StartTable();
      for (std::size_t index = 0; index < fields.size(); ++index) {
        add_in_place(slot(index), fields[index].first, layout.fields[index].first->alignment);
        builder_.AddOffset(slot(index), flatbuffers::Offset<Table>(fields[index].second));
      }
      return builder_.EndTable(start);
    });
  }

  void add_in_place(flatbuffers::voffset_t field, std::string_view bytes, std::size_t alignment) {
    if (!bytes.empty()) {
      builder_.Align(alignment);
      builder_.PushBytes(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
      builder_.TrackField(field, builder_.GetSize());
    }
  }

  uoffset_t write_apart(const Layout& layout, const std::byte* bytes) {
    if (layout.form == Form::table) {
      return write_table(layout, bytes);
    }
    const std::byte* target = follow(bytes);
    if (layout.form == Form::vector) {
      return write_list(*layout.item, target, detail::load<std::uint32_t>(bytes + 4));
    }
    const std::size_t length = target != nullptr ? detail::load<std::uint32_t>(target) : 0;
    const auto* text = length != 0 ? reinterpret_cast<const char*>(target + 4) : "";
    return builder_.CreateSharedString(text, length).o;
  }

  uoffset_t write_object(const Object& object) {
    const auto write_value = [&](const Value& value) {
      const auto type =
          static_cast<std::size_t>(value.place().type - object.place().schema->types.data());
      return std::pair(
          static_cast<std::uint16_t>(type),
          write_table(layouts_[type], static_cast<const std::byte*>(value.place().data)));
    };
    std::vector<std::uint16_t> kinds;
    std::vector<flatbuffers::Offset<Table>> components;
    for (std::size_t index = 0; index < object.component_count(); ++index) {
      const auto [kind, table] = write_value(object.component_at(index));
      kinds.push_back(kind);
      components.emplace_back(table);
    }
    const auto [type, fields] = write_value(object.fields());
    const auto text_of = [](const auto& items) {
      return detail::text_of(std::as_bytes(std::span(items)));
    };
    const std::pair<Slot, uoffset_t> offsets[] = {
        {Slot::fields, fields},
        {Slot::tags, object.tags().empty() ? 0 : write_vector(text_of(object.tags()), sizeof(Id))},
        {Slot::kinds, write_vector(text_of(kinds), sizeof(std::uint16_t))},
        {Slot::components, write_offsets(components)}};
    const auto [x, y, z] = object.position();
    const float position[] = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    const Quat rotation[] = {object.rotation()};

    const uoffset_t start = builder_.StartTable();
    builder_.AddElement<std::uint64_t>(slot(Slot::id), object.id().value, 0);
    builder_.AddElement<std::uint64_t>(slot(Slot::parent), object.parent().value, 0);
    add_in_place(slot(Slot::position), text_of(position), sizeof(float));
    add_in_place(slot(Slot::rotation), rotation[0] != Quat() ? text_of(rotation) : "",
                 sizeof(float));
    for (const auto& [field, offset] : offsets) {
      builder_.AddOffset(slot(field), flatbuffers::Offset<Table>(offset));
    }
    builder_.AddElement<std::uint16_t>(slot(Slot::type), type, 0);
    return builder_.EndTable(start);
  }

  const std::vector<Layout>& layouts_;
  flatbuffers::FlatBufferBuilder builder_;
  std::map<std::string, uoffset_t> made_;
};

class FlatChunks::Checker {
 public:
  Checker(const std::vector<Layout>& layouts, detail::Bytes buffer)
      : layouts_(layouts),
        start_(reinterpret_cast<const std::uint8_t*>(buffer.data())),
        verifier_(start_, buffer.size(), 64, detail::no_index) {}

  /// Gives null if the buffer does not verify.
  const Tables* objects() {
    const auto* all =
        verifier_.VerifyOffset(0) != 0 ? flatbuffers::GetRoot<Tables>(start_) : nullptr;
    const auto is_good = [&](const Table* object) { return check_object(*object); };
    return all != nullptr && verifier_.VerifyVector(all) &&
                   std::all_of(all->begin(), all->end(), is_good)
               ? all
               : nullptr;
  }

 private:
  bool check_in_place(const Table& table, flatbuffers::voffset_t field, std::size_t size,
                      std::size_t alignment) const {
    const flatbuffers::voffset_t offset = table.GetOptionalFieldOffset(field);
    return offset == 0 || verifier_.VerifyFieldStruct(reinterpret_cast<const std::uint8_t*>(&table),
                                                      offset, size, alignment);
  }

  bool check_table(const Layout& layout, const Table& table) {
    if (!table.VerifyTableStart(verifier_)) {
      return false;
    }
    for (std::size_t index = 0; index < layout.fields.size(); ++index) {
      const Layout& field = *layout.fields[index].first;
      if (field.form == Form::in_place
              ? !check_in_place(table, slot(index), field.size, field.alignment)
              : !table.VerifyOffset(verifier_, slot(index)) ||
                    !check_apart(field, table.GetPointer<const Table*>(slot(index)))) {
        return false;
      }
    }
    return verifier_.EndTable();
  }

  bool check_apart(const Layout& layout, const Table* value) {
    if (value == nullptr || layout.form == Form::string) {
      return verifier_.VerifyString(reinterpret_cast<const flatbuffers::String*>(value));
    }
    if (layout.form == Form::table) {
      return check_table(layout, *value);
    }
    if (layout.item->form == Form::in_place) {
      return verifier_.VerifyVectorOrString(reinterpret_cast<const std::uint8_t*>(value),
                                            layout.item->size);
    }
    const auto* items = reinterpret_cast<const Tables*>(value);
    return verifier_.VerifyVector(items) &&
           std::all_of(items->begin(), items->end(),
                       [&](const Table* item) { return check_apart(*layout.item, item); });
  }

  template <class Item>
  bool check_vector(const Table& table, Slot field, const flatbuffers::Vector<Item>*& vector) {
    return table.VerifyOffset(verifier_, slot(field)) &&
           verifier_.VerifyVector(
               vector = table.GetPointer<const flatbuffers::Vector<Item>*>(slot(field)));
  }

  bool check_union(std::size_t type, const Table* table) {
    return type < layouts_.size() && check_apart(layouts_[type], table);
  }

  bool check_object(const Table& object) {
    const flatbuffers::Vector<std::uint64_t>* tags = nullptr;
    const flatbuffers::Vector<std::uint16_t>* kinds = nullptr;
    const Tables* components = nullptr;
    bool is_good =
        object.VerifyTableStart(verifier_) && check_in_place(object, slot(Slot::id), 8, 8) &&
        check_in_place(object, slot(Slot::parent), 8, 8) &&
        check_in_place(object, slot(Slot::position), sizeof(Vec3), 4) &&
        check_in_place(object, slot(Slot::rotation), sizeof(Quat), 4) &&
        check_in_place(object, slot(Slot::type), 2, 2) &&
        object.VerifyOffset(verifier_, slot(Slot::fields)) &&
        check_union(object.GetField<std::uint16_t>(slot(Slot::type), 0),
                    object.GetPointer<const Table*>(slot(Slot::fields))) &&
        check_vector(object, Slot::tags, tags) && check_vector(object, Slot::kinds, kinds) &&
        check_vector(object, Slot::components, components) && kinds != nullptr &&
        components != nullptr && kinds->size() == components->size();
    for (uoffset_t index = 0; is_good && index < kinds->size(); ++index) {
      is_good = check_union(kinds->Get(index), components->Get(index));
    }
    return is_good && verifier_.EndTable();
  }

  const std::vector<Layout>& layouts_;
  const std::uint8_t* start_;
  flatbuffers::Verifier verifier_;
};

FlatChunks::FlatChunks(const detail::SchemaView& schema) : layouts_(schema.types.size()) {
  for (std::size_t index = 0; index < layouts_.size(); ++index) {
    const detail::TypeRecord& declared = schema.types[index];
    const bool is_optional = declared.kind == Kind::optional;
    const detail::TypeRecord& type = is_optional ? schema.types[declared.element] : declared;
    Layout& layout =
        layouts_[index] = {Form::in_place, is_optional && !detail::is_optional_in_place(type.kind),
                           type.size, type.alignment};
    if (type.kind == Kind::string) {
      layout.form = Form::string;
    } else if (type.kind == Kind::list || type.kind == Kind::map) {
      layout.form = Form::vector;
      layout.item = &layouts_[type.element];
    } else if (type.kind == Kind::structure || type.kind == Kind::object) {
      layout.form = Form::table;
      for (const auto* owner = &type; owner != nullptr; owner = schema.element_of(*owner)) {
        for (const detail::FieldRecord& field : owner->members.of(schema.fields)) {
          layout.fields.emplace_back(&layouts_[field.type], field.offset);
        }
      }
    }
  }
}

std::string FlatChunks::write(const Chunk& chunk) const {
  return Writer(layouts_).write(chunk);
}

void FlatChunks::verify_and_read(detail::Bytes buffer, Reading& reading) const {
  const Tables* objects = Checker(layouts_, buffer).objects();
  if (objects == nullptr) {
    throw std::runtime_error("a FlatBuffer does not verify");
  }
  for (const Table* object : *objects) {
    const Vec3& position = *object->GetStruct<const Vec3*>(slot(Slot::position));
    const Tables& components = *object->GetPointer<const Tables*>(slot(Slot::components));
    reading.add(position.x, static_cast<int>(components.size()), position.y);
  }
}

}  // namespace worldbake::test
