#include "cli/inspecting/summaries.hpp"
#include "cli/inspecting/tables.hpp"
#include "cli/inspecting/type_sizes.hpp"
#include "cli/program/command.hpp"
#include "formats/file/fragments.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

namespace fs = std::filesystem;
using detail::BlobRecord;
using detail::FileKind;
using detail::Tag;

const char* name_of(FileKind kind) {
  switch (kind) {
    case FileKind::manifest:
      return "manifest";
    case FileKind::level:
      return "level";
    case FileKind::chunk:
      return "chunk";
    case FileKind::resources:
      return "resources";
    case FileKind::objects:
      return "objects";
    case FileKind::fragment:
      return "fragment";
    case FileKind::names:
      return "names";
    case FileKind::modding:
      return "modding";
  }
  return nullptr;
}

FileKind read_kind(const fs::path& path, FileReader& reader) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    throw BadInput(path.string(), fs::exists(path, ignored) ? "this is not a file or a folder"
                                                            : "there is no such file or folder");
  }
  FileKind kind{};
  reader.require(Status(reader.read("", 0, std::as_writable_bytes(std::span(&kind, 1)))));
  if (name_of(kind) == nullptr) {
    throw BadInput(path.string(), "this is not a file that worldbake bakes (not_baked_data)");
  }
  return kind;
}

/// Whether a file is whole in itself, or else has the other files of its bake beside it.
bool has_its_parts(const FileHead& stored, const FileReader& reader) {
  std::vector<detail::FileName> parts = stored.name_files();
  for (const auto& fragment : stored.head.table<detail::FragmentRecord>(Tag::fragments)) {
    parts.emplace_back(FileKind::fragment, fragment.file);
  }
  std::error_code ignored;
  return parts.empty() || fs::exists(reader.path_of(parts.front().view()), ignored);
}

Summary summarise_fragment(const fs::path& path, FileReader& reader) {
  detail::FragmentHeader header;
  reader.require(Status(reader.read("", 0, std::as_writable_bytes(std::span(&header, 1)))));
  Summary summary;
  summary.add({"kind", "Kind of file"}, std::string(name_of(header.kind)));
  summary.add({"format_version", "Format version"}, std::uint64_t{header.version});
  summary.add({"stored_bytes", "On disk"}, Size{fs::file_size(path)});
  return summary;
}

class FileSummary {
 public:
  FileSummary(const fs::path& path, FileKind kind)
      : folder_(path.parent_path()), reader_(path), file_(reader_.stored_head({kind, 0})) {
    if (has_its_parts(file_, reader_)) {
      file_ = reader_.head(file_.name);
      reader_.add_names(file_, names_);
    }
  }

  Summary make() {
    const detail::FileHeader& header = file_.head.header();
    summary_.add({"kind", "Kind of file"}, std::string(name_of(header.kind)));
    summary_.add({"format_version", "Format version"}, std::uint64_t{header.version});
    summary_.add({"stored_bytes", "On disk"}, Size{file_.file_size});
    if (!file_.fragments.empty()) {
      summary_.add({"fragments", "Fragments"}, std::uint64_t{file_.fragments.size()});
      summary_.add({"whole_bytes", "Joined"}, Size{header.head_size});
    }
    if (!file_.head.section(Tag::whole).empty()) {
      summary_.add({"note", "Note"},
                   std::string("the rest is in fragments, which are not beside it"));
    } else if (header.kind == FileKind::manifest) {
      add_manifest();
    } else if (header.kind == FileKind::level) {
      add_level();
    } else if (header.kind == FileKind::chunk) {
      add_chunk();
    } else if (header.kind == FileKind::resources) {
      add_resources(true);
    }
    add_sections();
    return std::move(summary_);
  }

 private:
  void add_manifest() {
    const detail::Manifest manifest = open_manifest(file_, reader_);
    add_world_facts(summary_, manifest);
    summary_.add(levels_table(manifest));
    Table& types = summary_.add({{"types", "Types and structs"},
                                 {{"name", "name"}, {"extends", "extends"}, {"size", "size"}}});
    const detail::SchemaView& schema = manifest.schema;
    for (const detail::TypeRecord& type : schema.types) {
      if (type.kind == Kind::object || type.kind == Kind::structure) {
        const detail::TypeRecord* base = schema.element_of(type);
        types.rows.push_back({std::string(schema.name_of(type)),
                              base != nullptr ? Cell(std::string(schema.name_of(*base))) : Cell(),
                              Size{type.size}});
      }
    }
  }

