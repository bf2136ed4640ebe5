#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "baker/codegen/cpp_defaults.hpp"
#include "baker/codegen/cpp_text.hpp"
#include "baker/codegen/schema_notes.hpp"
#include "baker/codegen/writers.hpp"
#include "baker/model/schema/type_layout.hpp"

namespace worldbake::baker {
namespace {

class HeaderWriter {
 public:
  HeaderWriter(const Model& model, const CppNames& names)
      : world_(model.sections.world.name),
        names_(names),
        tables_(model.schema),
        digests_(digests_of(tables_)),
        defaults_(*model.inherited, names) {}

  std::string write() {
    begin_file();
    line("namespace {} {{\n", names_.cpp_namespace());
    for (const Type* type : names_.enums()) {
      define_enum(*type);
    }
    declare_ahead();
    for (const Type* type : names_.records()) {
      define_record(*type);
    }
    line("}}  // namespace {}\n", names_.cpp_namespace());
    state_layouts();
    list_types();
    end_file();
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  void begin_file() {
    text_ += cpp_comment("// ", fmt::format("The schema of the world {}.", quote(world_)));
    line("// Written by `worldbake gen cpp`: change the schema, not this file.");
    line("// NOLINTBEGIN\n// clang-format off");
    line("#ifndef {0}\n#define {0}\n",
         cpp_identifier(fmt::format("WORLDBAKE_{}_{}_HPP", names_.cpp_namespace(), world_)));
    line("#include <cstddef>\n#include <cstdint>\n");
    line("#include <worldbake/values.hpp>\n");
    for (const std::string& name : names_.possible_macros()) {
      line("#pragma push_macro(\"{0}\")\n#undef {0}", name);
    }
    text_ += names_.possible_macros().empty() ? "" : "\n";
  }

  void end_file() {
    for (const std::string& name : names_.possible_macros()) {
      line("#pragma pop_macro(\"{}\")", name);
    }
    line("#endif\n// NOLINTEND");
  }

  void describe(const Type& type, std::string_view note) {
    text_ += cpp_comment(
        "/// ", with_notes(type.doc, note_on_name(type.name, names_.of(type)).append(note)));
  }

  void define_enum(const Type& type) {
    const bool is_flags = type.kind == Kind::flags;
    describe(type, is_flags ? "A field holds a set of these flags." : "");
    line("enum class {} : {} {{", names_.of(type),
         names_.global(is_flags ? fmt::format("std::uint{}_t", 8 * type.size) : "std::int32_t"));
    for (const auto& [name, value, earlier_names] : type.constants) {
      line("  {} = {},", cpp_identifier(name.name),
           is_flags ? fmt::format("1{} << {}", type.size == 8 ? "ULL" : "U", value)
                    : cpp_signed_literal(static_cast<std::uint32_t>(value), type.size));
    }
    line("}};\n");
  }

  /// Declares the structs that are named before they are defined.
  void declare_ahead() {
    std::set<const Type*> known;
    const std::size_t start = text_.size();
    for (const Type* type : names_.records()) {
      known.insert(type);
      for (const Field* field : type->own_fields()) {
        const Type& held = field->type->innermost();
        const Type* named = held.kind == Kind::structure ? &held : held.element;
        if (named != nullptr && known.insert(named).second) {
          line("struct {};", names_.of(*named));
        }
      }
    }
    text_ += text_.size() != start ? "\n" : "";
  }

  void define_record(const Type& type) {
    describe(type, type.is_abstract ? "Abstract: its objects are all of derived types." : "");
    // 32-bit x86 would give an eight-byte number only four bytes of alignment.
    text_ +=
        fmt::format("struct {}{}{} {{", type.alignment == 8 ? "alignas(8) " : "", names_.of(type),
                    type.element != nullptr ? " : " + names_.qualified(*type.element) : "");
    const std::vector<std::string> assignments = defaults_.assignments(type);
    text_ += type.own_fields().empty() && assignments.empty() ? "" : "\n";
    if (!assignments.empty()) {
      line("  constexpr {}() {{", names_.of(type));
      for (const std::string& statement : assignments) {
        line("    {}", statement);
      }
      line("  }}{}", type.own_fields().empty() ? "" : "\n");
    }
    define_fields(type);
    line("}};\n");
  }

  void define_fields(const Type& type) {
    std::uint32_t used = type.element != nullptr ? type.element->size : 0;
    for (const Field* field : own_fields_by_offset(type)) {
      const std::string& name = names_.of(*field);
      pad(type, used, field->offset);
      text_ += cpp_comment(
          "  /// ", with_notes(field->doc, note_on_name(field->name, name) + notes_on(*field)));
      line("  {} {}{};", names_.field_type(*field->type), name, defaults_.initialiser(*field));
      used = field->offset + field->type->size;
    }
    if (used != 0) {
      pad(type, used, type.size);
    }
  }

  /// Left to itself, a compiler would put a derived type's fields in its base's last bytes.
  void pad(const Type& type, std::uint32_t from, std::uint32_t to) {
    if (from == to) {
      return;
    }
    std::string name = fmt::format("padding_at_{}", from);
    const auto has_name = [&](const Field* field) { return names_.of(*field) == name; };
    while (name == names_.of(type) || std::ranges::any_of(type.fields, has_name)) {
      name += '_';
    }
    line("  {} {}[{}]{{}};", names_.global("std::uint8_t"), name, to - from);
  }

  void state_layouts() {
    line("// The rest is for the compiler and the runtime: the layouts that chunks have.\n");
    line("#ifdef __GNUC__\n#pragma GCC diagnostic push");
    line("#pragma GCC diagnostic ignored \"-Winvalid-offsetof\"\n#endif\n");
    for (const Type* type : names_.records()) {
      state_layout(*type);
    }
    line("#ifdef __GNUC__\n#pragma GCC diagnostic pop\n#endif\n");
  }

  void state_layout(const Type& type) {
    const std::string name = names_.qualified(type);
    line("template <>\nstruct worldbake::detail::Generated<{}> {{", name);
    line("  static constexpr Expectation expected{{{}, {:#018x}, {:#018x},",
         cpp_string_literal(type.name), type.name_hash, tables_.record_of(type).layout_hash);
    const detail::LayoutDigest& digest = digests_[tables_.indices[type.number]];
    line("{:40}{{{:#018x}, {:#018x}}}}};\n}};", "", digest.high, digest.low);
    if (type.size != 0) {  // In C++ even an empty type takes a byte.
      line("static_assert(sizeof({0}) == {1} && alignof({0}) == {2});", name, type.size,
           type.alignment);
    }
    for (const Field* field : own_fields_by_offset(type)) {
      line("static_assert(offsetof({}, {}) == {});", name, names_.of(*field), field->offset);
    }
    text_ += '\n';
  }

  void list_types() {
    std::string name = cpp_identifier(fmt::format("{}_types", world_));
    const auto has_name = [&](const Type* type) { return names_.of(*type) == name; };
    while (std::ranges::any_of(names_.records(), has_name) ||
           std::ranges::any_of(names_.enums(), has_name)) {
      name += '_';
    }
    line("namespace {} {{\n", names_.cpp_namespace());
    line("/// For `OpenOptions::types`, which checks every struct above as a world opens.");
    line("inline constexpr ::worldbake::detail::Expectation {}[] = {{", name);
    for (const Type* type : names_.records()) {
      line("    ::worldbake::detail::Generated<{}>::expected,", names_.of(*type));
    }
    text_ += names_.records().empty() ? "    {\"\", 0, 0},\n" : "";
    line("}};\n\n}}  // namespace {}\n", names_.cpp_namespace());
  }

  std::string_view world_;
  const CppNames& names_;
  SchemaTables tables_;
  std::vector<detail::LayoutDigest> digests_;
  CppDefaults defaults_;
  std::string text_;
};

}  // namespace

std::string write_cpp_header(const Model& model, const CppNames& names) {
  return HeaderWriter(model, names).write();
}

}  // namespace worldbake::baker
