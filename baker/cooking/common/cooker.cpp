#include "baker/cooking/common/cooker.hpp"

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

void cook_raw(const CookJob& job) {
  if (const std::optional<std::string> file = job.read_file()) {
    job.cook_each([&](const CookOptions& /*options*/, CookWarnings& /*warnings*/) {
      check_is_fetched(*file);
      return std::string_view(*file);
    });
  }
}

}  // namespace

const Cooker raw_cooker{
    .noun = "a raw resource", .options = {}, .cook = cook_raw, .can_be_read_in_pieces = true};

void CookJob::report(const CookRequest& request, const Uncookable& failure) const {
  diagnostics.error(request.place, fmt::format("cannot cook the {} {}: {}", detail::name_of(kind),
                                               quote(request.name), failure.what()));
}

}  // namespace worldbake::baker
