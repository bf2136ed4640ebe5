#include "baker/model/objects/object_packing.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace worldbake::baker {
namespace {

using Form = Value::Form;

/// A transform as plain numbers. Each number that differs from its default has a bit in the first
/// word of the packed object.
using Numbers = std::array<std::uint64_t, sizeof(Transform) / sizeof(double)>;
constexpr auto usual_numbers = std::bit_cast<Numbers>(Transform());

/// The other bits of that word, which say which traits differ from the inherited ones.
enum Difference : std::uint16_t {
  fields = 1U << usual_numbers.size(),
  components = fields << 1U,
  tags = fields << 2U,
  radius = fields << 3U,
  dormancy = fields << 4U,
};

/// The first byte of a packed value. One below `bytes` says how many bytes of `bits()` follow. A
/// varint would take a branch for each, and no processor could foresee those.
enum class Packed : std::uint8_t { bytes = sizeof(std::uint64_t) + 1, items, ref, as_it_is };

class Packer {
 public:
  Packer(const Transient& transient, ByteBuffer& bytes) : transient_(transient), bytes_(bytes) {}

  void pack(const Transform& transform, const Traits& traits, const Traits& inherited) {
    const auto numbers = std::bit_cast<Numbers>(transform);
    unsigned word = differences(traits, inherited);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
      word |= (numbers[index] != usual_numbers[index] ? 1U : 0U) << index;
    }
    bytes_.plain(static_cast<std::uint16_t>(word));
    for (unsigned left = word % fields; left != 0; left &= left - 1) {
      bytes_.plain(numbers[static_cast<std::size_t>(std::countr_zero(left))]);
    }
    if ((word & fields) != 0) {
      pack_changes(traits.fields.items(), inherited.fields.items());
    }
    if ((word & components) != 0) {
      pack_all(traits.components, [&](const Component& component) {
        bytes_.plain(component.type);
        pack(component.value);
      });
    }
    if ((word & tags) != 0) {
      pack_all(traits.tags, [&](std::string_view tag) { bytes_.text(tag); });
    }
    if ((word & radius) != 0) {
      bytes_.plain(traits.radius);
    }
  }

 private:
  static unsigned differences(const Traits& own, const Traits& inherited) {
    const auto bit = [](bool differs, unsigned difference) { return differs ? difference : 0; };
    return bit(!own.fields.is_same_as(inherited.fields), fields) |
           bit(own.components.data() != inherited.components.data(), components) |
           bit(own.tags.data() != inherited.tags.data(), tags) |
           bit(own.radius != inherited.radius, radius) |
           bit(own.is_dormant != inherited.is_dormant, dormancy);
  }

  // Which fields differ is as good as random, so they are first found with no branch.
  void pack_changes(std::span<const Value> own, std::span<const Value> inherited) {
    for (std::size_t first = 0; first < own.size(); first += 64) {
      std::uint64_t changed = 0;
      for (std::size_t index = first; index < std::min(first + 64, own.size()); ++index) {
        changed |= std::uint64_t{own[index].is_same_as(inherited[index]) ? 0U : 1U} << index % 64;
      }
      for (; changed != 0; changed &= changed - 1) {
        const std::size_t index = first + static_cast<std::size_t>(std::countr_zero(changed));
        bytes_.number(index + 1);
        pack(own[index]);
      }
    }
    bytes_.number(0);
  }

  template <class Item, class PackItem>
  void pack_all(std::span<const Item> items, PackItem pack_item) {
    bytes_.number(items.size());
    std::ranges::for_each(items, pack_item);
  }

  void pack(const Value& value) {
    if (value.form() == Form::bits) {
      const auto size = static_cast<std::size_t>(std::bit_width(value.bits() | 1U) + 7) / 8;
      bytes_.plain(static_cast<Packed>(size));
      bytes_.plain(value.bits());
      bytes_.shrink_to(bytes_.size() - sizeof(std::uint64_t) + size);
    } else if (value.address() == nullptr || !transient_.holds(value.address())) {
      bytes_.plain(Packed::as_it_is);
      bytes_.plain(value);
    } else if (value.form() == Form::bytes) {
      bytes_.plain(Packed::bytes);
      bytes_.text(value.bytes());
    } else if (value.form() == Form::items) {
      bytes_.plain(Packed::items);
      pack_all(value.items(), [&](const Value& item) { pack(item); });
    } else {
      bytes_.plain(Packed::ref);
      bytes_.text(value.ref().name);
      bytes_.plain(value.ref().place.file);
      bytes_.number(value.ref().place.offset);
    }
  }

