#include "baker/cache/remote_trouble.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

constexpr long bad_request = 400;
constexpr long unauthorised = 401;
constexpr long too_large = 413;

/// Time-outs, too early, too many requests, and a server or a gateway in trouble.
constexpr std::array<long, 7> passing_statuses{408, 425, 429, 500, 502, 503, 504};

/// Whether a write was refused for what it holds. bazel-remote answers 400 for an entry that is too
/// large.
bool concerns_only_the_entry(const HttpAnswer& answer) {
  return answer.status == too_large || answer.status == bad_request;
}

/// What the server says, if it is a line of plain text, as bazel-remote's is, or S3's error code.
/// The rest of an S3 error can repeat the request's credentials.
std::string reason_in(std::string_view body, const Credentials& credentials) {
  constexpr std::string_view code_tag = "<Code>";
  if (const std::size_t code = body.find(code_tag); code != std::string_view::npos) {
    body.remove_prefix(code + code_tag.size());
  }
  const std::string_view reason = body.substr(0, body.find_first_of("<\r\n"));
  const auto is_told = [&](const std::string& secret) {
    return !secret.empty() && reason.find(secret) != std::string_view::npos;
  };
  const bool has_secret = is_told(credentials.token) || is_told(credentials.password) ||
                          reason.find("Basic ") != std::string_view::npos;
  return reason.empty() || has_secret ? "" : " and " + quote(reason);
}

std::string hint_at_credentials(const Credentials& credentials) {
  if (!credentials.s3_region.empty()) {
    return "; check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and the region";
  }
  return "; check WORLDBAKE_CACHE_TOKEN or, for Basic authentication, WORLDBAKE_CACHE_USER and "
         "WORLDBAKE_CACHE_PASSWORD";
}

}  // namespace

bool is_worth_a_retry(const HttpAnswer& answer) {
  return answer.silence == HttpAnswer::Silence::broken_off ||
         std::ranges::find(passing_statuses, answer.status) != passing_statuses.end();
}

void RemoteHealth::note_failure(const HttpAnswer& answer, bool has_answered) {
  if (!first_failure_) {
    first_failure_ = answer;
  }
  if (is_for_writes_ && concerns_only_the_entry(answer)) {
    return;
  }
  const bool is_dead = !has_answered && answer.status == 0;
  strikes_ += is_dead || answer.status == unauthorised           ? most_strikes
              : answer.silence == HttpAnswer::Silence::timed_out ? most_strikes / 2
                                                                 : 1;
}

std::string explain_failure(const HttpAnswer& answer, const RemoteOptions& options, bool is_write,
                            bool has_worked) {
  if (answer.status == 0) {
    return answer.failure;
  }
  std::string hint;
  if (answer.status == unauthorised || answer.status == http_forbidden) {
    hint =
        hint_at_credentials(options.credentials) + (is_write ? ", or use --remote-read-only" : "");
  } else if (is_write && answer.status == bad_request && !has_worked) {
    hint = "; bazel-remote needs --disable_http_ac_validation";
  } else if (is_write && concerns_only_the_entry(answer)) {
    hint = "; raise the server's limit on the size of an entry";
  }
  return fmt::format("it answered HTTP {}{}{}", answer.status,
                     reason_in(answer.body, options.credentials), hint);
}

}  // namespace worldbake::baker
