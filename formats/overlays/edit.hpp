#pragma once

#include <cstdint>
#include <string_view>

#include "formats/file/byte_stream.hpp"

namespace worldbake::detail {

/// What an overlay does to one value of the base's. It names fields, keys and components by their
/// text, and holds only the values that it sets, so the rest stay as the base has them.
struct Edit {
  /// The numbers are part of the format.
  enum class Form : std::uint8_t {
    none,
    erase,  ///< The map's entry, the component or the tag goes.
    set,    ///< The body is the layout hash of a type, and a value of it. A tag has no body.
    merge,  ///< The body is as EditEntries reads it.
  };

  Form form = Form::none;
  Bytes body{};

  static Edit read(ByteReader& reader) {
    const auto form = reader.plain<Form>();
    if (form > Form::merge) {
      reader.fail();
    }
    const Bytes body = reader.bytes(reader.number());
    return reader.ok() ? Edit{form, body} : Edit();
  }

  void write(ByteWriter& writer) const {
    writer.plain(form);
    writer.number(body.size());
    writer.bytes(body);
  }
};

/// Reads the body of a merge: its fallback, and then an edit for each of some keys. Those of a map
/// and of components are sorted, and those of tags are sorted by id.
class EditEntries {
 public:
  /// Any edit but a merge has no entries.
  explicit EditEntries(const Edit& merge)
      : reader_(merge.form == Edit::Form::merge ? merge.body : Bytes()),
        fallback_(reader_.has_more() ? Edit::read(reader_) : Edit()) {
    advance();
  }

  /// What is set if there is no value to merge into. It is `none` if a field would be left out.
  const Edit& fallback() const { return fallback_; }

  bool is_done() const { return is_done_; }
  bool is_damaged() const { return !reader_.ok(); }
  std::string_view key() const { return key_; }
  const Edit& edit() const { return edit_; }

  void advance() {
    is_done_ = !reader_.has_more();
    if (!is_done_) {
      key_ = text_of(reader_.bytes(reader_.number()));
      edit_ = Edit::read(reader_);
      is_done_ = !reader_.ok();
    }
  }

 private:
  ByteReader reader_;
  Edit fallback_;
  std::string_view key_;
  Edit edit_;
  bool is_done_ = false;
};

/// The edits of one object.
struct ObjectEdits {
  Edit fields;
  Edit components;
  Edit tags;

  static ObjectEdits read(Bytes bytes) {
    ByteReader reader(bytes);
    return {Edit::read(reader), Edit::read(reader), Edit::read(reader)};
  }
};

}  // namespace worldbake::detail