  const Transient& transient_;
  ByteBuffer& bytes_;
};

/// Reads what the Packer wrote. The bytes never leave the process, so nothing is checked.
class Unpacker {
 public:
  explicit Unpacker(const char* bytes) : next_(bytes), word_(plain<std::uint16_t>()) {}

  /// Sets the numbers that differ from those of the default Transform.
  void change(Transform& transform) {
    for (unsigned left = word_ % fields; left != 0; left &= left - 1) {
      const auto index = static_cast<std::size_t>(std::countr_zero(left));
      detail::store(reinterpret_cast<std::byte*>(&transform) + index * sizeof(double),
                    plain<double>());
    }
  }

  /// Call this second, since the traits follow the transform in the bytes.
  void change(Traits& traits, Arena& arena) {
    if ((word_ & fields) != 0) {
      const std::span<Value> items = arena.copy_all(traits.fields.items());
      for (std::uint64_t place = number(); place != 0; place = number()) {
        items[place - 1] = value(arena);
      }
      traits.fields = Value::of_items(items);
    }
    if ((word_ & components) != 0) {
      traits.components = all(arena, [&] { return Component{plain<const Type*>(), value(arena)}; });
    }
    if ((word_ & tags) != 0) {
      traits.tags = all(arena, [&] { return text(); });
    }
    traits.radius = (word_ & radius) != 0 ? plain<float>() : traits.radius;
    traits.is_dormant = traits.is_dormant != ((word_ & dormancy) != 0);
  }

 private:
  template <class T>
  T plain() {
    T read;
    // `T` may be a pointer, and clang-tidy takes a bare `sizeof` of one for a slip.
    std::memcpy(static_cast<void*>(&read), std::exchange(next_, next_ + sizeof(T[1])),
                sizeof(T[1]));
    return read;
  }

  std::uint64_t number() {
    return *detail::read_varint([this] { return plain<std::uint8_t>(); });
  }

  std::string_view text() {
    const std::size_t size = number();
    return {std::exchange(next_, next_ + size), size};
  }

  template <class Unpack>
  auto all(Arena& arena, Unpack unpack) -> std::span<const decltype(unpack())> {
    const auto items = arena.make<decltype(unpack())>(number());
    std::ranges::generate(items, unpack);
    return items;
  }

  Value value(Arena& arena) {
    const auto packed = plain<Packed>();
    return packed < Packed::bytes ? Value::of_bits(bits(static_cast<std::size_t>(packed)))
                                  : other_value(packed, arena);
  }

  /// It reads the word that ends with the bytes. That is safe, since a PackedObject comes first.
  std::uint64_t bits(std::size_t size) {
    next_ = next_ + size - sizeof(std::uint64_t);
    return plain<std::uint64_t>() >> (64 - 8 * size);
  }

  Value other_value(Packed packed, Arena& arena) {
    switch (packed) {
      case Packed::bytes:
        return Value::of_bytes(text());
      case Packed::items:
        return Value::of_items(all(arena, [&] { return value(arena); }));
      case Packed::ref:
        return Value::of_ref(arena.keep(
            Mention{text(), {plain<const SourceFile*>(), static_cast<std::uint32_t>(number())}}));
      default:
        return plain<Value>();
    }
  }

  const char* next_;
  unsigned word_;
};

}  // namespace

void pack_object(const Object& object, const Transient& transient, ByteBuffer& bytes) {
  Packer(transient, bytes).pack(object.transform, object.traits, *object.inherited);
}

void unpack_object(PackedObject& packed, Object& object, Arena& arena) {
  object.name = packed.name();
  object.id = packed.id();
  object.place = packed.place();
  object.type = packed.type();
  object.packed = &packed;
  Unpacker unpacker(packed.packed_bytes());
  unpacker.change(object.transform);
  object.traits = *packed.shared->inherited;
  unpacker.change(object.traits, arena);
}

Transform transform_of(const PackedObject& packed) {
  Transform transform;
  Unpacker(packed.packed_bytes()).change(transform);
  return transform;
}

}  // namespace worldbake::baker
