#include <memory>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inspecting/verification.hpp"
#include "cli/printing/messages.hpp"
#include "cli/printing/streams.hpp"

namespace worldbake::cli {
namespace {

Exit run_verify(const std::string& baked) {
  const Verification result = verify_folder(baked);
  for (const auto& [path, fault] : result.faults) {
    print_error(path, fault);
  }
  if (!result.faults.empty()) {
    return Exit::bad_input;
  }
  write_line(fmt::format("Verified {}: {}, {}, {}", result.world,
                         baker::counted(result.files, "file"), baker::readable_size(result.bytes),
                         baker::counted(result.objects, "object")));
  return Exit::done;
}

}  // namespace

Command verify_command() {
  auto baked = std::make_shared<std::string>();
  return {"verify",
          "Load every file of a baked folder and check every byte",
          {"verify baked"},
          {{"BAKED", baked.get(), "A baked folder"}},
          [baked] { return run_verify(*baked); }};
}

}  // namespace worldbake::cli
