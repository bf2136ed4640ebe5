#include <bit>
#include <fstream>

#include <fmt/format.h>

#include "cli/baked/leaf_values.hpp"
#include "cli/baked/object_json.hpp"
#include "cli/baked/objects_file.hpp"
#include "cli/inspecting/summaries.hpp"
#include "cli/program/command.hpp"
#include "runtime-loader/objects/saves/save_mapper.hpp"

namespace worldbake::cli {
namespace {

using detail::ByteReader;
using detail::Datum;
using detail::SavedObject;
using Form = Datum::Form;

/// What the hashes in a save stand for.
class SaveNames {
 public:
  explicit SaveNames(BakedFolder* world) {
    if (world == nullptr) {
      return;
    }
    objects_file_.emplace(*world);
    const detail::SchemaView& schema = world->manifest().schema;
    add_all(schema.types, schema.text);
    add_all(schema.fields, schema.text);
    add_all(schema.constants, schema.text);
    add_all(world->manifest().levels, schema.text);
    for (const detail::LevelRecord* record : world->level_records()) {
      const BakedLevel& level = world->level(*record);
      add_all(level.directory.layers, level.directory.text);
      world->reader().add_names(level.file, names_);
      for (const detail::ChunkRecord& prefab : level.directory.prefabs) {
        prefabs_.add({prefab.key}, level.name_of(prefab));
      }
      for (const detail::ChunkRecord& chunk : level.directory.chunks) {
        world->reader().add_names(world->reader().head(level.file_of(chunk)), names_);
        chunks_[id_of(level.name, level.name_of(chunk)).value] =
            fmt::format("{}:{}", level.name, level.name_of(chunk));
      }
    }
  }

  std::string of(std::uint64_t hash) const { return names_.text_of({hash}); }

  /// An object that has since been renamed is given its present name.
  std::string of_object(Id id) const {
    if (const std::uint64_t serial = id.value - detail::spawned_id_base;
        serial <= detail::most_serials) {
      return fmt::format("#{}", serial);
    }
    id = objects_file_ ? objects_file_->rules.current_id(id) : id;
    const std::string name = prefabs_.text_of(id);
    return name.starts_with(':') ? name.substr(1) : name;
  }

  /// The chunk that holds a group of copies, if the world is known and has that group.
  Cell chunk_of_group(Id id) const {
    const detail::CopyGroupRecord* group =
        objects_file_ ? objects_file_->rules.find_group(objects_file_->rules.current_id(id))
                      : nullptr;
    return group != nullptr && chunks_.contains(group->chunk) ? Cell(chunks_.at(group->chunk))
                                                              : Cell();
  }

 private:
  template <class Record>
  void add_all(std::span<const Record> records, std::string_view text) {
    for (const Record& record : records) {
      if (record.name.fits(text.size())) {
        names_.add(id_of(record.name.of(text)), record.name.of(text));
      }
    }
  }

