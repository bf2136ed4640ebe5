#include "tests/fuzzing/targets/playing.hpp"

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "formats/hashing/hash.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/in_process.hpp"
#include "worldbake/overlays.hpp"
#include "worldbake/scene.hpp"

namespace worldbake::test {
namespace {

/// A game would not give more to a world of a few objects.
constexpr std::size_t most_memory = std::size_t{16} << 20U;

/// Reads each byte, in code that the sanitizers watch.
template <class... Parts>
void touch(const Parts&... parts) {
  (detail::hash(std::as_bytes(std::span(parts))), ...);
}

void read_motion(const Result<Resource>& resource) {
  if (const Result<Skeleton> skeleton = Skeleton::view(resource)) {
    std::vector<NodePose> pose(skeleton->node_count());
    std::vector<Mat4> nodes(pose.size());
    std::vector<Mat4> joints(skeleton->joint_count());
    skeleton->rest_pose(pose);
    skeleton->node_matrices(pose, nodes);
    promise(skeleton->joint_matrices(nodes, joints) == Code::ok, "a skeleton can be posed");
    touch(skeleton->name(), skeleton->node(skeleton->find_node("a").value_or(0)).name);
  }
  const Result<Animation> clip = Animation::view(resource);
  for (std::size_t place = 0; clip && place < clip->track_count(); ++place) {
    const Track track = clip->track(place);
    std::vector<float> value(track.width);
    touch(track.target, track.times, track.values);
    promise(clip->sample_track(0.5, place, value) == Code::ok, "a track can be sampled");
  }
}

void read_material(const Material& material) {
  touch(material.name(), material.extras(), material.extensions());
  for (std::size_t place = 0; place < material.slot_count(); ++place) {
    touch(material.slot(place).name);
  }
}

void read_resource(const Result<Resource>& resource) {
  read_motion(resource);
  if (const Result<Material> material = Material::view(resource)) {
    read_material(*material);
  }
  touch(resource ? resource->bytes : detail::Bytes());
  const Result<Texture> texture = Texture::view(resource);
  for (std::size_t index = 0; texture && index < texture->mip_count(); ++index) {
    touch(texture->mip(index).bytes);
  }
  if (const Result<Sound> sound = Sound::view(resource)) {
    touch(sound->samples(), sound->bytes());
  }
  if (const Result<Mesh> mesh = Mesh::view(resource)) {
    touch(mesh->positions(), mesh->normals(), mesh->tangents(), mesh->uvs(), mesh->second_uvs(),
          mesh->colors(), mesh->index_bytes(), mesh->joints(), mesh->weights(1),
          mesh->morph_target(0).name, mesh->morph_target(1).positions);
    const QuantizedVertices small = mesh->quantized();
    const MeshGrids grids = mesh->grids();
    touch(small.positions, small.normals, small.tangents, small.uvs, small.second_uvs,
          small.weights[0], small.weights[1], std::span(&grids, 1));
    for (std::size_t place = 0; place < mesh->submesh_count(); ++place) {
      const Submesh part = mesh->submesh(place);
      touch(part.material, mesh->submesh(place, 1).material,
            mesh->lod(mesh->lod_for(9)).index_bytes);
      for (std::size_t index = 0; !resource->bytes.empty() && index < part.index_count; ++index) {
        promise(mesh->index(part.first_index + index) < mesh->vertex_count(),
                "indices are checked");
      }
    }
  }
}

void read_landscape(const Level& level) {
  static_cast<void>(ground_at(level, {9, 0, 9}));
  for (const Object object : level.objects()) {
    std::array<Mat4, 50> matrices;
    if (const Result<Instances> instances = Instances::view(object)) {
      instances->unpack(matrices);
    }
    const Result<StandIn> stand_in = StandIn::view(object);
    for (std::size_t part = 0; stand_in && part < stand_in->part_count(); ++part) {
      stand_in->is_covered(level, part);
    }
  }
}

/// Loading does not look at family links, so an edit in memory is as good as a hand-made file.
void edit_links(detail::Bytes page, std::string_view edits) {
  for (const auto& run : reinterpret_cast<const detail::PageHeader*>(page.data())->runs()) {
    const bool has_links = run.type == static_cast<std::uint64_t>(detail::BuiltInRun::family_links);
    for (std::size_t at = 0; has_links && at + 1 < edits.size(); at += 2) {
      const std::size_t place = static_cast<unsigned char>(edits[at]) % (run.count * run.stride);
      const_cast<std::byte&>(page[run.offset + place]) = static_cast<std::byte>(edits[at + 1]);
    }
  }
}

/// Reads all that it is given, and checks that each upload is released.
class Onlooker final : public Observer {
 public:
  explicit Onlooker(std::string_view link_edits) : link_edits_(link_edits) {}

  void on_chunk(const ChunkEvent& event) override {
    for (std::size_t index = 0;
         event.kind == ChunkEvent::Kind::loaded && index < event.chunk.page_count(); ++index) {
      edit_links(event.chunk.page(index).bytes(), link_edits_);
    }
  }

