#include "cli/inspecting/world_dump.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/object_json.hpp"
#include "cli/baked/resource_details.hpp"
#include "cli/baked/resource_facts.hpp"
#include "cli/inspecting/resource_list.hpp"
#include "cli/program/command.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

using detail::ChunkRecord;
using Layout = JsonWriter::Layout;

struct ChunkPlace {
  const BakedLevel* level;
  const ChunkRecord* record;
};

class WorldDump {
 public:
  WorldDump(BakedFolder& folder, const DumpFilter& filter) : folder_(folder), filter_(filter) {}

  void write() {
    choose_levels();
    choose_chunks();
    check_type();
    json_.begin_object(Layout::lines).key("world").text(folder_.world_name());
    write_objects();
    write_chunks();
    write_resources();
    write_prefabs();
    json_.end_object().finish();
  }

 private:
  bool picks_objects() const { return filter_.id || filter_.type; }
  bool shows_whole_levels() const { return !picks_objects() && !filter_.chunk; }

  void choose_levels() {
    if (filter_.level) {
      levels_.push_back(&folder_.level(*filter_.level));
      return;
    }
    for (const detail::LevelRecord* record : folder_.level_records()) {
      levels_.push_back(&folder_.level(*record));
    }
  }

  void choose_chunks() {
    std::vector<std::string_view> passed_over;
    for (const BakedLevel* level : levels_) {
      for (const ChunkRecord& chunk : level->directory.chunks) {
        if (!filter_.chunk || *filter_.chunk == level->name_of(chunk)) {
          chunks_.push_back({level, &chunk});
        } else {
          passed_over.push_back(level->name_of(chunk));
        }
      }
    }
    if (filter_.chunk && chunks_.empty()) {
      refuse("chunk", *filter_.chunk, passed_over);
    }
  }

  void check_type() const {
    const detail::SchemaView& schema = folder_.manifest().schema;
    std::vector<std::string_view> names;
    for (const detail::TypeRecord& type : schema.types) {
      if (type.kind == Kind::object) {
        names.push_back(schema.name_of(type));
      }
    }
    if (filter_.type && std::ranges::find(names, *filter_.type) == names.end()) {
      refuse("type", *filter_.type, names);
    }
  }

  [[noreturn]] void refuse(const std::string& what, const std::string& name,
                           const std::vector<std::string_view>& known) const {
    throw BadInput(folder_.path(), "there is no " + what + ' ' + baker::quote(name) +
                                       baker::did_you_mean(name, known));
  }

  bool has_wanted_id(const Object& object, const BakedLevel& level) const {
    const std::string& name = *filter_.id;
    return object.id() == id_of(name) || object.id() == id_of(level.name, name) ||
           (name.size() == 16 && object.id() && hexadecimal(object.id()) == name);
  }

  /// Returns how many objects passed the filter.
  std::size_t write_objects_of(const ChunkPlace& place) {
    const BakedChunk chunk = folder_.load(*place.level, *place.record);
    std::vector<std::tuple<bool, std::string, std::size_t>> order;
    for (std::size_t index = 0; index < chunk.objects.size(); ++index) {
      const Object& object = chunk.objects[index];
      const bool has_id = !filter_.id || has_wanted_id(object, *place.level);
      found_id_ = found_id_ || has_id;
      if (has_id && (!filter_.type || object.is(*filter_.type))) {
        order.emplace_back(!object.id(), object.id() ? chunk.names.text_of(object.id()) : "",
                           index);
      }
    }
    std::ranges::sort(order);
    ObjectJson writer(json_, *place.level, *place.record, chunk.names, filter_.chunk.has_value());
    for (const auto& [is_scenery, name, index] : order) {
      writer.write(chunk.objects[index]);
    }
    return order.size();
  }

  void write_objects() {
    std::vector<ChunkPlace> shown;
    json_.key("objects").begin_array(Layout::lines);
    for (const ChunkPlace& place : chunks_) {
      if (write_objects_of(place) != 0 || !picks_objects()) {
        shown.push_back(place);
      }
    }
    json_.end_array();
    chunks_ = std::move(shown);
    if (filter_.id && !found_id_) {
      refuse("object", *filter_.id, {});
    }
  }

