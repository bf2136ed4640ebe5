#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>
#include <new>
#include <span>

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/base64.hpp"
#include "baker/editors/tiled/levels.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

using Cells = std::vector<std::uint32_t>;

constexpr std::string_view white_space = " \t\n";
constexpr std::size_t cell_bytes = sizeof(std::uint32_t);

[[noreturn]] void throw_damaged(Location place, std::string_view cause) {
  throw Damage{place, fmt::format("this tile data is damaged: {}", cause)};
}

void check_count(Node data, std::size_t found, std::size_t count) {
  if (found != count) {
    throw_damaged(data.location(),
                  fmt::format("it has {}{} where its width and height call for {}",
                              found > count ? "at least " : "", counted(found, "cell"), count));
  }
}

Cells decode_list(Node data) {
  Cells cells;
  for (const Node item : data.items()) {
    cells.push_back(to_count(item, "a tile"));
  }
  return cells;
}

Cells decode_csv(Node data) {
  const std::string_view text = data.text();
  Cells cells;
  for (std::size_t next = text.find_first_not_of(white_space); next < text.size();) {
    const std::size_t comma = std::min(text.find(',', next), text.size());
    const auto [end, error] =
        std::from_chars(&text[next], text.data() + comma, cells.emplace_back());
    const auto after = static_cast<std::size_t>(end - text.data());
    if (error != std::errc() || text.find_first_not_of(white_space, after) < comma) {
      const auto [file, start] = data.location();
      throw_damaged({file, start + static_cast<std::uint32_t>(next)},
                    quote(text.substr(next, comma - next)) + " is not a tile's number");
    }
    next = text.find_first_not_of(white_space, comma + 1);
  }
  return cells;
}

// This function and the next return how much of `room` they filled. They fill all of it if the data
// has more.

std::optional<std::size_t> inflate_into(std::span<char> room, std::string& packed) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(room.data());
  stream.avail_out = static_cast<uInt>(room.size());
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
    throw std::bad_alloc();
  }
  const bool is_valid = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
  inflateEnd(&stream);
  return is_valid ? std::optional(room.size() - stream.avail_out) : std::nullopt;
}

std::optional<std::size_t> unzstd_into(std::span<char> room, const std::string& packed) {
  const std::size_t size = ZSTD_decompress(room.data(), room.size(), packed.data(), packed.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
    return room.size();
  }
  return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
}

Cells to_cells(Node data, std::string_view bytes, std::size_t count) {
  if (bytes.size() % cell_bytes != 0) {
    throw_damaged(data.location(), "it ends in the middle of a cell");
  }
  check_count(data, bytes.size() / cell_bytes, count);
  Cells cells(count);
  std::ranges::copy(bytes, reinterpret_cast<char*>(cells.data()));
  return cells;
}

Cells decode_binary(const Record& layer, Node data, std::size_t count) {
  std::optional<std::string> packed = decode_base64(data.text());
  if (!packed) {
    throw_damaged(data.location(), "it is not valid base64");
  }
  const std::string_view compression = layer.text("compression");
  if (compression.empty()) {
    return to_cells(data, *packed, count);
  }
  if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
    throw_mismatch(layer.required("compression"), "compression", "zlib, gzip or zstd");
  }
  // The buffer is left uninitialised, so a claimed size that the data does not bear out costs no
  // memory.
  const std::size_t capacity = (count + 1) * cell_bytes;
  const auto memory = std::make_unique_for_overwrite<char[]>(capacity);
  const std::span room(memory.get(), capacity);
  const auto size =
      compression == "zstd" ? unzstd_into(room, *packed) : inflate_into(room, *packed);
  if (!size) {
    throw_damaged(data.location(), fmt::format("it is not valid {}", compression));
  }
  return to_cells(data, {room.data(), *size}, count);
}

}  // namespace

bool is_blank(Node data) {
  return data.size() == 0 && data.text().find_first_not_of(white_space) == std::string_view::npos;
}

Cells decode_cells(const Record& layer, Node data, std::size_t count) {
  if (data.is_mapping()) {
    throw_mismatch(data, "data", "a list of tiles");
  }
  const std::string_view encoding = layer.text("encoding", "csv");
  if (encoding != "csv" && encoding != "base64") {
    throw_mismatch(layer.required("encoding"), "encoding", "csv or base64");
  }
  if (data.is_scalar() && encoding == "base64") {
    return decode_binary(layer, data, count);
  }
  Cells cells = data.is_scalar() ? decode_csv(data) : decode_list(data);
  check_count(data, cells.size(), count);
  return cells;
}

}  // namespace worldbake::baker::editors::tiled