  void on_resource(const ResourceEvent& event) override { read_resource(event.resource); }

  Upload begin_upload(const Resource& resource) override {
    read_resource(resource);
    ++open_count;
    return {};
  }

  void upload_piece(const Resource& resource, const Piece& piece) override {
    promise(piece.offset + piece.bytes.size() <= resource.size, "a piece is within its resource");
    touch(piece.bytes);
  }

  void release(const Resource& /*resource*/) override { --open_count; }

  int open_count = 0;

 private:
  std::string_view link_edits_;
};

class Player {
 public:
  explicit Player(World& world) : world_(world) {}

  bool load(std::string_view name) {
    world_.set_source(0, {10, 0, 10});
    world_.set_source(1, {110, 0, 5});
    bool is_whole = world_.load_level(name).ok();
    static_cast<void>(world_.set_layer("night", true));
    is_whole = world_.settle() && is_whole;
    read_all();
    const Result<Level> level = world_.level(name);
    for (std::size_t index = 0; level && index < level->chunk_count(); ++index) {
      const Chunk chunk = level->chunk_at(index);
      const Result<Ticket> ticket = world_.request_chunk(chunk.name());
      if (!chunk.is_loaded() && (ticket || world_.hold_chunk(1, chunk.name()))) {
        is_whole = world_.settle() && is_whole;
        read_all();
      }
    }
    world_.upload_again();
    return ask_for_things() && is_whole;
  }

  void change_all(Scene& scene) {
    for (const char* prefab : {"grunt", "coin"}) {
      static_cast<void>(scene.spawn(prefab, {{1, 2, 3}}));
    }
    std::size_t count = 0;
    scene.all().including_dormant().for_each([&](const Entity& object) {
      left_ = most_values;
      change(object.fields(), 0);
      change(object.component("Health"), 0);
      static_cast<void>(object.wake());
      if (++count % 3 == 0) {
        static_cast<void>(count % 2 == 0 ? object.destroy() : object.move_to({9, 0, 9}));
      }
    });
    static_cast<void>(scene.update(0.1));
    scene.all().within(Sphere{{9, 0, 9}, 20}).count();
    scene.all().along(Ray{{-5, 0, 5}, {1, 0, 0}, 500, 3}).count();
    const Copies copies = scene.copies();
    copies.within(Sphere{{9, 0, 9}, 5},
                  [&](const Copy& copy) { static_cast<void>(copies.remove(copy.id)); });
    copies.first_along(Ray{{-5, 0, 5}, {1, 0, 0}, 500, 3});
  }

  /// Takes objects away from their chunks, their parents and their level, and puts some back.
  void travel(Scene& scene) {
    std::vector<Id> ids;
    scene.all().including_dormant().for_each([&](const Entity& each) { ids.push_back(each.id()); });
    std::erase(ids, Id());
    for (std::size_t index = 0; index < ids.size(); ++index) {
      const Entity object = scene.find(ids[index]);
      object.for_each_child([](const Entity& child) { child.parent(); });
      static_cast<void>(index % 4 == 1   ? object.set_parent(scene.find(ids[index - 1]))
                        : index % 4 == 3 ? object.move_to_level("lift", {})
                                         : object.move_to({700, 0, 700}));
    }
    for (const double place : {700, -700, 700}) {
      world_.set_source(0, {place, 0, place});
      world_.clear_source(1);
      static_cast<void>(world_.settle());
      scene.all().for_each([&](const Entity& object) { read(object.spawner()); });
    }
    for (std::size_t index = 0; index < ids.size(); ++index) {
      read(scene.borrow(ids[index]).spawner());
      static_cast<void>(index % 3 == 0 ? scene.reset(ids[index])
                                       : scene.borrow(ids[index]).sleep());
    }
    static_cast<void>(scene.reset_chunk("main_0_0"));
  }

 private:
  /// Lists that share their items can stand for billions of values.
  static constexpr int most_values = 200;

  bool ask_for_things() {
    bool is_whole = true;
    for (const char* name : {"guide", "map", "grunt"}) {
      const std::array tickets{world_.request_resource(name), world_.request_prefab(name)};
      is_whole = world_.settle() && is_whole;
      read_resource(world_.resource(name));
      read(world_.prefab(name).fields());
    }
    std::array<std::byte, 5000> range{};
    const Result<ResourceReader> film = world_.read_in_pieces("film", ResourceKind::raw);
    return (!film || film->read(100, range)) && is_whole;
  }

  void read_all() {
    for (const Object object : world_.objects()) {
      read(object);
    }
    read_resource(world_.resource("motto"));
    if (const Result<Level> yard = world_.level("yard")) {
      read_landscape(*yard);
    }
  }

