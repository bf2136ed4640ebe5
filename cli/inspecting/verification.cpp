#include "cli/inspecting/verification.hpp"

#include <algorithm>
#include <set>

#include "cli/baked/landscape.hpp"
#include "cli/baked/objects_file.hpp"
#include "cli/baked/pack_reader.hpp"
#include "cli/baked/resource_facts.hpp"
#include "cli/inspecting/overlay_checks.hpp"
#include "cli/program/command.hpp"
#include "formats/hashing/hash.hpp"
#include "worldbake/world.hpp"

namespace worldbake::cli {
namespace {

using detail::FileKind;
using detail::FileName;

class Verifier {
 public:
  explicit Verifier(const BakedSource& source) : folder_(source), reader_(folder_.reader()) {}

  Verification run() {
    result_.world = folder_.world_name();
    attempt([&] { check_bytes({}); });
    attempt([&] {
      if (const ObjectsFile objects(folder_); objects.file) {
        check_bytes(objects.file->name);
      }
    });
    for (const detail::LevelRecord& record : folder_.manifest().levels) {
      attempt([&] { check_level(folder_.level(record)); });
    }
    for (const std::string& pack : folder_.source().packs()) {
      if (result_.faults.empty()) {
        attempt([&] { PackReader(pack).check_every_byte(); });
      }
    }
    if (result_.faults.empty() && !folder_.is_overlay()) {
      attempt([&] { load_as_a_game(); });
    }
    return std::move(result_);
  }

  /// Goes on from what has been found in the files of the base and of each overlay.
  Verification run_merged(Verification of_parts) {
    result_ = std::move(of_parts);
    result_.objects = 0;
    for (const detail::LevelRecord& record : folder_.manifest().levels) {
      attempt([&] { check_units(folder_.level(record)); });
    }
    attempt([&] { load_as_a_game(); });
    attempt([&] { result_.clashes = find_overlay_clashes(folder_); });
    attempt([&] {
      if (const std::string excess = describe_excess(reader_); !excess.empty()) {
        throw BadInput(folder_.source().named().overlays.back(), excess);
      }
    });
    return std::move(result_);
  }

 private:
  template <class Check>
  void attempt(Check check) {
    try {
      check();
    } catch (const BadInput& fault) {
      result_.faults.emplace(fault.path(), fault.what());
    }
  }

  /// A file is named for the hash of its bytes, and its header gives its size. That is not so
  /// with overlays, whose files have been checked on their own.
  void check_bytes(const FileName& name) {
    if (folder_.source().overlays() != nullptr || !checked_.emplace(name.view()).second) {
      return;
    }
    const FileHead file = reader_.head(name);
    const std::uint64_t size = file.file_size;
    detail::Hasher hasher;
    for (std::uint64_t done = 0; done < size; done += piece_.bytes().size()) {
      const std::span piece =
          piece_.bytes().first(std::min<std::uint64_t>(piece_.bytes().size(), size - done));
      reader_.require(Status(reader_.read(name.view(), done, piece), name.view()));
      hasher.add(piece);
    }
    reader_.expect(reader_.read(name.view(), size, piece_.bytes().first(1)) != Code::ok, name);
    if (name.kind() != FileKind::manifest && hasher.result() != name.content_hash()) {
      reader_.expect(false, name, holds_together(file) ? Code::wrong_bake : Code::damaged);
    }
    ++result_.files;
    result_.bytes += size;
    std::ranges::for_each(file.fragments, [&](const ListedFile& each) { check_end(each); });
    std::ranges::for_each(file.name_files(), [&](const FileName& each) { check_bytes(each); });
  }

  /// Reading a fragment has checked its hash, but not that it has no more bytes.
  void check_end(const ListedFile& fragment) {
    if (checked_.emplace(fragment.name.view()).second) {
      const Code code = reader_.read(fragment.name.view(), fragment.size, piece_.bytes().first(1));
      reader_.expect(code != Code::ok, fragment.name);
      ++result_.files;
      result_.bytes += fragment.size;
    }
  }

  /// Whether a file's blobs have the checksums that its own head gives them.
  bool holds_together(const FileHead& file) {
    try {
      Names names;
      reader_.add_names(file, names);
      if (file.name.kind() == FileKind::chunk) {
        for (const auto& page : file.head.table<detail::BlobRecord>(detail::Tag::pages)) {
          reader_.blob(file.name, page);
        }
      } else if (file.name.kind() == FileKind::resources) {
        for (const auto& each : file.head.table<detail::ResourceRecord>(detail::Tag::resources)) {
          reader_.blob(file.name, each.blob);
        }
      }
      return file.name.kind() != FileKind::level;
    } catch (const BadInput&) {
      return false;
    }
  }

