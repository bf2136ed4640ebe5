#include "baker/model/tables/table_reader.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/text/lfs_pointer.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/base/text/unicode.hpp"
#include "baker/model/tables/cell_writer.hpp"
#include "baker/model/tables/header.hpp"

namespace worldbake::baker {
namespace {

/// A cell that sets something.
struct FilledCell {
  const Column* column;
  const CsvCell* cell;

  const std::vector<std::string>& keys() const { return column->keys; }
};

/// For each place in the header, the column that it is for one type of object.
using Columns = std::vector<std::optional<Column>>;

/// A column whose name starts with `x-` is the author's own, as such a key of a document is.
bool is_for_notes(const CsvCell& name) {
  return case_folded(trim_cell(name.text)).starts_with("x-");
}

/// Where a row says `Total`, if it has nothing else but numbers.
std::optional<std::uint32_t> find_total(std::span<const FilledCell> row) {
  const auto is_text = [](const FilledCell& each) { return !each.column->holds_numbers(); };
  if (row.size() < 2 || std::ranges::count_if(row, is_text) != 1) {
    return std::nullopt;
  }
  const CsvCell& label = *std::ranges::find_if(row, is_text)->cell;
  const std::array<std::string_view, 4> words{"total", "total:", "totals", "grand total"};
  return std::ranges::count(words, case_folded(trim_cell(label.text))) != 0
             ? std::optional(label.offset)
             : std::nullopt;
}

TableHeader require_header(const SourceFile& file, const ColumnFinder& columns) {
  std::optional<TableHeader> header = find_header(file.text, columns);
  if (!header) {
    throw Damage{{&file, 0},
                 "this table has no header: none of its first rows names a field, or a column such "
                 "as 'id', between commas, semicolons or tabs"};
  }
  return std::move(*header);
}

class TableReader {
 public:
  TableReader(Node entry, const TableContext& context, Tree& tree)
      : entry_(entry),
        context_(context),
        file_(tree.file),
        header_(require_header(file_, context.columns)),
        out_(tree),
        cells_(out_, header_.delimiter, context.diagnostics) {
    tree.file.name_thing_at = [&file = file_, delimiter = header_.delimiter](std::uint32_t offset) {
      return name_cell_at(file.text, delimiter, offset);
    };
  }

  void read() {
    check_header();
    std::optional<std::uint32_t> total;
    for_each_row([&](std::span<const FilledCell> row) {
      for (const auto [column, cell] : row) {
        cells_.observe(*cell, *column);
      }
      total = find_total(row);
    });
    if (total) {
      throw Damage{{&file_, *total},
                   "this last row looks like the totals of the others; remove it, or if it is an "
                   "object, move it up"};
    }
    out_.at(0).sequence([&] { for_each_row([&](auto row) { write_object(row); }); });
  }

 private:
  Location place_of(const CsvCell& cell) const { return {&file_, cell.offset}; }

  void check_header() {
    const Columns& of_any_type = columns_for(nullptr);
    for (std::size_t place = 0; place < of_any_type.size(); ++place) {
      const std::string key = of_any_type[place] ? of_any_type[place]->keys[0] : "";
      type_place_ = key == "type" ? place : type_place_;
      prefab_place_ = key == "prefab" ? place : prefab_place_;
    }
    const Type* type = type_place_ == SIZE_MAX && prefab_place_ == SIZE_MAX ? type_of({}) : nullptr;
    std::set<std::vector<std::string>> seen;
    bool is_right = true;
    for (std::size_t place = 0; place < header_.names.size(); ++place) {
      const CsvCell& name = header_.names[place];
      const std::optional<Column>& column = columns_for(type)[place];
      if (column && !seen.insert(column->keys).second) {
        context_.diagnostics.error(place_of(name),
                                   "the column " + quote(name.text) + " is here twice");
        is_right = false;
      } else if (!column && !name.text.empty() && !is_for_notes(name)) {
        report_unknown(name, type);
        is_right = false;
      }
    }
    if (!is_right) {
      throw Damage();
    }
  }