  std::optional<ObjectsFile> objects_file_;
  Names names_;
  Names prefabs_{&names_};
  std::map<std::uint64_t, std::string> chunks_;
};

std::string text_of(const Datum& datum, const SaveNames& names);

std::string text_of_elements(const Datum& datum, const SaveNames& names) {
  std::string text;
  for (ByteReader reader(datum.bytes); reader.has_more();) {
    text += text.empty() ? "" : ", ";
    if (datum.form == Form::flags || datum.form == Form::record) {
      text += names.of(reader.plain<std::uint64_t>()) + (datum.form == Form::record ? ": " : "");
    }
    if (datum.form == Form::vector || datum.form == Form::quat) {
      text += fmt::format("{}", reader.plain<float>());
    } else if (datum.form != Form::flags) {
      text += text_of(Datum::read(reader), names);
    }
  }
  return datum.form == Form::record ? fmt::format("{{{}}}", text) : fmt::format("[{}]", text);
}

/// A saved value as text, much as it would be written in a source.
std::string text_of(const Datum& datum, const SaveNames& names) {
  switch (datum.form) {
    case Form::null:
      return "null";
    case Form::boolean:
      return datum.number != 0 ? "true" : "false";
    case Form::whole:
    case Form::negative:
      return fmt::format("{}{}", datum.form == Form::negative ? "-" : "", datum.number);
    case Form::f32:
      return fmt::format("{}", static_cast<float>(datum.nearest_double()));
    case Form::f64:
      return fmt::format("{}", datum.nearest_double());
    case Form::color:
      return color_text(std::bit_cast<Color>(static_cast<std::uint32_t>(datum.number)));
    case Form::constant:
      return names.of(datum.number);
    case Form::ref:
    case Form::prefab:
      return datum.number != 0 ? names.of_object({datum.number}) : "null";
    case Form::text:
      return fmt::format("{:?}", detail::text_of(datum.bytes));
    default:
      return text_of_elements(datum, names);
  }
}

void add_changes(const SavedObject& object, const SaveNames& names, Table& changes) {
  const auto add = [&](std::string change, Cell field = {}, Cell value = {}) {
    changes.rows.push_back(
        {names.of_object(object.id), std::move(change), std::move(field), std::move(value)});
  };
  if ((object.happenings & detail::happened::destroyed) != 0) {
    add("destroyed");
  }
  if ((object.happenings & detail::happened::woken) != 0) {
    add("woken");
  }
  if ((object.happenings & detail::happened::put_to_sleep) != 0) {
    add("put to sleep");
  }
  if ((object.happenings & detail::happened::moved) != 0) {
    const auto& [at, turn] = object.placement;
    add("moved", "position", fmt::format("[{}, {}, {}]", at.x, at.y, at.z));
    if (turn != Quat()) {
      add("moved", "rotation", fmt::format("[{}, {}, {}, {}]", turn.x, turn.y, turn.z, turn.w));
    }
    if (object.level && !object.origin.prefab) {
      add("moved", "level", names.of(object.level.value));
    }
  }
  if ((object.ties & (detail::tied::adopted | detail::tied::orphaned)) != 0) {
    const bool is_adopted = (object.ties & detail::tied::adopted) != 0;
    add("moved", "parent", is_adopted ? names.of_object(object.carrier) : "null");
  }
  if ((object.ties & detail::tied::keeps_loaded) != 0) {
    add("kept loaded");
  }
  object.for_each_field([&](const detail::SavedField& field, detail::Bytes /*as_written*/) {
    std::string path = names.of(field.name_at(0));
    for (std::size_t step = 1; step < field.path_size(); ++step) {
      path += '.' + names.of(field.name_at(step));
    }
    add("set", path, text_of(field.value, names));
  });
}

}  // namespace

bool is_save_file(const std::filesystem::path& path) {
  std::error_code ignored;
  char magic[4] = {};
  return std::filesystem::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary).read(magic, sizeof(magic)) &&
         detail::four_letters({magic, sizeof(magic)}) == detail::save_magic;
}

Summary summarise_save(const std::filesystem::path& path, BakedFolder* world) {
  FileReader reader(path);
  const Buffer bytes(std::filesystem::file_size(path));
  reader.require(Status(reader.read("", 0, bytes.bytes())));
  const detail::SaveFile save(bytes.bytes());
  reader.require(Status(detail::code_of(save)));
  const SaveNames names(world);
  const detail::SaveHeader& header = save.header();

  Summary summary;
  summary.add({"kind", "Kind of file"}, "save");
  summary.add({"format_version", "Format version"}, std::uint64_t{header.version});
  summary.add({"stored_bytes", "On disk"}, Size{header.size});
  summary.add({"world", save.world().empty() ? "" : "World"},
              save.world().empty() ? Cell() : Cell(std::string(save.world())));
  summary.add({"level", header.level ? "Level" : ""},
              header.level ? Cell(names.of(header.level.value)) : Cell());
  summary.add({"checkpoint", header.checkpoint ? "Checkpoint" : ""},
              header.checkpoint ? Cell(names.of_object(header.checkpoint)) : Cell());
  summary.add({"game_bytes", "The game's own"}, Size{save.game_bytes().size()});

  Table& layers = summary.add(
      {{"layers", "Layers"}, {{"level", "level"}, {"layer", "layer"}, {"enabled", "enabled"}}});
  save.for_each_layer([&](const detail::SavedLayer& layer) {
    layers.rows.push_back({names.of(layer.level.value), names.of(layer.layer.value), layer.is_on});
  });
  Table& spawned = summary.add(
      {{"spawned", "Spawned"},
       {{"object", "object"}, {"prefab", "prefab"}, {"level", "level"}, {"parent", "parent"}}});
  Table& changes = summary.add(
      {{"changes", "Changes"},
       {{"object", "object"}, {"change", "change"}, {"field", "field"}, {"value", "value"}}});
  save.for_each_object([&](const SavedObject& object) {
    if (object.origin.prefab) {
      spawned.rows.push_back({names.of_object(object.id), names.of_object(object.origin.member),
                              names.of(object.level.value),
                              object.carrier ? Cell(names.of_object(object.carrier)) : Cell()});
    }
    add_changes(object, names, changes);
  });
  Table& removed = summary.add({{"removed_copies", "Removed copies"},
                                {{"group", "group"}, {"chunk", "chunk"}, {"count", "copies"}}});
  save.for_each_group([&](const detail::SavedCopies& saved, detail::Bytes /*as_written*/) {
    std::uint64_t count = 0;
    saved.for_each([&](std::uint64_t /*number*/) { ++count; });
    removed.rows.push_back({hexadecimal(saved.group), names.chunk_of_group(saved.group), count});
  });
  return summary;
}

}  // namespace worldbake::cli
