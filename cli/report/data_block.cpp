#include "cli/report/data_block.hpp"

#include <new>

#include <fmt/format.h>
#include <zlib.h>

#include "baker/base/text/base64.hpp"

namespace worldbake::cli {

std::string block_element(std::string_view id, std::string_view json) {
  constexpr int level = 4;
  const auto json_size = static_cast<uLong>(json.size());
  uLongf size = compressBound(json_size);
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(json.data()), json_size, level) != Z_OK) {
    throw std::bad_alloc();
  }
  deflated.resize(size);
  return fmt::format("<script type=\"text/plain\" id=\"{}\">{}</script>\n", id,
                     baker::encode_base64(deflated));
}

void BlockSeries::add(std::string_view json) {
  block_.append(block_.empty() ? "[" : ",").append(json);
  if (++size_ % block_items == 0) {
    end_block();
  }
}

const std::string& BlockSeries::elements() {
  end_block();
  return elements_;
}

void BlockSeries::end_block() {
  if (!block_.empty()) {
    elements_ +=
        block_element(fmt::format("{}-{}", name_, (size_ - 1) / block_items), block_ + "]");
    block_.clear();
  }
}

}  // namespace worldbake::cli