  void report_unknown(const CsvCell& name, const Type* type) const {
    const std::string hint = context_.columns.hint_for(trim_cell(name.text), type);
    if (context_.diagnostics.should_report_unknown(name.text, place_of(name))) {
      context_.diagnostics.error(
          place_of(name),
          fmt::format(
              "unknown column {}{}{}", quote(name.text),
              type != nullptr ? " for " + type->name : "",
              hint.empty() ? "; to keep a column of notes, start its name with 'x-'" : hint));
    }
  }

  const Columns& columns_for(const Type* type) {
    const auto [found, is_new] = columns_.try_emplace(type);
    for (std::size_t place = 0; is_new && place < header_.names.size(); ++place) {
      const CsvCell& name = header_.names[place];
      found->second.push_back(context_.columns.find(name.text, type));
      if (found->second.back() && found->second.back()->is_ambiguous) {
        throw Damage{
            place_of(name),
            fmt::format("{0} is a field of {1}, and also a column of every table; name the "
                        "column 'fields.{2}' or 'object.{2}'",
                        quote(name.text), type->name, trim_cell(name.text))};
      }
    }
    return found->second;
  }

  /// The text of a row's cell, or if that is empty the value of the entry's `key`.
  std::string_view own_or_usual(std::span<const CsvCell> row, std::size_t place,
                                const char* key) const {
    const std::string_view own = place < row.size() ? trim_cell(row[place].text) : "";
    return own.empty() ? entry_.find(key).value_or(entry_).text() : own;
  }

  // Mistakes in these names are reported when the objects are built.
  const Type* type_of_prefab(std::string_view name) {
    const Prefab* prefab =
        name.empty() ? nullptr : context_.prefabs.find({name, {&file_, 0}}, unheard_);
    return prefab != nullptr ? prefab->type : nullptr;
  }

  const Type* type_named(std::string_view name) {
    return name.empty() ? nullptr
                        : context_.schema.find({name, {&file_, 0}}, Kind::object, unheard_);
  }

  const Type* type_of(std::span<const CsvCell> row) {
    const Type* named = type_named(own_or_usual(row, type_place_, "type"));
    const Type* of_prefab = type_of_prefab(own_or_usual(row, prefab_place_, "prefab"));
    return named == nullptr || (of_prefab != nullptr && of_prefab->is_a(*named)) ? of_prefab
                                                                                 : named;
  }

  /// Calls `visit` with the cells that each row fills in, sorted by their keys.
  template <class Visit>
  void for_each_row(const Visit& visit) {
    for (CsvReader reader(file_.text, header_.delimiter); reader.next();) {
      check_row(reader);
      const std::vector<CsvCell>& row = reader.cells();
      if (reader.row() <= header_.row ||
          std::ranges::equal(row, header_.names, {}, &CsvCell::text, &CsvCell::text)) {
        continue;
      }
      row_type_ = type_of(row);
      if (const std::vector<FilledCell> filled = filled_cells(row); !filled.empty()) {
        visit(std::span(filled));
      }
    }
  }

  void check_row(const CsvReader& reader) const {
    if (const std::optional<std::uint32_t> offset = reader.unclosed_quote()) {
      throw Damage{{&file_, *offset}, "this quote is never closed"};
    }
    if (reader.cells().size() > limits::table_columns ||
        (reader.row() > limits::table_rows && !reader.cells().empty())) {
      throw Damage{place_of(reader.cells().back()),
                   fmt::format("this table is past the limit of {} or {}",
                               counted(limits::table_rows, "row"),
                               counted(limits::table_columns, "column"))};
    }
  }

  std::vector<FilledCell> filled_cells(std::span<const CsvCell> row) {
    const Columns& columns = columns_for(row_type_);
    std::vector<FilledCell> filled;
    for (std::size_t place = 0; place < row.size(); ++place) {
      const CsvCell& cell = row[place];
      const bool has_name = place < columns.size() && !header_.names[place].text.empty();
      if (trim_cell(cell.text).empty() || (has_name && is_for_notes(header_.names[place]))) {
        continue;
      }
      if (has_name && columns[place]) {
        filled.push_back({&*columns[place], &cell});
      } else if (has_name) {
        context_.diagnostics.error(place_of(cell),
                                   fmt::format("{} has no field {}, so leave this cell empty",
                                               row_type_->name, quote(header_.names[place].text)));
      } else {
        context_.diagnostics.error(
            place_of(cell), fmt::format("{} is in a column that has no name; if it is part of the "
                                        "cell before it, put both in quotes",
                                        quote(cell.text)));
      }
    }
    std::ranges::stable_sort(filled, {}, &FilledCell::keys);
    return filled;
  }

