#pragma once

// Judges what a cache server answers when a request does not simply succeed.

#include <optional>
#include <string>

#include "baker/cache/http_client.hpp"

namespace worldbake::baker {

inline constexpr long http_forbidden = 403;

/// Whether the same request may well succeed in a moment.
bool is_worth_a_retry(const HttpAnswer& answer);

/// Says what a failure was, and what may mend it. `has_worked` says whether any entry has gone the
/// same way.
std::string explain_failure(const HttpAnswer& answer, const RemoteOptions& options, bool is_write,
                            bool has_worked);

/// How the requests of one direction, reads or writes, have fared.
class RemoteHealth {
 public:
  explicit RemoteHealth(bool is_for_writes) : is_for_writes_(is_for_writes) {}

  void note_success() { strikes_ = 0; }

  /// Notes that an entry has been given up. `has_answered` says whether the server ever has.
  void note_failure(const HttpAnswer& answer, bool has_answered);

  /// Whether so much has failed in a row that no more should be tried.
  bool has_stopped() const { return strikes_ >= most_strikes; }

  const std::optional<HttpAnswer>& first_failure() const { return first_failure_; }

 private:
  static constexpr unsigned most_strikes = 8;

  bool is_for_writes_;
  unsigned strikes_ = 0;
  std::optional<HttpAnswer> first_failure_;
};

}  // namespace worldbake::baker
