#include "formats/saves/datum.hpp"

#include <bit>

#include "formats/schema/kinds.hpp"

namespace worldbake::detail {
namespace {

using Form = Datum::Form;

/// How many bytes `number` takes, or zero for a form in which that varies.
std::size_t number_size(Form form) {
  switch (form) {
    case Form::f32:
    case Form::color:
      return 4;
    case Form::f64:
    case Form::constant:
    case Form::ref:
    case Form::prefab:
      return 8;
    default:
      return 0;
  }
}

void skip_elements(ByteReader& reader, const Datum& datum, unsigned depth) {
  if (datum.form == Form::list || datum.form == Form::record) {
    for (std::uint64_t index = 0; index < datum.number && reader.ok(); ++index) {
      reader.bytes(datum.form == Form::record ? 8 : 0);
      Datum::read(reader, depth + 1);
    }
  } else if (datum.number > reader.rest().size()) {
    reader.fail();
  } else {
    reader.bytes(datum.number * (datum.form == Form::text ? 1 : datum.form == Form::flags ? 8 : 4));
  }
}

}  // namespace

Datum Datum::of_bits(Kind kind, std::uint64_t bits) {
  const std::uint32_t unused_bits = 64 - 8 * shape_of(kind).size;
  bits = bits << unused_bits >> unused_bits;
  const std::int64_t extended = static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
  switch (category_of(kind)) {
    case Category::boolean:
      return {Form::boolean, bits};
    case Category::signed_integer:
      return extended < 0 ? Datum{Form::negative, 0 - static_cast<std::uint64_t>(extended)}
                          : Datum{Form::whole, bits};
    case Category::real:
      return {kind == Kind::f32 ? Form::f32 : Form::f64, bits};
    case Category::color:
      return {Form::color, bits};
    case Category::link:
      return {kind == Kind::prefab ? Form::prefab : Form::ref, bits};
    case Category::unsigned_integer:
    case Category::enumeration:
    case Category::flags:
      return {Form::whole, bits};
    case Category::null:
    case Category::text:
    case Category::vector:
    case Category::quat:
    case Category::record:
    case Category::list:
    case Category::map:
    case Category::optional:
      break;
  }
  return {};
}

Datum Datum::read(ByteReader& reader, unsigned depth) {
  Datum datum{reader.plain<Form>()};
  if (datum.form > Form::record || depth > 2U * max_struct_depth + 2) {
    reader.fail();
  } else if (const std::size_t size = number_size(datum.form); size != 0) {
    datum.number = size == 4 ? reader.plain<std::uint32_t>() : reader.plain<std::uint64_t>();
  } else if (datum.form != Form::null) {
    datum.number = reader.number();
  }
  if (datum.form >= Form::text) {
    const Bytes start = reader.rest();
    skip_elements(reader, datum, depth);
    datum.bytes = reader.since(start);
  }
  return reader.ok() ? datum : Datum();
}

void Datum::write(ByteWriter& writer) const {
  writer.plain(form);
  if (const std::size_t size = number_size(form); size != 0) {
    writer.bytes(std::as_bytes(std::span(&number, 1)).first(size));
  } else if (form != Form::null) {
    writer.number(number);
  }
  writer.bytes(bytes);
}

double Datum::nearest_double() const {
  switch (form) {
    case Form::f32:
      return std::bit_cast<float>(static_cast<std::uint32_t>(number));
    case Form::f64:
      return std::bit_cast<double>(number);
    default:
      return form == Form::negative ? -static_cast<double>(number) : static_cast<double>(number);
  }
}

}  // namespace worldbake::detail