  void write_object(std::span<const FilledCell> row) {
    const CsvCell& first =
        *std::ranges::min(row, {}, [](auto each) { return each.cell->offset; }).cell;
    out_.at(place_of(first)).mapping([&] {
      write_entries(row, 0);
      for (const std::string_view key : {"type", "prefab", "layer", "on"}) {
        const auto is_own = [&](const FilledCell& each) { return each.keys()[0] == key; };
        const std::optional<Node> usual = entry_.find(key);
        // The entry's type gives way to the narrower one of a row's prefab.
        const bool is_narrowed = usual && key == "type" && row_type_ != nullptr &&
                                 row_type_ != type_named(usual->text());
        if (usual && !is_narrowed && std::ranges::none_of(row, is_own)) {
          out_.at(usual->location()).key(key).scalar(usual->text());
        }
      }
    });
  }

  /// Writes cells whose first `depth` keys are the same, into the mapping that those lead to.
  void write_entries(std::span<const FilledCell> cells, std::size_t depth) {
    while (!cells.empty()) {
      const auto [column, cell] = cells.front();
      const std::string& key = column->keys[depth];
      const auto has_key = [&](const FilledCell& each) { return each.keys()[depth] == key; };
      const std::span same(cells.begin(), std::ranges::find_if_not(cells, has_key));
      out_.at(place_of(*cell)).key(key);
      if (column->keys.size() > depth + 1) {
        out_.mapping([&] {
          write_entries(same, depth + 1);
          if (depth == 0 && key == "position") {
            write_missing_axes(same);
          }
        });
      } else if (same.size() == 1) {
        cells_.write(*cell, *column, place_of(*cell));
      } else {
        throw Damage{place_of(*same[1].cell),
                     "this cell sets part of what another of its row sets whole"};
      }
      cells = cells.subspan(same.size());
    }
  }

  void write_missing_axes(std::span<const FilledCell> position) {
    for (const char* axis : {"x", "y"}) {
      if (std::ranges::none_of(position, [&](auto each) { return each.keys()[1] == axis; })) {
        out_.key(axis).scalar("0");
      }
    }
  }

  Node entry_;
  const TableContext& context_;
  const SourceFile& file_;
  TableHeader header_;
  TreeWriter out_;
  CellWriter cells_;
  Diagnostics unheard_;
  std::map<const Type*, Columns> columns_;
  std::size_t type_place_ = SIZE_MAX;  ///< This and the next are places in the header.
  std::size_t prefab_place_ = SIZE_MAX;
  const Type* row_type_ = nullptr;
};

}  // namespace

Digest read_text_of_table(const std::string& path, Location place, const SourceFolder& folder,
                          SourceFile& file, Diagnostics& diagnostics) {
  if (folder.size_of(path) > limits::table_bytes) {
    throw Damage{place, "this table is past the limit of " + readable_size(limits::table_bytes)};
  }
  Digest digest;
  std::optional<std::string> bytes = folder.read(path, place, diagnostics, &digest);
  if (bytes && (bytes->starts_with("PK\3\4") || bytes->starts_with("\xD0\xCF\x11\xE0"))) {
    throw Damage{place, "this file is a workbook; save its sheet as CSV in UTF-8"};
  }
  if (bytes && is_lfs_pointer(*bytes)) {
    throw Damage{place, "this file is a Git LFS pointer; run 'git lfs pull'"};
  }
  if (!bytes || !decode_text(std::move(*bytes), file, diagnostics)) {
    throw Damage();
  }
  return digest;
}

void read_table(Node entry, const TableContext& context, Tree& tree) {
  TableReader(entry, context, tree).read();
}

}  // namespace worldbake::baker
