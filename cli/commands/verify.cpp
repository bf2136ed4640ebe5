#include <memory>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inspecting/verification.hpp"
#include "cli/printing/messages.hpp"
#include "cli/printing/streams.hpp"

namespace worldbake::cli {
namespace {

Exit run_verify(const BakedSource& baked) {
  const Verification result = verify_folder(baked);
  for (const std::string& clash : result.clashes) {
    write_line(clash);
  }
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
  auto baked = std::make_shared<BakedSource>();
  return {"verify",
          "Load every file of a baked folder or a pack and check every byte",
          {"verify baked", "verify game.wbp --patch patch.wbp"},
          with_baked_source(*baked, {}),
          [baked] { return run_verify(*baked); }};
}

}  // namespace worldbake::cli
