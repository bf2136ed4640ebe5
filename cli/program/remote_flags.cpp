#include "cli/program/remote_flags.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cache/http_client.hpp"

namespace worldbake::cli {
namespace {

/// A variable's value, without any of `padding` at its ends. A file or a secret store often leaves
/// a line end on it.
std::string read_variable(const char* name, const char* padding = " \t\r\n") {
  const char* set = std::getenv(name);
  std::string value = set != nullptr ? set : "";
  value.erase(value.find_last_not_of(padding) + 1);
  value.erase(0, value.find_first_not_of(padding));
  if (std::ranges::any_of(value,
                          [](char each) { return static_cast<unsigned char>(each) < ' '; })) {
    throw BadUsage(std::string(name) + " holds a line end or another control character");
  }
  return value;
}

baker::Credentials read_s3_credentials(const std::string& region) {
  if (region.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw BadUsage("--remote-s3: " + baker::quote(region) + " is not a region, such as us-east-1");
  }
  baker::Credentials credentials{read_variable("AWS_SESSION_TOKEN"),
                                 read_variable("AWS_ACCESS_KEY_ID"),
                                 read_variable("AWS_SECRET_ACCESS_KEY"), region};
  // A fork's pull request has no secrets, and may still read a public bucket.
  return credentials.user.empty() ? baker::Credentials() : credentials;
}

baker::Credentials read_credentials() {
  baker::Credentials credentials{read_variable("WORLDBAKE_CACHE_TOKEN"),
                                 read_variable("WORLDBAKE_CACHE_USER"),
                                 read_variable("WORLDBAKE_CACHE_PASSWORD", "\r\n")};
  if (!credentials.token.empty() && !credentials.user.empty()) {
    throw BadUsage("set WORLDBAKE_CACHE_TOKEN or WORLDBAKE_CACHE_USER, not both");
  }
  if (credentials.user.empty() && !credentials.password.empty()) {
    throw BadUsage("WORLDBAKE_CACHE_PASSWORD needs WORLDBAKE_CACHE_USER");
  }
  return credentials;
}

/// The variables are those that the curl program reads.
std::string find_ca_file(const std::string& given) {
  if (std::error_code ignored; !given.empty() && !std::filesystem::exists(given, ignored)) {
    throw BadUsage("--remote-ca: there is no file " + baker::quote(given));
  }
  const std::string file = given.empty() ? read_variable("CURL_CA_BUNDLE") : given;
  return file.empty() ? read_variable("SSL_CERT_FILE") : file;
}

}  // namespace

std::vector<Option> RemoteFlags::options() {
  return {
      {"--remote-cache", &url_, "An HTTP cache; credentials are read from the environment", "URL"},
      {"--remote-s3", &s3_region_, "Sign requests for an S3 bucket in this region", "REGION"},
      {"--remote-ca", &ca_file_, "Trust the certificate authorities in this PEM file", "FILE"},
      {"--remote-read-only", &is_read_only_, "Send nothing to the remote cache"},
      {"--remote-timeout", &timeout_, "How long to wait for it (default: 5)", "SECONDS"},
  };
}

// A CI variable is empty in a fork, so an empty value means that a flag is not given. A wrong
// address is not repeated in the message, because it may hold a password.
std::optional<baker::RemoteOptions> RemoteFlags::remote_options() const {
  if (!(timeout_ >= 0.001 && timeout_ <= 3600)) {
    throw BadUsage("--remote-timeout must be from 0.001 to 3600 seconds");
  }
  if (url_.value_or("").empty()) {
    return std::nullopt;
  }
  if (!baker::is_cache_url(*url_)) {
    throw BadUsage("--remote-cache needs an http:// or https:// address, with no '?' or '#'");
  }
  const std::string region = s3_region_.value_or("");
  return baker::RemoteOptions{*url_,
                              region.empty() ? read_credentials() : read_s3_credentials(region),
                              is_read_only_, timeout_, find_ca_file(ca_file_.value_or(""))};
}

}  // namespace worldbake::cli
