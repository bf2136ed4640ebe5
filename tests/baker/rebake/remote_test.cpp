// The remote cache, against an nginx with WebDAV that each test starts on loopback.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/cache_server.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view locations = R"(
location /cache/private/ { if ($http_authorization != "Bearer s3cret") { return 401; } }
location /cache/basic/ { auth_basic cache; auth_basic_user_file users; }
location /cache/broken/ { return 503; }
location /cache/busy/ { limit_req zone=few; limit_req_status 429; }
location /cache/small/ { client_max_body_size 20k; }
location /cache/picky/ { if ($content_length ~ "^.{5}") { return 400 "over the maximum size\n"; } }
location /cache/unlisted/ { error_page 404 =403 /refusal; }
location /refusal { return 403; }
location ~ ^/cache/moved/(.*) { return 307 /cache/private/$1; }
location /cache/circle/ { return 307 $request_uri; })";

class Remote : public testing::Test {
 protected:
  Remote() {
    nginx.start(locations, "limit_req_zone $server_port zone=few:1m rate=200r/s;");
    url = nginx.url + "/cache";
  }

  /// Runs a command in a new checkout, with only these environment variables.
  static Outcome run_afresh(std::vector<std::string> variables,
                            const std::vector<std::string>& words) {
    Checkout checkout;
    checkout.write_hamlet();
    variables.insert(variables.begin(), {"env", "-i"});
    variables.push_back(worldbake_program());
    variables.insert(variables.end(), words.begin(), words.end());
    return run_program(checkout.path(), variables);
  }

  /// The work of baking a new checkout of the same world.
  std::vector<int> bake_afresh(baker::RemoteOptions remote) {
    Checkout checkout;
    checkout.write_hamlet();
    checkout.source.cache.remote = std::move(remote);
    std::vector<int> work = checkout.work_of_a_bake();
    warnings = checkout.cache_warnings;
    return work;
  }

  FileContents stored() const { return nginx.entries("/cache"); }

  CacheServer nginx;
  const ScratchFolder& server = nginx.folder;
  std::string url;
  std::vector<std::string> warnings;
};

