#include "cli/report/data_block.hpp"

#include <new>

#include <fmt/core.h>
#include <zlib.h>

#include "baker/support/base64.hpp"

namespace worldbake::cli {

std::string DataBlock::element(std::string_view id) {
  constexpr int level = 4;
  json_.finish();
  uLongf size = compressBound(text_.size());
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(text_.data()), text_.size(), level) != Z_OK) {
    throw std::bad_alloc();
  }
  deflated.resize(size);
  return fmt::format("<script type=\"text/plain\" id=\"{}\">{}</script>\n", id,
                     baker::encode_base64(deflated));
}

}  // namespace worldbake::cli
