#include "cli/baked/file_reader.hpp"

#include <algorithm>
#include <fstream>
#include <new>

#include <fmt/format.h>

#include "baker/base/system/system.hpp"
#include "cli/program/command.hpp"
#include "formats/file/memory_plan.hpp"
#include "formats/page/page_arrays.hpp"
#include "runtime-loader/decoding/whole_head.hpp"
#include "worldbake/world.hpp"

namespace worldbake::cli {

using detail::BakedFile;
using detail::BlobRecord;
using detail::FileName;

namespace {

/// Notes the fragments that are read through it, each of which is read whole.
class FragmentRecorder final : public Files {
 public:
  explicit FragmentRecorder(Files& files) : files_(files) {}

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    const std::optional<FileName> parsed = FileName::parse(name);
    if (parsed && parsed->kind() == detail::FileKind::fragment) {
      fragments.push_back({*parsed, target.size()});
    }
    return files_.read(name, offset, target);
  }

  std::vector<ListedFile> fragments;

 private:
  Files& files_;
};

}  // namespace

std::vector<FileName> FileHead::name_files() const {
  std::vector<FileName> files;
  if (name.kind() == detail::FileKind::level) {
    for (const std::uint64_t hash : head.table<std::uint64_t>(detail::Tag::name_files)) {
      files.emplace_back(detail::FileKind::names, hash);
    }
  }
  return files;
}

Code FileReader::read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) {
  if (files_ != nullptr) {
    return files_->read(name, offset, target);
  }
  // FolderFiles cannot be used here, because the file's name may be longer than it expects.
  std::ifstream file(path_of(name), std::ios::binary);
  if (!file) {
    return std::filesystem::exists(path_of(name)) ? Code::read_failed : Code::file_missing;
  }
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(reinterpret_cast<char*>(target.data()), static_cast<std::streamsize>(target.size()));
  return file ? Code::ok : Code::file_too_short;
}

std::string FileReader::path_of(std::string_view name) const {
  if (source_ != nullptr) {
    return source_->path_of(name);
  }
  const bool has_hash = FileName::parse(name).value_or(FileName()).content_hash() != 0;
  return (has_hash ? only_file_.parent_path() / name : only_file_).string();
}

void FileReader::require(const Status& status) const {
  if (!status) {
    require_of_file(status.code(), path_of(status.subject()));
  }
}

std::size_t FileReader::buffer_size() {
  const Result<std::size_t> size = required_bytes(*this);
  require(size.status());
  return *size;
}

Buffer FileReader::world_buffer() {
  const std::size_t size = buffer_size();
  try {
    return Buffer(size);
  } catch (const std::bad_alloc&) {
    throw baker::system::Failure(fmt::format("find {} bytes of memory for", size),
                                 path_of(FileName().view()),
                                 std::make_error_code(std::errc::not_enough_memory));
  }
}

FileHead FileReader::head(FileName name) {
  FileHead stored = stored_head(name);
  if (stored.head.section(detail::Tag::whole).empty()) {
    return stored;
  }
  FragmentRecorder recorder(*this);
  const BakedFile file(recorder, name);
  const Result<detail::FileHeader> header = detail::read_whole_header(file);
  require(header.status());
  Buffer memory(header->head_size);
  const Result<detail::Head> head =
      detail::read_whole_head(file, memory.bytes(), header->head_checksum, decoder_for(0, 0));
  require(head.status());
  return {name, std::move(memory), *head, stored.file_size, std::move(recorder.fragments)};
}

FileHead FileReader::stored_head(FileName name) {
  const BakedFile file(*this, name);
  const Result<detail::FileHeader> header = file.read_checked_header();
  require(header.status());
  Buffer memory(header->head_size);
  const Result<detail::Head> head = file.read_head(memory.bytes(), header->head_checksum);
  require(head.status());
  return {name, std::move(memory), *head, header->file_size};
}

Buffer FileReader::blob(FileName name, const BlobRecord& record) {
  Buffer memory(record.memory_size);
  require(decoder_for(record.scratch_size, 0).decode({*this, name}, record, memory.bytes().data()));
  return memory;
}

Buffer FileReader::page(FileName name, const BlobRecord& record, const detail::SchemaView* schema) {
  if (schema == nullptr) {
    Buffer memory = blob(name, record);
    const bool is_own_part = record.encoding == detail::Encoding::shared;
    expect(detail::has_valid_tables(
               memory.bytes().first(is_own_part ? memory.page().size : record.memory_size)),
           name);
    return memory;
  }
  Buffer memory(record.memory_size);
  detail::Decoder& decoder =
      decoder_for(detail::room_before_assembly(record) + detail::assembly_bytes(schema->shared),
                  schema->types.size());
  require(decoder.decode_page({*this, name}, record, *schema, memory.bytes().data()));
  return memory;
}

void FileReader::add_names(const FileHead& file, Names& names) {
  const auto records = file.head.table<BlobRecord>(detail::Tag::names);
  if (!records.empty()) {
    names.add_list(blob(file.name, records.front()));
  }
  for (const FileName& name : file.name_files()) {
    add_names(stored_head(name), names);
  }
  if (const OverlayStack* stack = source_ != nullptr ? source_->overlays() : nullptr) {
    for (const FileName& name : stack->sources_of(file.name)) {
      add_names(head(name), names);
    }
  }
}

detail::Decoder& FileReader::decoder_for(std::uint64_t scratch_size, std::size_t type_count) {
  if (decoder_memory_.bytes().empty() || scratch_size > decoder_.scratch().size() ||
      type_count > type_count_) {
    type_count_ = std::max(type_count_, type_count);
    detail::WorldRecord needs;
    needs.scratch_size = static_cast<std::uint32_t>(
        std::clamp<std::uint64_t>(scratch_size, decoder_.scratch().size(), detail::no_index));
    decoder_memory_ = Buffer(detail::plan::decoder_bytes(needs, type_count_));
    detail::Stack stack(decoder_memory_.bytes());
    if (!decoder_.set_up(stack, needs.scratch_size, type_count_)) {
      throw std::bad_alloc();
    }
  }
  return decoder_;
}

}  // namespace worldbake::cli
