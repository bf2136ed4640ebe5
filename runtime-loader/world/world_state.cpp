#include "runtime-loader/world/world_state.hpp"

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/world/stack_loader.hpp"

namespace worldbake::detail {

Status WorldState::read_manifest() {
  const BakedFile file(files, FileName());
  const Result<FileHeader> header = file.read_checked_header();
  if (!header) {
    return header.status();
  }
  std::byte* memory = stack.allocate(header->head_size);
  if (memory == nullptr) {
    return file.status(Code::out_of_memory);
  }
  const Result<Head> read = file.read_head({memory, header->head_size}, header->head_checksum);
  if (!read) {
    return read.status();
  }
  head = *read;
  const std::optional<Manifest> opened = Manifest::open(head);
  if (!opened) {
    return file.status(Code::damaged);
  }
  manifest = *opened;
  const std::size_t type_count = manifest.schema.types.size();
  if (!decoder.set_up(stack, plan::scratch_bytes(manifest.world, type_count), type_count)) {
    return file.status(Code::out_of_memory);
  }
  return file.status(manifest.has_true_layout_hashes(decoder.scratch()) ? Code::ok : Code::damaged);
}

Status WorldState::load(const LevelRecord& record) {
  unload(record.role);
  LevelPlace& target = place(record.role);
  const auto end = record.role == LevelRole::airlock ? Stack::End::high : Stack::End::low;
  const std::uint64_t size = plan::bookkeeping_bytes(record) + record.fixed_bytes;
  target.start = stack.mark(end);
  std::byte* block = stack.allocate(size, end);
  if (block == nullptr) {
    return Status(Code::out_of_memory, manifest.name_of(record));
  }
  Stack memory({block, static_cast<std::size_t>(size)});
  LoadedLevel& level = target.level.emplace(manifest, record);
  const Status status = StackLoader(files, decoder, memory, level).load_level();
  if (!status) {
    unload(record.role);
  } else if (record.role == LevelRole::ordinary) {
    chunks.emplace(files, decoder, stack, level);
  }
  return status;
}

void WorldState::unload(LevelRole role) {
  LevelPlace& target = place(role);
  if (role == LevelRole::ordinary) {
    chunks.reset();
  }
  if (target.level) {
    target.level.reset();
    stack.reset(target.start);
  }
}

}  // namespace worldbake::detail