  void check_units(const BakedLevel& level) {
    for (const detail::ChunkRecord& prefab : level.directory.prefabs) {
      attempt([&] { check_chunk(level, prefab); });
    }
    for (const detail::ChunkRecord& chunk : level.directory.chunks) {
      attempt([&] { result_.objects += check_chunk(level, chunk); });
    }
  }

  void check_level(const BakedLevel& level) {
    attempt([&] { check_bytes(level.file.name); });
    check_units(level);
    for (const detail::ResourceRecord& resource : level.directory.resources) {
      if (resource.file == 0 && folder_.is_overlay()) {
        continue;
      }
      attempt([&] {
        check_bytes({FileKind::resources, resource.file});
        read_resource_facts(reader_, {FileKind::resources, resource.file}, resource);
        check_details(level, resource);
      });
    }
  }

  /// Checks what a level says of a resource that a game gets a piece at a time.
  void check_details(const BakedLevel& level, const detail::ResourceRecord& resource) {
    if (resource.home != detail::ResourceHome::gpu && resource.home != detail::ResourceHome::disk) {
      return;
    }
    const detail::Directory& directory = level.directory;
    const detail::ResourceDetails& details = directory.details[resource.link];
    const Resource view{.kind = resource.kind,
                        .bytes = {},
                        .size = resource.blob.memory_size,
                        .facts = details.facts.of(directory.facts)};
    reader_.expect(facts_of(view).ok(), level.file.name);

    const FileName file(FileKind::resources, resource.file);
    const Buffer stored(resource.blob.stored_size);
    reader_.require(
        Status(reader_.read(file.view(), resource.blob.offset, stored.bytes()), file.view()));
    std::size_t start = 0;
    for (const detail::PieceRecord& piece : details.pieces.of(directory.pieces)) {
      const bool is_true =
          piece.stored_end <= stored.bytes().size() &&
          detail::hash(stored.bytes().subspan(start, piece.stored_end - start)) == piece.checksum;
      reader_.expect(is_true, level.file.name);
      start = piece.stored_end;
    }
  }

  void read_in_pieces(const World& world) {
    for (const detail::ResourceRecord& each :
         folder_.level(folder_.manifest().levels.front()).directory.resources) {
      const Result<ResourceReader> reader = world.read_in_pieces(Id{each.id}, each.kind);
      for (std::uint64_t done = 0; reader && done < reader->size(); done += piece_.bytes().size()) {
        reader_.require(reader->read(done, piece_.bytes().first(std::min<std::uint64_t>(
                                               piece_.bytes().size(), reader->size() - done))));
      }
    }
  }

  std::size_t check_chunk(const BakedLevel& level, const detail::ChunkRecord& record) {
    check_bytes(level.file_of(record));
    const BakedChunk chunk = folder_.load(level, record);
    const auto named_count = std::ranges::count_if(
        chunk.objects, [](const Object& object) { return static_cast<bool>(object.id()); });
    reader_.expect(chunk.objects.size() == record.object_count && named_count == record.named_count,
                   level.file_of(record));
    for (const Object& object : chunk.objects) {
      piece_of(object, reader_, level.file_of(record));
    }
    return chunk.objects.size();
  }

  void load_as_a_game() {
    const Buffer buffer = reader_.world_buffer();
    struct Discarder final : Observer {
    } discarder;
    Result<World> world = World::open(reader_, buffer.bytes(), {.observer = &discarder});
    reader_.require(world.status());
    read_in_pieces(*world);
    for (std::size_t index = 0; index < world->level_count(); ++index) {
      reader_.require(world->load_level(world->level_name(index)));
    }
  }

  BakedFolder folder_;
  FileReader& reader_;
  Buffer piece_{std::size_t{1} << 20U};
  std::set<std::string> checked_;
  Verification result_;
};

}  // namespace

Verification verify_folder(const BakedSource& source) {
  Verification result = Verifier(source.without_overlays()).run();
  for (const std::string& path : source.overlays) {
    Verification own = Verifier(path).run();
    result.files += own.files;
    result.bytes += own.bytes;
    result.faults.merge(own.faults);
  }
  return source.overlays.empty() || !result.faults.empty() ? result
                                                           : Verifier(source).run_merged(result);
}

}  // namespace worldbake::cli
