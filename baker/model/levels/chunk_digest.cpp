#include "baker/model/levels/chunk_digest.hpp"

#include <algorithm>

#include "baker/base/support/packing.hpp"

namespace worldbake::baker {
namespace {

class ObjectDigester {
 public:
  ObjectDigester(const SchemaTables& schema, tsl::robin_pg_map<const void*, Digest>& shared)
      : schema_(schema), shared_(shared) {}

  Digest of(const Object& object) {
    const auto& [position, rotation, scale] = object.transform;
    const Traits& traits = object.traits;
    add(object.name, object.parent != nullptr ? object.parent->id.value : 0, position, rotation.x,
        rotation.y, rotation.z, rotation.w, scale, traits.radius, traits.is_dormant, traits.tags,
        schema_.record_of(*object.type).layout_hash, object.type->name_hash);
    add_items(traits.fields, *object.type);
    add_shared(traits.components, [&] {
      for (const Component& component : traits.components) {
        add(schema_.record_of(*component.type).layout_hash, component.type->name_hash);
        add_value(component.value, *component.type);
      }
    });
    return take_from(0);
  }

 private:
  template <class... Values>
  void add(const Values&... values) {
    (packing::write(bytes_, values), ...);
  }

  Digest take_from(std::size_t start) {
    const Digest digest = digest_of(std::string_view(bytes_).substr(start));
    bytes_.resize(start);
    return digest;
  }

  /// A shared value is hashed only once. Objects share what they inherit, and defaults can hold one
  /// value many times over.
  template <class Item, class AddAll>
  void add_shared(std::span<const Item> items, AddAll add_all) {
    add(std::uint64_t{items.size()});
    if (items.empty()) {
      return;
    }
    if (const auto known = shared_.find(items.data()); known != shared_.end()) {
      add(known->second);
      return;
    }
    const std::size_t start = bytes_.size();
    add_all();
    add(shared_[items.data()] = take_from(start));
  }

  void add_items(Value value, const Type& type) {
    const std::span<const Value> items = value.items();
    for (std::size_t index = 0; index < items.size(); ++index) {
      add_value(items[index], type.is_container() ? *type.element : *type.fields[index]->type);
    }
  }

  void add_value(Value value, const Type& type) {
    switch (type.storage()) {
      case ValueStorage::text:
      case ValueStorage::bytes:
        return add(value.bytes());
      case ValueStorage::record:
      case ValueStorage::sequence:
        return value.form() == Value::Form::bytes
                   ? add(baker::digest_of(value.bytes()))
                   : add_shared(value.items(), [&] { add_items(value, type); });
      case ValueStorage::optional:
        add(value.is_set());
        return value.is_set() ? add_value(value, *type.element) : void();
      case ValueStorage::bits:
        return add(bits_of(value, type.kind));
    }
  }

  const SchemaTables& schema_;
  std::string bytes_;
  tsl::robin_pg_map<const void*, Digest>& shared_;
};

}  // namespace

void ChunkDigester::add_slice() {
  ObjectDigester digester(schema_, shared_);
  objects_.reserve(open_.chunk.objects.size());
  // A parent that has no id is known by its children, which come after it.
  tsl::robin_pg_map<const Object*, std::vector<Digest>> children;
  for (auto each = open_.objects.rbegin(); each != open_.objects.rend(); ++each) {
    const Object& object = **each;
    Digest digest = digester.of(object);
    if (const auto found = children.find(&object); found != children.end()) {
      std::ranges::sort(found.value());
      digest = digest_for("family", digest, found->second);
    }
    const bool is_under_scenery = object.parent != nullptr && !object.parent->id;
    (is_under_scenery ? children[object.parent] : objects_).push_back(digest);
  }
  forget_addresses_in(open_.arena, shared_);
}

Digest ChunkDigester::finish() {
  std::ranges::sort(objects_);
  const std::set<std::string_view> foreign(open_.foreign_names.begin(), open_.foreign_names.end());
  return digest_for("chunk", open_.chunk.level->name.name, open_.chunk.name, objects_, foreign);
}

}  // namespace worldbake::baker
