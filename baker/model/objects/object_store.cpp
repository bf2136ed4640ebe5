#include "baker/model/objects/object_store.hpp"

namespace worldbake::baker {

void ObjectStore::keep(std::span<Object* const> family, bool is_in_declared_chunk,
                       const Transient& transient, std::vector<PackedObject*>& kept) {
  for (Object* object : family) {
    bytes_.shrink_to(0);
    pack_object(*object, transient, bytes_);
    object->packed = kept.emplace_back(
        &add(*object, object->parent == nullptr && !is_in_declared_chunk, bytes_.view()));
    object->packed->parent = object->parent != nullptr ? object->parent->packed : nullptr;
  }
}

PackedObject& ObjectStore::keep_placeholder(std::string_view name, Location place, const Type& type,
                                            const Omission* omission) {
  Object object;
  object.name = name;
  object.place = place;
  object.type = &type;
  object.omission = omission;
  return add(object, false, "");
}

PackedObject& ObjectStore::add(const Object& object, bool chooses_chunk, std::string_view packed) {
  const PackedObject head{shared_parts_for(object, chooses_chunk), nullptr, nullptr,
                          object.place.offset, static_cast<std::uint32_t>(object.name.size())};
  std::byte* memory = arena_.allocate(sizeof(head) + object.name.size() + packed.size());
  char* name = reinterpret_cast<char*>(memory + sizeof(head));
  packed.copy(name + object.name.copy(name, object.name.size()), packed.size());
  return *new (memory) PackedObject(head);
}

const SharedParts* ObjectStore::shared_parts_for(const Object& object, bool chooses_chunk) {
  SharedParts shared{
      object.type,    object.inherited, object.place.file,   object.layer,
      object.ground,  object.is_split,  object.is_childless, intern(object.dropped_id),
      object.omission};
  const bool layer_is_in_doubt =
      object.has_own_layer && (!chooses_chunk || object.parent_key != nullptr);
  if (object.parent_key == nullptr && object.earlier_names.empty() && !layer_is_in_doubt &&
      object.omission == nullptr) {
    const SharedParts*& known =
        shared_parts_[shared.is_split ? 1 : 0][shared.is_childless ? 1 : 0]
                     [{shared.type, shared.inherited, shared.file, shared.layer, shared.ground,
                       shared.dropped_id.data()}];
    return known = known != nullptr ? known : arena_.keep(shared);
  }
  if (object.parent_key != nullptr) {
    shared.parent_key = arena_.keep(keep(*object.parent_key));
  }
  if (layer_is_in_doubt) {
    shared.own_layer = arena_.keep(keep(*object.layer_key));
  }
  const std::span<Mention> earlier = arena_.copy_all(object.earlier_names);
  for (Mention& name : earlier) {
    name = keep(name);
  }
  shared.earlier_names = earlier;
  return arena_.keep(shared);
}

std::string_view ObjectStore::intern(std::string_view text) {
  if (text.empty()) {
    return {};
  }
  const auto found = texts_.find(text);
  return found != texts_.end() ? *found : *texts_.insert(arena_.keep_text(text)).first;
}

}  // namespace worldbake::baker