TEST_F(Remote, LeavesASecondCheckoutNothingToDo) {
  EXPECT_THAT(bake_afresh({url + '/'}), ElementsAre(3, 2, 1));
  EXPECT_THAT(stored(), AllOf(testing::SizeIs(7),
                              testing::Each(testing::Key(testing::MatchesRegex("[0-9a-f]{64}")))));
  EXPECT_THAT(bake_afresh({url}), ElementsAre(0, 0, 0));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Remote, IsFilledFromACheckoutWhoseOwnCacheIsWarm) {
  Checkout checkout;
  checkout.write_hamlet();
  checkout.bake();
  checkout.source.cache.remote = {url};
  EXPECT_THAT(checkout.work_of_a_bake(), ElementsAre(0, 0, 0));
  EXPECT_THAT(bake_afresh({url}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, IsFilledByShardsOnOtherMachines) {
  for (const char* share : {"1/2", "2/2"}) {
    Checkout machine;
    machine.write_hamlet();
    EXPECT_EQ(
        run_worldbake(machine.path(), {"bake", "world", "--shard", share, "--remote-cache", url})
            .errors,
        "");
  }
  EXPECT_THAT(bake_afresh({url}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, IsSentNothingWhenReadOnly) {
  EXPECT_THAT(bake_afresh({url, {}, true}), ElementsAre(3, 2, 1));
  EXPECT_THAT(server.read("access.log"), AllOf(HasSubstr("GET"), Not(HasSubstr("PUT"))));
  bake_afresh({url});
  EXPECT_THAT(bake_afresh({url, {}, true}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, GetsATokenFromTheEnvironmentThatIsNeverPrinted) {
  Checkout checkout;
  checkout.write_hamlet();
  const auto bake_with = [&](const std::string& token) {
    const Outcome outcome =
        run_program(checkout.path(),
                    {"env", "WORLDBAKE_CACHE_TOKEN=" + token, worldbake_program(), "bake", "world",
                     "-o", "baked", "--werror", "--explain", "--remote-cache", url + "/private"});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.output + outcome.errors, Not(HasSubstr("s3cret")));
    return outcome.errors;
  };
  EXPECT_THAT(bake_with("old-s3cret"), HasSubstr("warning: cannot read the remote cache, so the "
                                                 "work was done here: it answered HTTP 401"));
  EXPECT_EQ(bake_with("s3cret\n"), "");
  EXPECT_THAT(bake_afresh({url + "/private", {"s3cret"}}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, ThatIsDamagedCostsAWarningAndIsMended) {
  bake_afresh({url});
  for (auto [name, bytes] : stored()) {
    bytes[bytes.size() / 2] ^= 1;
    server.write("data/cache/ac/" + name, bytes);
  }
  EXPECT_THAT(bake_afresh({url}), ElementsAre(3, 2, 1));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("damaged")));
  EXPECT_THAT(bake_afresh({url}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, ThatIsDeadSilentOrFailingCostsAWarning) {
  const Port dead;
  const Port silent;
  silent.listen_in_silence();
  for (const auto& [address, why] :
       {std::pair(dead.url(), "onnect"), std::pair(silent.url(), "Timeout"),
        std::pair(url + "/broken", "503")}) {
    EXPECT_THAT(bake_afresh({address, {}, false, 1}), ElementsAre(3, 2, 1));
    EXPECT_THAT(warnings, testing::Contains(HasSubstr(why)));
  }
}

TEST_F(Remote, ThatLimitsTheRateIsAskedAgain) {
  EXPECT_THAT(bake_afresh({url + "/busy"}), ElementsAre(3, 2, 1));
  EXPECT_THAT(bake_afresh({url + "/busy"}), ElementsAre(0, 0, 0));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Remote, ThatFailsIsTriedFiveTimesForAnEntryAndThenLeftAlone) {
  Checkout checkout;
  checkout.write_hamlet();
  checkout.source.cache.remote = {url + "/broken", {}, true};
  const baker::RemoteCounts counts = *baker::bake(checkout.source, {}).remote;
  const std::string log = server.read("access.log");
  const std::string first = log.substr(0, log.find('\n') + 1);
  int tries = 0;
  for (auto at = log.find(first); at != std::string::npos; at = log.find(first, at + 1)) {
    ++tries;
  }
  EXPECT_EQ(tries, 5);
  EXPECT_GE(counts.retries, 4U);
  EXPECT_EQ(counts.hits + counts.misses, 0U);
}

TEST_F(Remote, LosesOnlyTheEntriesThatAreTooLargeForIt) {
  std::mt19937 random(1);
  ScratchFolder world;
  std::string text = "world: w\nresources:\n";
  for (int index = 0; index < 30; ++index) {
    std::string noise(index < 20 ? 30'000 : 100, '\0');
    std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
    world.write(fmt::format("{}.bin", index), noise);
    text += fmt::format("  r{0:02}: {{kind: raw, file: {0}.bin, resident: true}}\n", index);
  }
  world.write("world.yaml", text);
  for (const auto& [place, reason] :
       {std::pair("/small", "HTTP 413; raise"),
        std::pair("/picky", "HTTP 400 and 'over the maximum size'; raise")}) {
    const std::vector<std::string> bake{
        "bake", ".", "-o", "baked", "--no-cache", "--json", "--remote-cache", url + place};
    EXPECT_THAT(run_worldbake(world.path(), bake).errors,
                AllOf(HasSubstr("cannot write 20 of"), HasSubstr(reason)));
    EXPECT_EQ(nlohmann::json::parse(run_worldbake(world.path(), bake).output)["resources_cooked"],
              20);
  }
}

TEST_F(Remote, ThatForbidsWhatItLacksIsFilledWithNoWarning) {
  EXPECT_THAT(bake_afresh({url + "/unlisted", {}, true}), ElementsAre(3, 2, 1));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("403")));
  bake_afresh({url + "/unlisted"});
  EXPECT_THAT(warnings, IsEmpty());
  EXPECT_THAT(bake_afresh({url + "/unlisted"}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, IsFollowedThroughARedirectButNotRoundACircle) {
  bake_afresh({url + "/moved", {"s3cret"}});
  EXPECT_THAT(bake_afresh({url + "/moved", {"s3cret"}}), ElementsAre(0, 0, 0));
  EXPECT_THAT(nginx.entries("/cache/private"), testing::SizeIs(7));
  EXPECT_THAT(bake_afresh({url + "/circle"}), ElementsAre(3, 2, 1));
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("307")));
}

TEST_F(Remote, ThatRedirectsToAnotherServerKeepsItsCredentials) {
  CacheServer front;
  front.start("return 307 " + url + "$request_uri;");
  const std::string with_password =
      "http://me:s3cret@" + front.url.substr(std::string_view("http://").size());
  for (const baker::RemoteOptions& remote : {baker::RemoteOptions{front.url, {"s3cret"}},
                                             {front.url, {"", "me", "s3cret"}},
                                             {front.url, {"s3cret", "me", "s3cret", "eu-west-1"}},
                                             {with_password}}) {
    bake_afresh(remote);
    EXPECT_THAT(warnings, IsEmpty());
  }
  EXPECT_THAT(stored(), testing::SizeIs(7));
  EXPECT_THAT(front.folder.read("access.log"),
              AllOf(HasSubstr("Bearer"), HasSubstr("Basic"), HasSubstr("AWS4")));
  EXPECT_THAT(server.read("access.log"), Not(testing::ContainsRegex("Bearer|Basic|AWS4")));
}

TEST_F(Remote, TakesAUserAndAPasswordFromTheEnvironment) {
  server.write("users", "me:{PLAIN}s3cret %@/\n");
  const std::vector<std::string> bake{"bake",  "world",          "-o",
                                      "baked", "--remote-cache", url + "/basic"};
  EXPECT_THAT(run_afresh({}, bake).errors, HasSubstr("WORLDBAKE_CACHE_PASSWORD"));
  EXPECT_EQ(run_afresh({"WORLDBAKE_CACHE_USER=me", "WORLDBAKE_CACHE_PASSWORD=s3cret %@/\r\n"}, bake)
                .errors,
            "");
  EXPECT_THAT(nginx.entries("/cache/basic"), testing::SizeIs(7));
  EXPECT_EQ(run_afresh({"WORLDBAKE_CACHE_USER=me", "WORLDBAKE_CACHE_TOKEN=t"}, bake).exit_code, 2);
}

TEST_F(Remote, WithAPrivateAuthorityIsTrustedOnlyWhenThatIsNamed) {
  CacheServer secure;
  secure.start("location /plain/ { return 307 " + url + "$request_uri; }", "", true);
  const std::string authority = (secure.folder.path() / "cert.pem").string();
  std::vector<std::string> bake{"bake", "world", "-o", "baked", "--remote-cache", secure.url};
  EXPECT_THAT(run_afresh({}, bake).errors, HasSubstr("--remote-ca"));
  EXPECT_EQ(run_afresh({"SSL_CERT_FILE=" + authority}, bake).errors, "");
  EXPECT_EQ(run_afresh({"CURL_CA_BUNDLE=" + authority}, bake).errors, "");
  bake.insert(bake.end(), {"--remote-ca", authority});
  EXPECT_EQ(run_afresh({"SSL_CERT_FILE=/nowhere"}, bake).errors, "");
  EXPECT_THAT(secure.entries(""), testing::SizeIs(7));

  bake_afresh({secure.url + "/plain", {}, false, 5, authority});
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("307")));
  EXPECT_EQ(server.read("access.log"), "");
}

TEST_F(Remote, IsReadByCheckAndCountedInJson) {
  const auto totals_of = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"world", "--json", "--remote-cache", url});
    return nlohmann::json::parse(run_afresh({}, words).output);
  };
  EXPECT_EQ(totals_of({"check"})["remote_cache"]["writes"], 0);
  const nlohmann::json baked = totals_of({"bake", "-o", "baked"})["remote_cache"];
  std::size_t bytes = 0;
  for (const auto& [name, entry] : stored()) {
    bytes += entry.size();
  }
  EXPECT_EQ(baked["hits"], 0);
  EXPECT_GE(baked["misses"], 6);
  EXPECT_EQ(baked["writes"], 7);
  EXPECT_EQ(baked["bytes_written"], bytes);
  const nlohmann::json checked = totals_of({"check"});
  EXPECT_EQ(checked["resources_cooked"], 0);
  EXPECT_EQ(checked["remote_cache"]["hits"], 7);
  EXPECT_EQ(checked["remote_cache"]["bytes_read"], bytes);
}

}  // namespace
}  // namespace worldbake::test
