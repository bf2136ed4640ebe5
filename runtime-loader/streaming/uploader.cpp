// Hands the resources that are baked with `memory: gpu` to the game's observer.
//
// Graphics interfaces want their calls on one thread, so the observer is only ever called on the
// game's. A job reads and decodes a batch of pieces into the *upload room*, and the next update
// hands that batch over. The room's size is therefore also the most that one update uploads. If the
// observer names memory of its own, one job decodes the whole resource into that instead.
//
// An air lock and a level can both list a resource. Those two copies are *twins*, and share one
// upload, which is released when the last of them lets go.

#include <algorithm>
#include <limits>
#include <new>
#include <utility>

#include "formats/hashing/hash.hpp"
#include "runtime-loader/streaming/part_loader.hpp"
#include "worldbake/detail/search.hpp"
#include "worldbake/observer.hpp"

namespace worldbake::detail {
namespace {

/// One level's copy of a resource.
struct Copy {
  PartLoader* loader = nullptr;
  std::uint32_t resource = no_index;

  ResourceState& state() const { return loader->level().resources()[resource]; }
};

/// The consecutive pieces that one job decodes. In the upload room, their stored bytes come first
/// and their decoded bytes after.
struct Batch {
  std::span<const PieceRecord> pieces;
  PieceRecord before;  ///< The piece before the first, which says where the batch starts.

  Batch(const Directory& directory, std::uint32_t resource, std::uint32_t first, std::uint32_t end)
      : pieces(pieces_of(directory, resource).subspan(first, end - first)),
        before(first != 0 ? pieces_of(directory, resource)[first - 1] : PieceRecord()) {}

  static std::span<const PieceRecord> pieces_of(const Directory& directory,
                                                std::uint32_t resource) {
    return directory.details[directory.resources[resource].link].pieces.of(directory.pieces);
  }

  std::uint32_t stored_size() const { return pieces.back().stored_end - before.stored_end; }
  std::uint32_t memory_size() const { return pieces.back().memory_end - before.memory_end; }
  std::uint64_t room() const { return plan::upload_room(stored_size(), memory_size()); }

  std::span<std::byte> decoded_in(std::byte* block) const {
    return {block + plan::block(stored_size()), memory_size()};
  }
};

class ObserversUploader final : public Uploader {
 public:
  ObserversUploader(Observer& observer, const LoadingContext& context)
      : observer_(observer), context_(context) {}

  bool set_up(const WorldExtras& extras, Stack& stack) {
    usage.capacity = static_cast<std::size_t>(
        std::min<std::uint64_t>(extras.gpu_bytes, std::numeric_limits<std::size_t>::max()));
    return room_.set_up(stack, extras.upload_bytes, plan::most_requests);
  }

  Code prepare(PartLoader& loader, std::uint32_t resource, RequestQueue& queue,
               bool must_fit) override {
    LoadedLevel& level = loader.level();
    ResourceState& state = level.resources()[resource];
    if (!state.has_upload) {
      const Copy twin = twin_of(level, resource);
      const Code code = twin.loader != nullptr ? share(state, twin, queue, must_fit)
                                               : begin(level, resource, must_fit);
      if (code != Code::loading) {
        return code;
      }
    }
    const Code code = state.is_in_games_memory ? Code::loading : plan_batch(level, resource);
    if (code == Code::damaged) {
      drop(level, resource);
    }
    return code;
  }

  Code perform(LoadedLevel& level, std::uint32_t resource, Decoder& decoder,
               const std::atomic<bool>& is_cancelled) override {
    const ResourceState& state = level.resources()[resource];
    if (state.is_in_games_memory) {
      return level.read_resource(resource, context_.files, decoder, is_cancelled).code();
    }
    const ResourceRecord& record = level.directory().resources[resource];
    const BakedFile file(context_.files, {FileKind::resources, record.file});
    const Batch batch(level.directory(), resource, state.next_piece, state.end_piece);
    const Code code = file.read(record.blob.offset + batch.before.stored_end,
                                {state.memory, batch.stored_size()});
    const bool is_damaged = code == Code::ok && !decode(batch, record.blob, state.memory, decoder);
    return file.explain(is_damaged ? Code::damaged : code).code();
  }

