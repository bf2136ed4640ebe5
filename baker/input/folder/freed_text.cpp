#include "baker/input/folder/freed_text.hpp"

#include <memory>
#include <mutex>
#include <string_view>

#include "baker/base/text/text_decoding.hpp"

namespace worldbake::baker {

void free_text(SourceFile& file, const SourceFolder& folder, const std::string& world_path) {
  struct Copy {
    std::once_flag is_read;
    SourceFile file;
  };
  std::string().swap(file.text);
  file.read_again = [&folder, world_path, copy = std::make_shared<Copy>()]() -> std::string_view {
    std::call_once(copy->is_read, [&] {
      Diagnostics unheard;
      decode_text(folder.read(world_path, {&copy->file, 0}, unheard).value_or(""), copy->file,
                  unheard);
    });
    return copy->file.text;
  };
}

}  // namespace worldbake::baker
