#include "worldbake/property.hpp"

#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/state/assigner.hpp"

namespace worldbake {

using detail::Assigner;
using detail::Block;
using detail::Datum;
using detail::SavedPart;
using detail::SceneState;
using detail::Spot;

namespace {

std::uint32_t index_of(const detail::SceneCore& scene, const detail::TypeRecord& type) {
  return static_cast<std::uint32_t>(&type - scene.schema->types.data());
}

/// Finds the list at a spot, which may be inside an optional. An optional that is null becomes an
/// empty list.
Code open_list(const SavedPart& part, Spot& spot) {
  const Spot list = spot.type->kind == Kind::optional ? part.layout().content(spot) : spot;
  if (list.type->kind != Kind::list) {
    return Code::wrong_type;
  }
  if (list.offset != spot.offset && !part.is_set(spot)) {
    part.set_size(list, 0);
  }
  spot = list;
  return Code::ok;
}

}  // namespace

Property::Property(detail::SceneCore& scene, Handle handle, const detail::TypeRecord& owner,
                   const std::byte* baked)
    : scene_(&scene),
      handle_(handle),
      owner_(&owner),
      baked_owner_(baked),
      baked_(*scene.schema, owner, baked),
      spot_(detail::PartLayout::root(owner)),
      outer_(spot_) {}

Code Property::failure() const {
  if (failure_ != Code::ok) {
    return failure_;
  }
  return scene_->locate(handle_) != detail::no_index ? Code::ok : Code::stale_handle;
}

Value Property::value() const {
  if (failure() != Code::ok) {
    return {};
  }
  const SceneState& scene = SceneState::of(*scene_);
  const std::uint32_t index = scene.locate(handle_);
  Block* block = spot_.is_stored() && scene.has(index, detail::flag::edited)
                     ? scene.store.find(key_of(scene, index), index_of(scene, *owner_))
                     : nullptr;
  return block != nullptr ? Value(*scene.schema, *spot_.type, &block->contents()[spot_.offset])
                          : baked_;
}

Property Property::with(const Spot& spot, const Value& baked) const {
  Property next = *this;
  next.spot_ = spot;
  next.baked_ = baked;
  next.outer_ = spot.depth != Spot::Depth::inner ? spot : outer_;
  return next;
}

Spot Property::unwrapped() const {
  const bool is_optional = spot_ && spot_.type->kind == Kind::optional;
  return is_optional ? SceneState::of(*scene_).layout.content(spot_) : spot_;
}

Property Property::operator[](std::string_view name) const {
  const Value current = value();
  if (!current) {
    return Property(failure() != Code::ok ? failure() : Code::not_present);
  }
  Spot field;
  if (spot_ && (current.kind() == Kind::structure || current.kind() == Kind::object)) {
    const detail::PartLayout& layout = SceneState::of(*scene_).layout;
    field = layout.find_field(unwrapped(), [&](const Spot& each, const detail::TypeRecord&) {
      return layout.field_of(*each.rule).name.of(scene_->schema->text) == name;
    });
  }
  return with(field, field ? baked_[name] : current[name]);
}

Property Property::field(const detail::Expectation& owner, std::uint32_t offset) const {
  const Value current = value();
  if (!current) {
    return (*this)[""];
  }
  const detail::SchemaView& schema = *scene_->schema;
  const detail::TypeMatch match = detail::match_type(&schema, owner);
  const bool is_root = spot_.type == owner_ && spot_.rule == nullptr;
  if (match.count == 0 || !(is_root ? match.includes(index_of(*scene_, *owner_))
                                    : current.place().type == &schema.types[match.first])) {
    return Property(match.code != Code::ok ? match.code : Code::wrong_type);
  }
  for (const auto* type = &schema.types[match.first]; type != nullptr;
       type = schema.element_of(*type)) {
    for (const detail::FieldRecord& record : type->members.of(schema.fields)) {
      if (record.offset == offset) {
        return (*this)[record.name.of(schema.text)];
      }
    }
  }
  return Property(Code::not_saved);  // The offset lies in padding.
}

Property Property::at(std::size_t index) const {
  const Value current = value();
  if (index >= current.size()) {
    return Property(failure() != Code::ok ? failure() : Code::not_present);
  }
  if (current.kind() != Kind::list) {
    return (*this)[current.name_at(index)];
  }
  if (!spot_ || index >= spot_.rule->max_length) {
    return with({}, current.at(index));
  }
  const detail::PartLayout& layout = SceneState::of(*scene_).layout;
  return with(layout.item(unwrapped(), static_cast<std::uint32_t>(index)), baked_.at(index));
}

// Gives the object a saved part if it has none, and takes the part away again if nothing in it
// differs from the bake.
template <class Change>
Status Property::change(Change apply, detail::Bytes* source) const {
  if (const Code code = failure(); code != Code::ok || !spot_) {
    return Status(code != Code::ok ? code : Code::not_saved);
  }
  SceneState& scene = SceneState::of(*scene_);
  const std::uint32_t index = scene.locate(handle_);
  const Id id = key_of(scene, index);
  Block* block = scene.store.find(id, index_of(scene, *owner_));
  if (block == nullptr) {
    const std::uint64_t size = scene.layout.part_size(*owner_);
    if (size > detail::plan::largest_part ||
        (block = scene.store.add(id, index_of(scene, *owner_), size, source)) == nullptr) {
      return detail::state_is_full();
    }
    block->is_of_scenery = !scene.id_at(index);
    SavedPart(scene.layout, block->contents()).fill_from(*owner_, baked_owner_);
  }
  const SavedPart part(scene.layout, block->contents());
  Assigner assigner(part, scene.rules, Assigner::Source::game);
  const Code code = apply(part, assigner);

  bool differs = false;
  scene.layout.for_each_leaf(outer_, [&](const Spot& leaf) {
    part.set_differs(leaf, !part.equals(leaf, baked_owner_ + leaf.source));
    differs = differs || part.differs(leaf);
  });
  if (differs || part.differs_anywhere(*owner_)) {
    mark_edited(scene, index);
  } else {
    scene.store.remove(*block);
  }
  if (code == Code::ok) {
    return {};
  }
  return Status(code, spot_.rule != nullptr
                          ? scene.layout.field_of(*spot_.rule).name.of(scene.schema->text)
                          : std::string_view());
}

Status Property::assign(Datum datum) const {
  const auto apply = [&](const SavedPart& /*part*/, Assigner& assigner) {
    return spot_.is_stored() ? assigner.assign(spot_, datum) : Code::not_saved;
  };
  return change(apply, &datum.bytes);
}

Status Property::set_bits(Kind kind, std::uint64_t bits) const {
  return assign(Datum::of_bits(kind, bits));
}

Status Property::set_floats(Kind kind, const void* floats, std::size_t size) const {
  // The bytes are copied first, because they may be the very bytes that are being set.
  std::byte copy[sizeof(Vec4)];
  std::memcpy(copy, floats, size);
  return assign(Datum::of_floats(kind, {copy, size}));
}

Status Property::set(std::string_view text) const {
  return assign(Datum::of_text(text));
}

Status Property::set(std::nullopt_t /*null*/) const {
  return assign({});
}

Status Property::reset() const {
  const bool is_list = spot_ && unwrapped().type->kind == Kind::list;
  return assign({is_list ? Datum::Form::list : Datum::Form::record});
}

Status Property::push() const {
  return push_item(nullptr);
}

Status Property::push_text(std::string_view text) const {
  Datum datum = Datum::of_text(text);
  return push_item(&datum);
}

Status Property::push_item(Datum* datum) const {
  const auto apply = [&](const SavedPart& part, Assigner& assigner) {
    Spot list = spot_;
    if (const Code code = open_list(part, list); code != Code::ok) {
      return code;
    }
    const std::uint32_t size = part.size_of(list);
    if (size >= list.rule->max_length) {
      return Code::out_of_range;
    }
    const Spot item = part.layout().item(list, size);
    assigner.reset(item);
    if (const Code code = datum != nullptr ? assigner.assign(item, *datum) : Code::ok;
        code != Code::ok) {
      return code;
    }
    part.set_size(list, size + 1);
    if (spot_.type->kind == Kind::optional) {
      part.engage(spot_);
    }
    return Code::ok;
  };
  return change(apply, datum != nullptr ? &datum->bytes : nullptr);
}

Status Property::erase(std::size_t index) const {
  return change([&](const SavedPart& part, Assigner& /*assigner*/) {
    Spot list = spot_;
    if (const Code code = open_list(part, list); code != Code::ok || index >= part.size_of(list)) {
      return code != Code::ok ? code : Code::not_present;
    }
    const std::uint32_t last = part.size_of(list) - 1;
    for (auto place = static_cast<std::uint32_t>(index); place < last; ++place) {
      part.copy(part.layout().item(list, place), part.at(part.layout().item(list, place + 1)));
    }
    part.set_size(list, last);
    return Code::ok;
  });
}

Status Property::revert() const {
  return change([&](const SavedPart& part, Assigner& /*assigner*/) {
    part.layout().for_each_leaf(
        outer_, [&](const Spot& leaf) { part.copy(leaf, baked_owner_ + leaf.source); });
    return Code::ok;
  });
}

}  // namespace worldbake
