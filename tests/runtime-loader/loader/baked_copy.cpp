#include "tests/runtime-loader/loader/baked_copy.hpp"

#include <fmt/format.h>

#include "formats/file/blob_record.hpp"
#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::test {
namespace {

std::string describe_value(const Value& value) {
  std::string text = fmt::format("{}({} {} {})", value.type_name(), value.as_double().value_or(0),
                                 value.as_string().value_or(""), value.as_bool().value_or(false));
  for (std::size_t index = 0; index < value.size(); ++index) {
    text += fmt::format(" {}={}", value.name_at(index), describe_value(value.at(index)));
  }
  return text;
}

template <class Record>
std::string bytes_of(const Record& record) {
  return {reinterpret_cast<const char*>(&record), sizeof(Record)};
}

}  // namespace

std::string describe(const Object& object) {
  std::string text =
      fmt::format("{:x} in {:x} at {} {}: {}", object.id().value, object.parent().value,
                  object.position().x, object.is_dormant(), describe_value(object.fields()));
  for (std::size_t index = 0; index < object.component_count(); ++index) {
    text += ' ' + describe_value(object.component_at(index));
  }
  for (const Id tag : object.tags()) {
    text += fmt::format(" #{:x}", tag.value);
  }
  return text;
}

BakedCopy::BakedCopy(const TestWorld& sources) {
  sources.bake();
  files = contents_of(sources.baked());
  FolderFiles folder(sources.baked().string());
  buffer_size_ = *required_bytes(folder);
}

std::string BakedCopy::largest(std::string_view extension) const {
  std::string found;
  for (const auto& [name, bytes] : files) {
    if (name.ends_with(extension) && (found.empty() || bytes.size() > files.at(found).size())) {
      found = name;
    }
  }
  return found;
}

Status BakedCopy::try_load() const {
  std::vector<MemoryFile> list;
  list.reserve(files.size());
  for (const auto& [name, bytes] : files) {
    list.push_back({name, detail::bytes_of(bytes)});
  }
  MemoryFiles memory(list);
  std::allocator<std::byte> heap;  // Clearing a buffer would take longer than the load.
  const auto release = [&](std::byte* bytes) { heap.deallocate(bytes, buffer_size_); };
  const std::unique_ptr<std::byte, decltype(release)> buffer(heap.allocate(buffer_size_), release);
  Result<World> world = World::open(memory, {buffer.get(), buffer_size_});
  const Status status = world ? world->load_level("main") : world.status();
  if (status) {
    for (const Object object : world->objects()) {
      describe(object);
    }
  }
  return status;
}

void BakedCopy::replace_page(std::string_view page) {
  std::string& chunk = files.at(largest(".wbc"));
  const std::string level_name = largest(".wbl");
  std::string& level = files.at(level_name);
  const auto head_size = detail::load<detail::FileHeader>(detail::bytes_of(level).data()).head_size;
  const auto head = detail::Head::open(detail::bytes_of(level).first(head_size));
  auto& blob =
      const_cast<detail::BlobRecord&>(head->table<detail::BlobRecord>(detail::Tag::pages).front());
  blob.offset = chunk.size();
  blob.checksum = detail::hash(page);
  blob.stored_size = static_cast<std::uint32_t>(page.size());
  blob.encoding = detail::Encoding::stored;
  chunk += page;
  reseal(level_name);
}

void BakedCopy::reseal(const std::string& name) {
  std::string& file = files.at(name);
  auto header = detail::load<detail::FileHeader>(detail::bytes_of(file).data());
  const std::string old_checksum = bytes_of(header.head_checksum);
  header.head_checksum = detail::hash(
      std::string_view(file).substr(0, header.head_size).substr(detail::checksummed_from));
  file.replace(0, sizeof(header), bytes_of(header));
  if (header.kind == detail::FileKind::level) {
    std::string& manifest = files.at("manifest.wbm");
    manifest.replace(manifest.find(old_checksum), old_checksum.size(),
                     bytes_of(header.head_checksum));
    reseal("manifest.wbm");
  }
}

}  // namespace worldbake::test
