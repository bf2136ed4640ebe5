#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/comparing/difference.hpp"
#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {
namespace {

using Layout = JsonWriter::Layout;

// With `most_report_lines`, these keep a report within the 65,536 characters of a GitHub comment.
constexpr std::size_t longest_text = 120;
constexpr std::size_t most_bytes = 55'000;

void write_lists(JsonWriter& json, const Changes& changes) {
  json.key("added").texts(changes.added).key("removed").texts(changes.removed);
  json.key("changed").begin_array();
  for (const Changed& each : changes.changed) {
    json.text(each.name);
  }
  json.end_array().key("values").begin_array(Layout::lines);
  for (const Changed& each : changes.changed) {
    for (const ValueChange& value : each.values) {
      json.begin_object().key("name").text(each.name).key("path").text(value.path);
      value.before ? json.key("old").text(*value.before) : json.key("old").null();
      value.after ? json.key("new").text(*value.after) : json.key("new").null();
      json.end_object();
    }
  }
  json.end_array();
}

std::string signed_size(std::int64_t bytes) {
  const auto size = baker::readable_size(static_cast<std::uint64_t>(std::abs(bytes)));
  return bytes == 0 ? "no change" : (bytes > 0 ? '+' : '-') + size;
}

class Report {
 public:
  Report(bool as_markdown, bool shows_all) : as_markdown_(as_markdown), shows_all_(shows_all) {}

  void print(const Difference& difference) {
    const auto& [added, removed, changed] = difference.objects;
    fact("Objects", fmt::format("{} added, {} removed, {} changed", added.size(), removed.size(),
                                changed.size()));
    if (difference.scenery_added + difference.scenery_removed != 0) {
      fact("Scenery", fmt::format("{} added, {} removed", difference.scenery_added,
                                  difference.scenery_removed));
    }
    if (difference.copies_added + difference.copies_removed != 0) {
      fact("Copies",
           fmt::format("{} added, {} removed", difference.copies_added, difference.copies_removed));
    }
    fact("Download", fmt::format("{} in {}", baker::readable_size(difference.patch_bytes),
                                 baker::counted(difference.patch_files, "file")));
    fact("Peak memory",
         fmt::format("{}; object layer: {}", signed_size(difference.peak_bytes_delta),
                     signed_size(difference.objects_bytes_delta)));
    if (difference.gpu_bytes_delta != 0) {
      fact("GPU memory", signed_size(difference.gpu_bytes_delta));
    }
    fact("Saves", difference.save_breaks.empty()
                      ? "safe"
                      : baker::counted(difference.save_breaks.size(), "break"));
    section("Save breaks", difference.save_breaks,
            [&](const SaveBreak& each) { item(0, literal(each.subject) + ' ' + each.problem); });
    section("Overlays that no longer fit", difference.overlay_breaks,
            [&](const OverlayBreak& each) {
              item(0, literal(each.path) + ": " + literal(each.reason));
            });
    sections("objects", difference.objects);
    sections("prefabs", difference.prefabs);
    sections("landscape", difference.landscape);
    sections("resources", difference.resources);
    sections("chunks", difference.chunks);
  }

 private:
  /// A user's text. In Markdown it is a code span, where no markup, link or mention has any effect.
  std::string literal(std::string_view text) const {
    const bool is_cut = !shows_all_ && text.size() > longest_text;
    std::string shown =
        printable(is_cut ? text.substr(0, longest_text) : text) + (is_cut ? "..." : "");
    if (!as_markdown_) {
      return shown;
    }
    std::string fence = "`";
    while (shown.find(fence) != std::string::npos) {
      fence += '`';
    }
    return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", shown);
  }

  void line(const std::string& text) {
    write_line(text);
    bytes_ += text.size() + 1;
  }

  void fact(std::string_view label, const std::string& text) {
    line(as_markdown_ ? fmt::format("- **{}:** {}", label, text)
                      : fmt::format("{:13}{}", label, text));
  }

  void item(std::size_t depth, const std::string& text) {
    line(std::string(2 * depth, ' ') + (as_markdown_ ? "- " : "  ") + text);
    ++lines_;
  }

  /// Prints as many items as there is room for, and says how many more there are.
  template <class Item, class Print>
  void list(const std::vector<Item>& items, std::size_t depth, Print print_one) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (!shows_all_ && (lines_ >= most_report_lines || bytes_ > most_bytes)) {
        return item(depth, fmt::format("and {} more", items.size() - index));
      }
      print_one(items[index]);
    }
  }

  template <class Item, class Print>
  void section(const std::string& title, const std::vector<Item>& items, Print print_one) {
    if (!items.empty()) {
      write_output(as_markdown_ ? "\n### " + title + "\n\n" : '\n' + title + '\n');
      lines_ = 0;
      list(items, 0, print_one);
    }
  }

  void sections(const std::string& noun, const Changes& changes) {
    const auto name = [&](const std::string& each) { item(0, literal(each)); };
    const auto side = [&](const std::optional<std::string>& text) {
      return text ? literal(*text) : "(none)";
    };
    section("Added " + noun, changes.added, name);
    section("Removed " + noun, changes.removed, name);
    section("Changed " + noun, changes.changed, [&](const Changed& each) {
      name(each.name);
      list(each.values, 1, [&](const ValueChange& value) {
        item(1, fmt::format("{}: {} -> {}", literal(value.path), side(value.before),
                            side(value.after)));
      });
    });
  }

  bool as_markdown_;
  bool shows_all_;
  std::size_t lines_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace

void print_json(const Difference& difference) {
  JsonWriter json;
  write_lists(json.begin_object(Layout::lines), difference.objects);
  json.key("scenery_added").number(difference.scenery_added);
  json.key("scenery_removed").number(difference.scenery_removed);
  json.key("copies_added").number(difference.copies_added);
  json.key("copies_removed").number(difference.copies_removed);
  write_lists(json.key("landscape").begin_object(Layout::lines), difference.landscape);
  write_lists(json.end_object().key("prefabs").begin_object(Layout::lines), difference.prefabs);
  write_lists(json.end_object().key("resources").begin_object(Layout::lines), difference.resources);
  write_lists(json.end_object().key("chunks").begin_object(Layout::lines), difference.chunks);
  json.end_object().key("patch_bytes").number(difference.patch_bytes);
  json.key("patch_files").number(difference.patch_files);
  json.key("peak_bytes_delta").number(difference.peak_bytes_delta);
  json.key("objects_bytes_delta").number(difference.objects_bytes_delta);
  json.key("gpu_bytes_delta").number(difference.gpu_bytes_delta);
  json.key("save_breaks").begin_array(Layout::lines);
  for (const SaveBreak& each : difference.save_breaks) {
    json.text(each.subject + ' ' + each.problem);
  }
  json.end_array().key("overlay_breaks").begin_array(Layout::lines);
  for (const OverlayBreak& each : difference.overlay_breaks) {
    json.text(each.path + ": " + each.reason);
  }
  json.end_array().end_object().finish();
}

void print_report(const Difference& difference, bool as_markdown, bool shows_all) {
  Report(as_markdown, shows_all).print(difference);
}

}  // namespace worldbake::cli