  void write_chunks() {
    json_.key("chunks").begin_array(Layout::lines);
    for (const auto& [level, chunk] : chunks_) {
      json_.begin_object().key("level").text(level->name).key("name").text(level->name_of(*chunk));
      json_.key("file").text(level->file_of(*chunk).view());
      json_.key("streamed").boolean(chunk->is_streamed != 0);
      json_.key("on_demand").boolean(chunk->is_on_demand != 0);
      json_.key("priority").number(std::int64_t{chunk->priority});
      json_.key("objects").number(std::uint64_t{chunk->object_count});
      json_.key("stored_bytes").number(chunk->file_size);
      json_.key("memory_bytes").number(level->directory.memory_bytes(*chunk)).end_object();
    }
    json_.end_array();
  }

  std::set<std::pair<std::uint64_t, ResourceKind>> used_resources() const {
    std::set<std::pair<std::uint64_t, ResourceKind>> used;
    for (const auto& [level, chunk] : chunks_) {
      for (const std::uint32_t index : chunk->resources.of(level->directory.links)) {
        used.emplace(level->directory.resources[index].id, level->directory.resources[index].kind);
      }
    }
    for (const BakedLevel* level : shows_whole_levels() ? levels_ : decltype(levels_)()) {
      for (const detail::ResourceRecord& resource : level->directory.resources) {
        used.emplace(resource.id, resource.kind);
      }
    }
    return used;
  }

  void write_resources() {
    const auto used = used_resources();
    json_.key("resources").begin_array(Layout::lines);
    for (const ListedResource& resource : list_resources(folder_)) {
      const detail::ResourceRecord& record = *resource.record;
      if (resource.loading.is_resident || used.contains({record.id, record.kind})) {
        json_.begin_object().key("name").text(resource.name);
        json_.key("kind").text(detail::name_of(record.kind));
        json_.key("bytes").number(std::uint64_t{record.blob.memory_size});
        json_.key("stored_bytes").number(std::uint64_t{record.blob.stored_size});
        json_.key("resident").boolean(resource.loading.is_resident);
        json_.key("load").text(resource.loading.load).key("memory").text(resource.loading.memory);
        if (record.kind != ResourceKind::raw) {
          write_contents(resource);
        }
        json_.end_object();
      }
    }
    json_.end_array();
  }

  void write_contents(const ListedResource& listed) {
    const detail::ResourceRecord& record = *listed.record;
    const Buffer bytes = folder_.load(record);
    const Resource resource{record.kind, bytes.bytes()};
    const detail::FileName file(detail::FileKind::resources, record.file);
    Summary facts;
    for (const auto& [key, value] : checked_facts_of(resource, folder_.reader(), file).values) {
      facts.add({key}, value);
    }
    facts.write_json(json_);
    write_resource_details(json_, resource, listed.level->names);
  }

  void write_prefabs() {
    json_.key("prefab_objects").begin_array(Layout::lines);
    for (const BakedLevel* level : shows_whole_levels() ? levels_ : decltype(levels_)()) {
      std::map<std::string_view, const ChunkRecord*> by_name;
      for (const ChunkRecord& prefab : level->directory.prefabs) {
        by_name.emplace(level->name_of(prefab), &prefab);
      }
      for (const auto& [name, prefab] : by_name) {
        write_objects_of({level, prefab});
      }
    }
    json_.end_array();
  }

  BakedFolder& folder_;
  const DumpFilter& filter_;
  JsonWriter json_;
  std::vector<const BakedLevel*> levels_;
  std::vector<ChunkPlace> chunks_;
  bool found_id_ = false;
};

}  // namespace

void dump_world(BakedFolder& folder, const DumpFilter& filter) {
  WorldDump(folder, filter).write();
}

}  // namespace worldbake::cli
