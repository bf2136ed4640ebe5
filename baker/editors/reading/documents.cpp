#include "baker/editors/reading/documents.hpp"

#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/editors/reading/file_kind.hpp"
#include "baker/editors/reading/thing_names.hpp"
#include "baker/input/folder/freed_text.hpp"
#include "baker/input/json/json_reader.hpp"
#include "baker/input/tree/tree_entry.hpp"

namespace worldbake::baker::editors {
namespace {

/// Tiled itself goes by what a file holds, so JSON files with an XML extension, and the reverse,
/// are common.
bool is_xml(std::string_view text, std::string_view path) {
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start != std::string_view::npos && (text[start] == '<' || text[start] == '{')) {
    return text[start] == '<';
  }
  const std::string extension = extension_of(path);
  return extension == ".tmx" || extension == ".tsx" || extension == ".tx";
}

void name_file(SourceFile& file, const SourceFolder& folder, const std::string& world_path) {
  file.name = folder.locate(world_path);
  file.folder = folder_of(world_path);
}

Node root_in(const Tree& tree) {
  if (tree.documents.empty()) {
    throw Damage();
  }
  return {tree, tree.documents.front()};
}

}  // namespace

bool parse_document(const SourceFolder& folder, const std::string& world_path, Tree& tree,
                    Diagnostics& diagnostics, Digest* digest) {
  name_file(tree.file, folder, world_path);
  const bool is_parsed = attempt(diagnostics, [&] {
    std::optional<std::string> bytes =
        folder.read(world_path, {&tree.file, 0}, diagnostics, digest);
    if (!bytes || !decode_text(std::move(*bytes), tree.file, diagnostics)) {
      throw Damage();
    }
    if (is_xml(tree.file.text, world_path)) {
      read_xml(tree);
    } else {
      read_json(tree);
    }
  });
  if (!is_parsed) {
    tree.documents.clear();
  }
  return is_parsed;
}

Node Documents::root_of(const std::string& world_path, std::optional<std::string_view> paths_from) {
  return root_in(trees_.get(world_path, [&](Tree& tree) {
    parse(world_path, tree);
    if (paths_from && !tree.documents.empty()) {
      tree.file.folder = *paths_from;
    }
  }));
}

// A file that causes a message is not cached, so that the next bake gives the message again.
Record Documents::open_cached(const std::string& world_path) {
  if (!cache_.is_on()) {
    return open(world_path);
  }
  const auto fill = [&](Tree& tree) {
    if (Digest contents; !fetch(world_path, tree) && parse(world_path, tree, &contents)) {
      cache_.put(key_for(world_path, contents), pack_tree(tree, false), Cache::Reach::local);
    }
  };
  return {root_in(trees_.get(world_path, fill)), "this file"};
}

bool Documents::parse(const std::string& world_path, Tree& tree, Digest* digest) {
  tree.file.read_again = nullptr;
  if (!parse_document(folder_, world_path, tree, diagnostics_, digest)) {
    return false;
  }
  name_things(tree.file, root_in(tree));
  if (diagnostics_.mentions(tree.file)) {
    has_warned_ = true;
    return false;
  }
  return true;
}

bool Documents::fetch(const std::string& world_path, Tree& tree) {
  const Digest key = key_for(world_path, folder_.answer({InputKind::contents, world_path}));
  const std::optional<std::string> entry = cache_.get(key, Cache::Reach::local);
  if (!entry || !unpack_tree(*entry, folder_.size_of(world_path), tree) || tree.documents.empty()) {
    return false;
  }
  name_file(tree.file, folder_, world_path);
  name_things(tree.file, root_in(tree));
  free_text(tree.file, folder_, world_path);
  return true;
}

Digest Documents::key_for(const std::string& world_path, Digest contents) const {
  return cache_.key_for("editor's document", extension_of(world_path), contents);
}

const SourceFile& Documents::file_at(const std::string& world_path, const ShownPlaces* shown) {
  const auto prepare = [&](Tree& tree) {
    name_file(tree.file, folder_, world_path);
    tree.file.shown_before = shown;
    tree.file.read_again = [this, &tree, world_path, is_read = false]() mutable {
      Diagnostics unheard;
      if (!std::exchange(is_read, true) && parse_document(folder_, world_path, tree, unheard)) {
        name_things(tree.file, root_in(tree));
      }
      return std::string_view(tree.file.text);
    };
  };
  return trees_.reserve(world_path, prepare).file;
}

std::string Documents::find(Node written, std::string_view what) const {
  std::optional<std::string> path =
      folder_.find_file(written.text(), written.location(), what, diagnostics_);
  if (!path) {
    throw Damage();
  }
  return std::move(*path);
}

// A file outside the project is first parsed in silence, since a message about it would quote it.
std::string Documents::find_tiled_part(Node written, std::string_view what) {
  std::optional<std::string> path = folder_.find_file(written.text(), written.location(), what,
                                                      diagnostics_, FileUse::tileset_or_template);
  if (!path) {
    throw Damage();
  }
  const auto look_inside = [&](bool& is_part) { is_part = is_tileset_or_template(folder_, *path); };
  if (const std::optional<std::string> refusal = folder_.refusal_of(*path);
      refusal && !is_tiled_part_.get(*path, look_inside)) {
    throw Damage{written.location(),
                 fmt::format("this file cannot be read as a {}, and {}", what, *refusal)};
  }
  return std::move(*path);
}

}  // namespace worldbake::baker::editors