  Code finish(LoadedLevel& level, std::uint32_t resource, Code result, bool is_wanted) override {
    ResourceState& state = level.resources()[resource];
    const bool is_outdated = std::exchange(state.is_outdated, false);
    result = is_wanted && !is_outdated ? result : Code::loading;
    if (!state.is_in_games_memory) {
      result = result == Code::ok ? hand_over(level, resource) : result;
      room_.give_back(state.memory);
    }
    if (result == Code::ok) {
      observer_.end_upload(level.view_of(resource));
    } else if (result != Code::loading || is_outdated) {
      drop(level, resource);
    }
    return result;
  }

  void drop(LoadedLevel& level, std::uint32_t resource) override {
    ResourceState& state = level.resources()[resource];
    if (std::exchange(state.has_upload, false) && twin_of(level, resource).loader == nullptr) {
      const Resource view = level.view_of(resource);
      usage.used -= view.size;
      observer_.release(view);
    }
    state.handle = 0;
  }

  void catch_up(PartLoader& loader, RequestQueue& queue, bool must_fit) override {
    LoadedLevel& level = loader.level();
    UploadProgress progress;
    for_each_for_gpu(level, [&](std::uint32_t resource, const ResourceState& state) {
      if (state.users == 0) {
        return;
      }
      loader.request_resource(resource, queue, must_fit);
      const Code outcome = state.part.outcome;
      const bool is_first_failure =
          outcome != Code::loading && progress.status.code() == Code::loading;
      if (outcome != Code::ok && (progress.status.ok() || is_first_failure)) {
        progress.status = level.status_of_bytes(resource);
      }
      if (const ResourceRecord& record = level.directory().resources[resource];
          record.is_streamed == 0) {
        progress.bytes_total += record.blob.memory_size;
        progress.bytes_done += outcome != Code::loading ? record.blob.memory_size : 0;
      }
    });
    loader.uploads = progress;
  }

  void start_again() override {
    for (PartLoader* loader : context_.loaders) {
      if (loader == nullptr) {
        continue;
      }
      loader->uploads.status = Status(Code::loading);
      for_each_for_gpu(loader->level(), [&](std::uint32_t resource, ResourceState& state) {
        state.is_outdated = state.part.is_requested;
        if (state.has_upload && !state.part.is_requested) {
          drop(loader->level(), resource);
          state.part.outcome = Code::loading;
        }
      });
    }
  }

 private:
  template <class Visit>
  static void for_each_for_gpu(LoadedLevel& level, Visit visit) {
    for (std::uint32_t resource = 0; resource < level.resources().size(); ++resource) {
      if (level.directory().resources[resource].home == ResourceHome::gpu) {
        visit(resource, level.resources()[resource]);
      }
    }
  }

  /// Another level's copy of the same resource that has an upload, if there is one.
  Copy twin_of(const LoadedLevel& level, std::uint32_t resource) const {
    for (PartLoader* loader : context_.loaders) {
      if (loader != nullptr && &loader->level() != &level) {
        const Copy copy{loader, level.twin_in(loader->level(), resource)};
        if (copy.resource != no_index && copy.state().has_upload) {
          return copy;
        }
      }
    }
    return {};
  }

  /// A twin's upload is driven from here too, since its own level may not be streaming now.
  static Code share(ResourceState& state, const Copy& twin, RequestQueue& queue, bool must_fit) {
    if (twin.state().part.outcome != Code::ok) {
      if (!twin.loader->is_abandoned()) {
        twin.loader->request_resource(twin.resource, queue, must_fit);
      }
      return Code::busy;
    }
    state.has_upload = true;
    state.handle = twin.state().handle;
    return Code::ok;
  }