  void read(const Object& object) {
    const Position position = object.position();
    touch(object.type_name(), object.tags(), world_.find(object.parent()).type_name(),
          std::array<double, 5>{position.z, object.rotation().w, object.scale().z, object.radius(),
                                object.is_dormant() ? 1.0 : 0.0});
    left_ = most_values;
    read(object.fields());
    for (std::size_t index = 0; index < object.component_count(); ++index) {
      read(object.component_at(index));
    }
  }

  void read(const Value& value) {
    touch(value.type_name(), value.as_string().value_or(""));
    value.as_bool();
    value.as_int();
    value.as_double();
    value.as_vec4();
    if (const std::optional<Id> id = value.as_id()) {
      touch(world_.find(*id).type_name(), world_.prefab(*id).type_name());
      read_resource(world_.resource(*id, value.resource_kind().value_or(ResourceKind::raw)));
    }
    for (std::size_t index = 0; index < value.size() && --left_ > 0; ++index) {
      touch(value.name_at(index));
      read(value.at(index));
    }
  }

  void change(const Property& property, int depth) {
    read(property.value());
    if (depth > 0 && !property.set(1) && !property.set("ab") && !property.push() &&
        !property.value()) {
      static_cast<void>(property.reset());
    }
    for (std::size_t index = 0; index < property.size() && left_ > 0; ++index) {
      change(property.at(index), depth + 1);
    }
    static_cast<void>(left_ % 5 == 0 ? property.revert() : property.erase(1));
  }

  World& world_;
  int left_ = 0;
};

/// Memory that is not cleared, since that would take longer than a load.
class Memory {
 public:
  explicit Memory(std::size_t size)
      : size_(std::min(size, most_memory)), bytes_(new std::byte[size_]) {}

  std::span<std::byte> bytes() const { return {bytes_.get(), size_}; }

 private:
  std::size_t size_;
  std::unique_ptr<std::byte[]> bytes_;
};

bool restore_and_change(World& world, Player& player, std::string_view save) {
  const Result<SceneBytes> sizes = Scene::required_bytes(world);
  const Memory memory(sizes ? sizes->objects : 0);
  Result<Scene> scene = Scene::open(world, memory.bytes());
  if (!scene) {
    return false;
  }
  const bool has_restored = scene->restore(detail::bytes_of(save)).ok();
  world.set_source(0, {10, 0, 10});
  world.set_source(1, {110, 0, 5});
  static_cast<void>(world.settle());
  player.change_all(*scene);
  player.travel(*scene);
  world.unload_level();
  static_cast<void>(world.load_level("yard"));
  std::vector<std::byte> next(scene->save_size());
  promise(scene->save(next).ok(), "a save fits in its own size");
  static_cast<void>(scene->restore(next));
  static_cast<void>(world.settle());
  return has_restored;
}

struct FilesOf {
  explicit FilesOf(const FileContents& contents) : list(list_of(contents)), files(list) {}

  static std::vector<MemoryFile> list_of(const FileContents& contents) {
    std::vector<MemoryFile> all;
    for (const auto& [name, bytes] : contents) {
      all.push_back({name, detail::bytes_of(bytes)});
    }
    return all;
  }

  std::vector<MemoryFile> list;
  MemoryFiles files;
};

Played play_files(Files& source, std::string_view save, std::string_view link_edits) {
  const Result<std::size_t> size = required_bytes(source);
  const Memory memory(size ? *size : 0);
  Onlooker onlooker(link_edits);
  Played played;
  if (Result<World> world = World::open(source, memory.bytes(), {.observer = &onlooker})) {
    Player player(*world);
    played.has_loaded = true;
    for (std::size_t index = 0; index < world->level_count(); ++index) {
      played.has_loaded = player.load(world->level_name(index)) && played.has_loaded;
    }
    played.has_restored = restore_and_change(*world, player, save);
  }
  promise(onlooker.open_count == 0, "each upload is released once");
  return played;
}

}  // namespace

const FileContents& frozen_bake() {
  static const FileContents files = contents_of(WORLDBAKE_FROZEN "/baked");
  return files;
}

std::string_view frozen_save() {
  static const std::string save = read_file(WORLDBAKE_FROZEN "/slot.sav");
  return save;
}

Played play(const FileContents& files, std::string_view save, std::string_view link_edits) {
  FilesOf source(files);
  return play_files(source.files, save, link_edits);
}

Played play_merged(const FileContents& base, const std::vector<const FileContents*>& overlays) {
  FilesOf of_base(base);
  std::deque<FilesOf> parts;
  std::vector<Files*> list;
  list.reserve(overlays.size());
  for (const FileContents* overlay : overlays) {
    list.push_back(&parts.emplace_back(*overlay).files);
  }
  const Memory memory(most_memory / 8);
  OverlayFiles merged;
  return merged.open(of_base.files, list, memory.bytes()) ? play_files(merged, "", "") : Played();
}

void expect_no_system_failure(const std::vector<std::string>& command) {
  const Outcome outcome = capture_command(command);
  promise(outcome.exit_code <= 1 || outcome.errors.find(" memory") != std::string::npos,
          command.front() + ": " + outcome.errors);
}

}  // namespace worldbake::test
