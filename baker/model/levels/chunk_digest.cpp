#include "baker/model/levels/chunk_digest.hpp"

#include <algorithm>

#include "baker/base/support/packing.hpp"

namespace worldbake::baker {

Digest ChunkDigester::take_from(std::size_t start) {
  const Digest digest = digest_of(bytes_.view().substr(start));
  bytes_.shrink_to(start);
  return digest;
}

/// A shared value is hashed only once. Objects share what they inherit, and defaults can hold one
/// value many times over.
template <class Item, class AddAll>
void ChunkDigester::add_shared(std::span<const Item> items, AddAll add_all) {
  bytes_.number(items.size());
  if (items.empty()) {
    return;
  }
  if (const auto known = shared_.find(items.data()); known != shared_.end()) {
    bytes_.plain(known->second);
    return;
  }
  const std::size_t start = bytes_.size();
  add_all();
  bytes_.plain(shared_[items.data()] = take_from(start));
}

void ChunkDigester::add_items(Value value, const Type& type) {
  const std::span<const Value> items = value.items();
  for (std::size_t index = 0; index < items.size(); ++index) {
    add_value(items[index], type.is_container() ? *type.element : *type.fields[index]->type);
  }
}

void ChunkDigester::add_value(Value value, const Type& type) {
  switch (type.storage()) {
    case ValueStorage::text:
    case ValueStorage::bytes:
      return bytes_.text(value.bytes());
    case ValueStorage::record:
    case ValueStorage::sequence:
      return value.form() == Value::Form::bytes
                 ? bytes_.plain(digest_of(value.bytes()))
                 : add_shared(value.items(), [&] { add_items(value, type); });
    case ValueStorage::optional:
      bytes_.plain(value.is_set());
      return value.is_set() ? add_value(value, *type.element) : void();
    case ValueStorage::bits:
      return bytes_.plain(bits_of(value, type.kind));
  }
}

Digest ChunkDigester::digest_of_object(const Object& object) {
  const Traits& traits = object.traits;
  const auto add_type = [&](const Type& type) {
    bytes_.plain(schema_.record_of(type).layout_hash);
    bytes_.plain(type.name_hash);
  };
  bytes_.text(object.name);
  bytes_.plain(object.parent != nullptr ? object.parent->id : Id());
  bytes_.plain(object.transform);
  bytes_.plain(traits.radius);
  bytes_.plain(traits.is_dormant);
  bytes_.number(traits.tags.size());
  for (const std::string_view tag : traits.tags) {
    bytes_.text(tag);
  }
  add_type(*object.type);
  add_items(traits.fields, *object.type);
  add_shared(traits.components, [&] {
    for (const Component& component : traits.components) {
      add_type(*component.type);
      add_value(component.value, *component.type);
    }
  });
  return take_from(0);
}

void ChunkDigester::add_slice() {
  objects_.reserve(open_.chunk.objects.size());
  // A parent that has no id is known by its children, which come after it.
  tsl::robin_pg_map<const Object*, std::vector<Digest>> children;
  for (auto each = open_.objects.rbegin(); each != open_.objects.rend(); ++each) {
    const Object& object = **each;
    Digest digest = digest_of_object(object);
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
