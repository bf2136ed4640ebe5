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
    negative,  ///< The value is minus `number`.
    f32,       ///< `number` has its bits.
    f64,
    color,
    constant,  ///< `number` is a name's hash.
    ref,       ///< `number` is an id.
    prefab,

    // For the forms below, `bytes` holds `number` elements.
    text,    ///< The elements are bytes.
    vector,  ///< The elements are f32 values, as a quat's are.
    quat,
    flags,   ///< The elements are the hashes of names.
    list,    ///< The elements are data.
    record,  ///< Each element is the hash of a field's name, and then a datum.
  };

  Form form = Form::null;
  std::uint64_t number = 0;
  Bytes bytes{};

  static Datum of_text(std::string_view text) { return {Form::text, text.size(), bytes_of(text)}; }

  /// Makes a datum from the stored bits of a bool, a number, a colour, a ref or a prefab.
  static Datum of_bits(Kind kind, std::uint64_t bits);

  /// Makes a datum of a vector or a quaternion.
  static Datum of_floats(Kind kind, Bytes floats) {
    return {kind == Kind::quat ? Form::quat : Form::vector, floats.size() / sizeof(float), floats};
  }

  /// Reads a datum and checks it in full. If the datum is not valid, the reader fails.
  static Datum read(ByteReader& reader, unsigned depth = 0);

  /// A collection's elements may be left out of `bytes`, and written after this.
  void write(ByteWriter& writer) const;

  /// Whether the form is `whole`, `negative`, `f32` or `f64`.
  bool is_number() const { return form >= Form::whole && form <= Form::f64; }
  double nearest_double() const;
};

}  // namespace worldbake::detail
