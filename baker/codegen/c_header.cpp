// Writes a schema as structs for C99, which C++17 can read too. Padding is spelled out, so that no
// compiler lays them out in another way.

#include <algorithm>

#include <fmt/format.h>

#include "baker/codegen/c_names.hpp"
#include "baker/codegen/cpp_defaults.hpp"
#include "baker/codegen/cpp_text.hpp"
#include "baker/codegen/schema_notes.hpp"
#include "baker/codegen/writers.hpp"

namespace worldbake::baker {
namespace {

class CHeaderWriter {
 public:
  CHeaderWriter(const Model& model, const CNames& names)
      : world_(model.sections.world.name), names_(names), tables_(model.schema) {}

  std::string write() {
    const CppNames& cpp = names_.cpp();
    text_ += cpp_comment("// ", fmt::format("The schema of the world {}.", quote(world_)));
    line("// Written by `worldbake gen c`: change the schema, not this file.");
    line("// NOLINTBEGIN\n// clang-format off");
    line("#ifndef {0}\n#define {0}\n",
         cpp_identifier(fmt::format("WORLDBAKE_{}_{}_H", cpp.cpp_namespace(), world_)));
    line("#include <worldbake/c/objects.h>\n");
    for (const std::string& name : cpp.possible_macros()) {
      line("#pragma push_macro(\"{0}\")\n#undef {0}", name);
    }
    std::ranges::for_each(cpp.enums(), [&](const Type* type) { define_constants(*type); });
    for (const Type* type : cpp.records()) {
      line("typedef struct {0} {0};", names_.of(*type));
    }
    text_ += '\n';
    std::ranges::for_each(names_.containers(), [&](const Type* type) { define_container(*type); });
    std::ranges::for_each(cpp.records(), [&](const Type* type) { define_record(*type); });
    for (const Type* type : names_.containers()) {
      if (type->kind == Kind::map) {
        define_members(*type->element);
      }
    }
    list_types();
    for (const std::string& name : cpp.possible_macros()) {
      line("#pragma pop_macro(\"{}\")", name);
    }
    line("#endif\n// NOLINTEND");
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text_ += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  void define_constants(const Type& type) {
    const bool is_flags = type.kind == Kind::flags;
    text_ += cpp_comment("/// ", type.doc);
    line("typedef {}int{}_t {};", is_flags ? "u" : "", 8 * type.size, names_.of(type));
    text_ += is_flags || type.constants.empty() ? "" : "enum {\n";
    for (const Constant& constant : type.constants) {
      is_flags ? line("#define {} (UINT{}_C(1) << {})", names_.of(type, constant),
                      std::max(32U, 8 * type.size), constant.value)
               : line("  {} = {},", names_.of(type, constant),
                      cpp_signed_literal(static_cast<std::uint32_t>(constant.value), type.size));
    }
    text_ += is_flags || type.constants.empty() ? "\n" : "};\n\n";
  }

  void define_container(const Type& type) {
    const bool is_optional = type.kind == Kind::optional;
    const std::string name = names_.of(type);
    const std::string item = names_.of(*type.element);
    if (type.kind == Kind::map) {
      line("typedef struct {0} {0};", item);
    }
    text_ += cpp_comment("/// ", fmt::format("`{}`. A copy of one leads astray.", type.name));
    line("typedef struct {0} {{ int32_t offset;{1} }} {0};", name,
         is_optional ? "" : " uint32_t size;");
    line("static inline const {}* {}_{}(const {}* field) {{", item, name,
         is_optional ? "get" : "items", name);
    line("  return WB_CAST(const {}*, wb_follow(&field->offset));\n}}\n", item);
  }

  void define_record(const Type& type) {
    text_ += cpp_comment(
        "/// ", with_notes(type.doc, type.element != nullptr ? "It starts with the fields of " +
                                                                   names_.of(*type.element) + '.'
                                                             : ""));
    define_members(type);
  }

  void define_members(const Type& type) {
    std::vector<const Field*> fields(type.fields.begin(), type.fields.end());
    std::ranges::sort(fields, {}, &Field::offset);
    line("struct {} {{", names_.of(type));
    std::uint32_t used = 0;
    for (const Field* field : fields) {
      const std::string name = names_.of(*field);
      pad(used, field->offset);
      text_ += cpp_comment(
          "  /// ", with_notes(field->doc, note_on_name(field->name, name) +
                                               note_on_link(*field->type) + notes_on(*field)));
      line("  {} {};", names_.of(*field->type), name);
      used = field->offset + field->type->size;
    }
    pad(used, std::max(type.size, 1U));
    line("}};\n");
  }

  /// Every link is an id, whatever it is to.
  static std::string note_on_link(const Type& type) {
    const bool hides_its_type = type.required().category() == Category::link ||
                                (type.kind == Kind::optional && type.element->kind == Kind::string);
    return hides_its_type ? fmt::format("`{}`. ", type.name) : "";
  }

  // No field's name starts with `wb_` and ends with a number.
  void pad(std::uint32_t from, std::uint32_t to) {
    if (from != to) {
      line("  uint8_t wb_padding_at_{}[{}];", from, to - from);
    }
  }

  void list_types() {
    const std::span<const Type* const> records = names_.cpp().records();
    const std::vector<detail::LayoutDigest> digests = digests_of(tables_);
    const std::string& list = names_.list_of_types();
    line("/// For `wb_open_options`, which checks every struct above as a world opens.");
    line("enum {{ {}_count = {} }};\nstatic const wb_type {}[] = {{", list, records.size(), list);
    for (const Type* type : records) {
      const detail::LayoutDigest& digest = digests[tables_.indices[type->number]];
      line("    {{{}, {:#018x}ULL, {:#018x}ULL,\n     {{{:#018x}ULL, {:#018x}ULL}}}},",
           cpp_string_literal(type->name), type->name_hash, tables_.record_of(*type).layout_hash,
           digest.high, digest.low);
    }
    line("{}}};\n", records.empty() ? "    {\"\", 0, 0, {0, 0}},\n" : "");
    for (std::size_t index = 0; index < records.size(); ++index) {
      const Type& type = *records[index];
      line("#define {}_type (&{}[{}])", names_.of(type), list, index);
      line("/// {}, or null.",
           type.kind == Kind::object ? "An object's fields" : "An object's component");
      line("static inline const {0}* {0}_of(wb_object object) {{", names_.of(type));
      line("  (void)sizeof(char[sizeof({}) == {} ? 1 : -1]);", names_.of(type),
           std::max(type.size, 1U));
      line("  return WB_CAST(const {0}*, wb_object_as(object, {0}_type));\n}}\n", names_.of(type));
    }
  }

  std::string_view world_;
  const CNames& names_;
  SchemaTables tables_;
  std::string text_;
};

}  // namespace

std::string write_c_header(const Model& model, const CNames& names) {
  return CHeaderWriter(model, names).write();
}

}  // namespace worldbake::baker
