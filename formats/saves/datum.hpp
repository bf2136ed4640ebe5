#pragma once

#include <cstdint>
#include <string_view>

#include "formats/exact_math.hpp"
#include "formats/file/byte_stream.hpp"
#include "worldbake/values/kind.hpp"

namespace worldbake::detail {

/// A value that says what it is, so that it can be read with any schema or none. Fields and
/// constants are named by the hashes of their names.
struct Datum {
  /// The numbers are part of the format.
  enum class Form : std::uint8_t {
    null,
    boolean,   ///< `number` is 0 or 1.
    whole,     ///< `number`.
    negative,  ///< Minus `number`.
    f32,       ///< `number` has its bits.
    f64,
    color,
    constant,  ///< `number` is a name's hash.
    ref,       ///< `number` is an id.
    prefab,
    text,    ///< From here on, `bytes` has `number` elements: bytes,
    vector,  ///< f32s,
    quat,
    flags,   ///< names' hashes,
    list,    ///< data,
    record,  ///< or data that each follow the hash of a field's name.
  };

  Form form = Form::null;
  std::uint64_t number = 0;
  Bytes bytes{};

  static Datum of_text(std::string_view text) { return {Form::text, text.size(), bytes_of(text)}; }

  /// A value of a kind that is a bool, a number, a colour, a ref or a prefab, from its stored bits.
  static Datum of_bits(Kind kind, std::uint64_t bits);

  /// A vector or a quaternion.
  static Datum of_floats(Kind kind, Bytes floats) {
    return {kind == Kind::quat ? Form::quat : Form::vector, floats.size() / sizeof(float), floats};
  }

  /// Checks it in full. If it is not sound, the reader fails.
  static Datum read(ByteReader& reader, unsigned depth = 0);

  /// A collection's elements may be left out of `bytes`, and written after this.
  void write(ByteWriter& writer) const;

  /// For `whole`, `negative`, `f32` and `f64`.
  bool is_number() const { return form >= Form::whole && form <= Form::f64; }
  double nearest_double() const;
};

}  // namespace worldbake::detail
