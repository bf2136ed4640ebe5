#include "baker/encoding/pages/value_encoder.hpp"

#include <algorithm>
#include <cstring>

#include "baker/base/support/limits.hpp"
#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::baker {
namespace {

using detail::BuiltInRun;

constexpr std::uint64_t type_of(BuiltInRun run) {
  return static_cast<std::uint64_t>(run);
}

}  // namespace

template <class Encode>
Block* ValueEncoder::once(const void* address, Encode encode) {
  if (const auto found = encoded_.find(address); found != encoded_.end()) {
    return found->second;
  }
  Block* block = encode();
  encoded_.emplace(address, block);
  return block;
}

Encoded ValueEncoder::encode_fields(Value fields, const Type& type) {
  drop({0, 0});
  const Piece piece = begin(type.size);
  write(piece, 0, fields, type);
  return content_of(piece);
}

Block* ValueEncoder::encode_tags(std::span<const std::string_view> tags) {
  return tags.empty() ? nullptr : once(tags.data(), [&] {
    std::vector<Id> ids(tags.size());
    std::ranges::transform(tags, ids.begin(), [](std::string_view tag) { return id_of(tag); });
    std::ranges::sort(ids);
    return blocks_.add(type_of(BuiltInRun::tags), sizeof(Id), {std::as_bytes(std::span(ids)), {}});
  });
}

Block* ValueEncoder::encode_components(std::span<const Component> components) {
  return components.empty() ? nullptr : once(components.data(), [&] {
    constexpr std::size_t stride = sizeof(detail::ComponentRecord);
    const Piece piece = begin(components.size() * stride);
    for (std::size_t index = 0; index < components.size(); ++index) {
      link(index * stride, encode_box(components[index].value, *components[index].type));
    }
    return finish(piece, type_of(BuiltInRun::components), stride);
  });
}

Block* ValueEncoder::encode_root(const Traits& traits, const Type* type) {
  std::vector<Block*> members;
  try {
    if (type != nullptr) {
      for (const Link& each : encode_fields(traits.fields, *type).links) {
        members.push_back(each.target);
      }
    }
    members.push_back(encode_tags(traits.tags));
    members.push_back(encode_components(traits.components));
  } catch (const ObjectTooLarge&) {
    return nullptr;
  }
  std::erase(members, nullptr);
  constexpr std::size_t stride = sizeof(detail::ComponentRecord);
  const Piece piece = begin(members.size() * stride);
  for (std::size_t index = 0; index < members.size(); ++index) {
    link(index * stride, members[index]);
  }
  return members.empty() ? nullptr : finish(piece, detail::SharedValues::run_of_roots, stride);
}

ValueEncoder::Piece ValueEncoder::begin(std::size_t size) {
  const Piece piece{bytes_.size(), links_.size()};
  bytes_.resize(bytes_.size() + size);
  return piece;
}

Encoded ValueEncoder::content_of(Piece piece) const {
  return {std::span(bytes_).subspan(piece.bytes), std::span(links_).subspan(piece.links)};
}

void ValueEncoder::drop(Piece piece) {
  bytes_.resize(piece.bytes);
  links_.resize(piece.links);
}

Block* ValueEncoder::finish(Piece piece, std::uint64_t run_type, std::uint32_t stride) {
  Block* block = blocks_.add(run_type, stride, content_of(piece));
  drop(piece);
  return block;
}

void ValueEncoder::write(Piece piece, std::size_t at, Value value, const Type& type) {
  if (!value.is_set() || value.form() == Value::Form::ref) {
    return;  // Only a prefab's own values have gaps, or refs that are not linked.
  }
  switch (type.storage()) {
    case ValueStorage::text:
      if (!value.bytes().empty()) {
        link(at, encode_text(value.bytes()));
      }
      return;
    case ValueStorage::bytes:
      return write_bytes(piece, at, value.bytes().data(), type.size);
    case ValueStorage::record:
      for (std::size_t index = 0; index < type.fields.size(); ++index) {
        const Field& field = *type.fields[index];
        write(piece, at + field.offset, value.items()[index], *field.type);
      }
      return;
    case ValueStorage::sequence:
      return write_sequence(piece, at, value, *type.element);
    case ValueStorage::optional:
      return write_optional(piece, at, value, *type.element);
    case ValueStorage::bits: {
      const std::uint64_t bits = bits_of(value, type.kind);
      return write_bytes(piece, at, &bits, type.size);
    }
  }
}

void ValueEncoder::write_sequence(Piece piece, std::size_t at, Value value, const Type& item) {
  const bool is_baked = value.form() == Value::Form::bytes;
  const auto count = static_cast<std::uint32_t>(is_baked ? value.bytes().size() / item.size
                                                         : value.items().size());
  if (count != 0) {
    link(at, once(value.address(), [&] {
           return is_baked ? blocks_.add(item.name_hash, item.size,
                                         {detail::bytes_of(value.bytes()), {}})
                           : encode_array(value.items(), item);
         }));
    write_bytes(piece, at + sizeof(std::int32_t), &count, sizeof(count));
  }
}

void ValueEncoder::write_optional(Piece piece, std::size_t at, Value value, const Type& held) {
  if (held.kind == Kind::string) {
    // Even an empty string gets a block, because a null offset would mean no value.
    link(at, encode_text(value.bytes()));
  } else if (detail::is_optional_in_place(held.kind)) {
    write(piece, at, value, held);
  } else {
    link(at, encode_box(value, held));
  }
}

void ValueEncoder::write_bytes(Piece piece, std::size_t at, const void* source, std::size_t size) {
  std::memcpy(bytes_.data() + piece.bytes + at, source, size);
}

void ValueEncoder::link(std::size_t at, Block* target) {
  links_.push_back({static_cast<std::uint32_t>(at), target});
}

Block* ValueEncoder::encode_text(std::string_view text) {
  // Only long text is looked up by its address. Hashing shorter text again is just as quick.
  constexpr std::size_t long_text = 256;
  return text.size() < long_text ? add_text(text)
                                 : once(text.data(), [&] { return add_text(text); });
}

Block* ValueEncoder::add_text(std::string_view text) {
  const auto length = static_cast<std::uint32_t>(text.size());
  const Piece piece = begin(detail::align_up(sizeof(length) + text.size() + 1, sizeof(length)));
  write_bytes(piece, 0, &length, sizeof(length));
  if (!text.empty()) {
    write_bytes(piece, sizeof(length), text.data(), text.size());
  }
  return finish(piece, type_of(BuiltInRun::text), 1);
}

Block* ValueEncoder::encode_array(std::span<const Value> values, const Type& type) {
  if (values.size() * std::uint64_t{type.size} > limits::object_bytes) {
    throw ObjectTooLarge();
  }
  const Piece piece = begin(values.size() * type.size);
  for (std::size_t index = 0; index < values.size(); ++index) {
    write(piece, index * type.size, values[index], type);
  }
  return finish(piece, type.name_hash, type.size);
}

Block* ValueEncoder::encode_box(Value value, const Type& type) {
  const auto encode = [&] { return encode_array({&value, 1}, type); };
  return type.kind == Kind::structure ? once(value.items().data(), encode) : encode();
}

}  // namespace worldbake::baker
