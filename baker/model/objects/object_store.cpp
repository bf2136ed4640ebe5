#include "baker/model/objects/object_store.hpp"

namespace worldbake::baker {

void ObjectKeeper::keep(std::span<Object* const> family, const Layer* layer,
                        const Transient& transient, std::vector<KeptObject*>& kept) {
  for (Object* object : family) {
    bytes_.shrink_to(0);
    pack_object(*object, transient, bytes_);
    object->kept = kept.emplace_back(
        &add(*object, object->parent == nullptr ? layer : nullptr, bytes_.view()));
    object->kept->parent = object->parent != nullptr ? object->parent->kept : nullptr;
  }
}

KeptObject& ObjectKeeper::keep_stand_in(std::string_view name, Location place, const Type& type) {
  Object object;
  object.name = name;
  object.place = place;
  object.type = &type;
  return add(object, nullptr, "");
}

KeptObject& ObjectKeeper::add(const Object& object, const Layer* layer, std::string_view packed) {
  const KeptObject head{stock_for(object, layer), nullptr, nullptr, object.place.offset,
                        static_cast<std::uint32_t>(object.name.size())};
  std::byte* memory = arena_.allocate(sizeof(head) + object.name.size() + packed.size());
  char* name = reinterpret_cast<char*>(memory + sizeof(head));
  packed.copy(name + object.name.copy(name, object.name.size()), packed.size());
  return *new (memory) KeptObject(head);
}

const Stock* ObjectKeeper::stock_for(const Object& object, const Layer* layer) {
  Stock stock{object.type, object.inherited, object.place.file, layer, intern(object.dropped_id)};
  const bool layer_is_in_doubt =
      object.has_own_layer && (layer == nullptr || object.parent_key != nullptr);
  if (object.parent_key == nullptr && object.earlier_names.empty() && !layer_is_in_doubt) {
    const Stock*& known =
        stocks_[{stock.type, stock.inherited, stock.file, layer, stock.dropped_id.data()}];
    return known = known != nullptr ? known : arena_.keep(stock);
  }
  if (object.parent_key != nullptr) {
    stock.parent_key = arena_.keep(keep(*object.parent_key));
  }
  if (layer_is_in_doubt) {
    stock.own_layer = arena_.keep(keep(*object.layer_key));
  }
  const std::span<Mention> earlier = arena_.copy_all(object.earlier_names);
  for (Mention& name : earlier) {
    name = keep(name);
  }
  stock.earlier_names = earlier;
  return arena_.keep(stock);
}

std::string_view ObjectKeeper::intern(std::string_view text) {
  if (text.empty()) {
    return {};
  }
  const auto found = texts_.find(text);
  return found != texts_.end() ? *found : *texts_.insert(arena_.keep_text(text)).first;
}

}  // namespace worldbake::baker
