#include "baker/cooking/common/cooker.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {

void CookJob::report(const CookRequest& request, const Uncookable& failure) const {
  const std::string_view noun = kind == ResourceKind::raw ? "resource" : detail::name_of(kind);
  diagnostics.error(request.place, fmt::format("cannot cook the {} {}: {}", noun,
                                               quote(request.name), failure.what()));
}

std::string NeedsQuery::read_file() const {
  Diagnostics unheard;
  return folder.read(file, place, unheard).value_or("");
}

std::vector<Needs> NeedsQuery::answer_each(
    const std::function<Needs(const CookOptions&)>& list_one) const {
  std::vector<Needs> needs;
  for (const CookOptions& options : requests) {
    try {
      needs.push_back(list_one(options));
    } catch (const Uncookable&) {
      needs.emplace_back();
    }
  }
  return needs;
}

}  // namespace worldbake::baker