  void add_level() {
    const detail::Directory directory = open_directory(file_, reader_);
    const std::string_view level = file_.head.text(Tag::label);
    summary_.add({"level", "Level"}, std::string(level));
    Table& chunks = summary_.add(chunks_table());
    for (const detail::ChunkRecord& chunk : directory.chunks) {
      add_chunk_row(chunks, level, directory, chunk);
    }
    chunks.sort_by_size("memory_bytes");
    Table& prefabs =
        summary_.add({{"prefabs", "Prefabs"},
                      {{"name", "prefab"}, {"objects", "objects"}, {"memory_bytes", "in memory"}}});
    for (const detail::ChunkRecord& prefab : directory.prefabs) {
      prefabs.rows.push_back({std::string(prefab.name.of(directory.text)),
                              std::uint64_t{prefab.object_count},
                              Size{directory.memory_bytes(prefab)}});
    }
    prefabs.sort_by_size("memory_bytes");
    add_resources(false);
  }

  void add_chunk() {
    const std::string_view label = file_.head.text(Tag::label);
    summary_.add({"level", "Level"}, std::string(label.substr(0, label.find(':'))));
    summary_.add({"chunk", "Chunk"}, std::string(label.substr(label.find(':') + 1)));
    learn_type_names();
    Table pages{{"pages", "Pages"},
                {{"index", "page"},
                 {"objects", "objects"},
                 {"memory_bytes", "in memory"},
                 {"stored_bytes", "on disk"}}};
    TypeSizes types;
    std::uint64_t objects = 0;
    std::uint64_t memory = 0;
    for (const BlobRecord& record : file_.head.table<BlobRecord>(Tag::pages)) {
      const Buffer page = read_page(record);
      types.add(page.page(), names_);
      if (page.page().size != record.memory_size) {
        types.add_shared(record.memory_size - page.page().size);
      }
      objects += page.page().object_count;
      memory += record.memory_size;
      pages.rows.push_back({std::uint64_t{pages.rows.size()},
                            std::uint64_t{page.page().object_count}, Size{record.memory_size},
                            Size{record.stored_size}});
    }
    summary_.add({"memory_bytes", "In memory"}, Size{memory});
    summary_.add({"objects", "Objects"}, objects);
    summary_.add(types.table());
    summary_.add(std::move(pages));
  }

  /// A page that takes shared values lacks them, unless its own manifest is beside it.
  Buffer read_page(const BlobRecord& record) {
    if (neighbours_ && record.encoding == detail::Encoding::shared) {
      try {
        return reader_.page(file_.name, record, &neighbours_->manifest().schema);
      } catch (const BadInput&) {
        // If the page is damaged, reading its own part says so.
      }
    }
    return reader_.page(file_.name, record, nullptr);
  }

  void learn_type_names() {
    try {
      const detail::SchemaView& schema =
          neighbours_.emplace(folder_.empty() ? "." : folder_.string()).manifest().schema;
      for (const detail::TypeRecord& type : schema.types) {
        names_.add({type.name_hash}, schema.name_of(type));
      }
    } catch (const BadInput&) {
      // No manifest is beside the chunk, so only the types of its own objects have names.
    }
  }

  void add_resources(bool holds_their_bytes) {
    Table& table = summary_.add(resources_table());
    for (const auto& resource : file_.head.table<detail::ResourceRecord>(Tag::resources)) {
      reader_.require(Status(detail::is_known(resource.kind) ? Code::ok : Code::damaged));
      add_resource_row(
          table, names_.text_of({resource.id}), resource,
          holds_their_bytes ? read_resource_facts(reader_, file_.name, resource) : ResourceFacts());
    }
    table.sort_by_size("memory_bytes");
  }

  void add_sections() {
    Table& table = summary_.add({{"sections", "Sections"},
                                 {{"tag", "tag"}, {"offset", "offset"}, {"stored_bytes", "size"}}});
    for (const detail::SectionRecord& section : file_.head.sections()) {
      const std::string tag(detail::text_of(std::as_bytes(std::span(&section.tag, 1))));
      table.rows.push_back({tag, section.offset, Size{section.size}});
    }
  }

  fs::path folder_;
  FileReader reader_;
  FileHead file_;
  std::optional<BakedFolder> neighbours_;
  Names names_;
  Summary summary_;
};

}  // namespace

Summary summarise_file(const fs::path& path) {
  FileReader reader(path);
  const FileKind kind = read_kind(path, reader);
  if (kind == FileKind::modding) {
    return summarise_modding_file(path);
  }
  return kind == FileKind::fragment ? summarise_fragment(path, reader)
                                    : FileSummary(path, kind).make();
}

}  // namespace worldbake::cli