  /// The bound on GPU memory holds because an upload waits here until cancelled ones are released.
  Code begin(LoadedLevel& level, std::uint32_t resource, bool must_fit) {
    const Resource view = level.view_of(resource);
    if (view.size > usage.capacity - usage.used) {
      return must_fit ? Code::out_of_memory : Code::busy;
    }
    add_use(usage, view.size);
    const Upload upload = observer_.begin_upload(view);
    ResourceState& state = level.resources()[resource];
    state.has_upload = true;
    state.handle = upload.handle;
    state.memory = upload.memory.data();
    state.is_in_games_memory = !upload.memory.empty();
    state.next_piece = 0;
    if (state.is_in_games_memory && upload.memory.size() < view.size) {
      drop(level, resource);
      return Code::out_of_memory;
    }
    return Code::loading;
  }

  /// Takes room for as many of the next pieces as the whole upload room can hold.
  Code plan_batch(LoadedLevel& level, std::uint32_t resource) {
    ResourceState& state = level.resources()[resource];
    const Directory& directory = level.directory();
    const std::size_t left = Batch::pieces_of(directory, resource).size() - state.next_piece;
    const auto batch_of = [&](std::size_t count) {
      return Batch(directory, resource, state.next_piece,
                   state.next_piece + static_cast<std::uint32_t>(count));
    };
    const std::size_t count = first_where(
        left, [&](std::size_t last) { return batch_of(last + 1).room() > room_.usage.capacity; });
    if (count == 0) {
      return Code::damaged;
    }
    state.end_piece = state.next_piece + static_cast<std::uint32_t>(count);
    state.memory = room_.take(batch_of(count).room());
    return state.memory != nullptr ? Code::loading : Code::busy;
  }

  static bool decode(const Batch& batch, const BlobRecord& blob, std::byte* block,
                     Decoder& decoder) {
    PieceRecord start = batch.before;
    for (const PieceRecord& piece : batch.pieces) {
      const Bytes stored(block + (start.stored_end - batch.before.stored_end),
                         piece.stored_end - start.stored_end);
      const std::span target = batch.decoded_in(block).subspan(
          start.memory_end - batch.before.memory_end, piece.memory_end - start.memory_end);
      const bool is_unchanged =
          blob.stored_size - start.stored_end == blob.memory_size - start.memory_end;
      if (hash(stored) != piece.checksum ||
          !(is_unchanged ? stored.size() == target.size() : decoder.decode_frame(stored, target))) {
        return false;
      }
      if (is_unchanged) {
        std::copy_n(stored.data(), stored.size(), target.data());
      }
      start = piece;
    }
    return true;
  }

  Code hand_over(LoadedLevel& level, std::uint32_t resource) {
    ResourceState& state = level.resources()[resource];
    const Batch batch(level.directory(), resource, state.next_piece, state.end_piece);
    observer_.upload_piece(level.view_of(resource),
                           {batch.before.memory_end, batch.decoded_in(state.memory)});
    state.next_piece = state.end_piece;
    const bool is_last = state.next_piece == Batch::pieces_of(level.directory(), resource).size();
    return is_last ? Code::ok : Code::loading;
  }

  Observer& observer_;
  const LoadingContext& context_;
  Room room_;
};

}  // namespace

Uploader* create_uploader(Observer& observer, const LoadingContext& context,
                          const WorldExtras& extras, Stack& stack) {
  static_assert(sizeof(ObserversUploader) <= plan::uploader_bytes);
  std::byte* memory = stack.allocate(plan::uploader_bytes);
  auto* uploader = memory != nullptr ? new (memory) ObserversUploader(observer, context) : nullptr;
  return uploader != nullptr && uploader->set_up(extras, stack) ? uploader : nullptr;
}

}  // namespace worldbake::detail
