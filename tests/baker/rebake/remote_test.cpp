// The remote cache, against an nginx with WebDAV that each test starts on loopback.
#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A port on loopback that is ours. Unless it is told to listen, it refuses connections.
class Port {
 public:
  Port() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof(address);
    auto* any = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_, any, size) != 0 || getsockname(socket_, any, &size) != 0) {
      throw std::system_error(errno, std::generic_category());
    }
    number = ntohs(address.sin_port);
  }
  ~Port() { close(socket_); }

  /// Connections then succeed, and are never answered.
  void listen_in_silence() const { listen(socket_, 64); }

  std::string url() const { return fmt::format("http://127.0.0.1:{}", number); }

  int number = 0;

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
};

class Remote : public testing::Test {
 protected:
  void SetUp() override {
    const int port = Port().number;
    url = fmt::format("http://127.0.0.1:{}/cache", port);
    server.write("nginx.conf", fmt::format(R"(master_process off;
pid nginx.pid;
events {{}}
http {{
  access_log access.log;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{
    listen 127.0.0.1:{};
    root data; dav_methods PUT; create_full_put_path on;
    location /cache/private/ {{ if ($http_authorization != "Bearer s3cret") {{ return 401; }} }}
    location /cache/broken/ {{ return 503; }}
  }}
}})",
                                           port));
    const Outcome started = run_program(
        server.path(),
        {"/usr/sbin/nginx", "-p", server.path().string(), "-c", "nginx.conf", "-e", "error.log"});
    ASSERT_EQ(started.exit_code, 0) << started.errors;
    for (int wait = 0; wait < 5000 && server_id().empty(); ++wait) {
      usleep(1000);
    }
  }

  void TearDown() override {
    if (const std::string id = server_id(); !id.empty()) {
      kill(std::stoi(id), SIGKILL);
    }
  }

  std::string server_id() const {
    return fs::exists(server.path() / "nginx.pid") ? server.read("nginx.pid") : "";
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

  std::map<std::string, std::string> stored() const {
    return contents_of(server.path() / "data/cache/ac");
  }

  ScratchFolder server;
  std::string url;
  std::vector<std::string> warnings;
};

TEST_F(Remote, LeavesASecondCheckoutNothingToDo) {
  EXPECT_THAT(bake_afresh({url + '/', ""}), ElementsAre(3, 2, 1));
  EXPECT_THAT(stored(), AllOf(testing::SizeIs(7),
                              testing::Each(testing::Key(testing::MatchesRegex("[0-9a-f]{64}")))));
  EXPECT_THAT(bake_afresh({url, ""}), ElementsAre(0, 0, 0));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(Remote, IsFilledFromACheckoutWhoseOwnCacheIsWarm) {
  Checkout checkout;
  checkout.write_hamlet();
  checkout.bake();
  checkout.source.cache.remote = {url, ""};
  EXPECT_THAT(checkout.work_of_a_bake(), ElementsAre(0, 0, 0));
  EXPECT_THAT(bake_afresh({url, ""}), ElementsAre(0, 0, 0));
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
  EXPECT_THAT(bake_afresh({url, ""}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, IsSentNothingWhenReadOnly) {
  EXPECT_THAT(bake_afresh({url, "", true}), ElementsAre(3, 2, 1));
  EXPECT_THAT(server.read("access.log"), AllOf(HasSubstr("GET"), Not(HasSubstr("PUT"))));
  bake_afresh({url, ""});
  EXPECT_THAT(bake_afresh({url, "", true}), ElementsAre(0, 0, 0));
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
  EXPECT_THAT(bake_afresh({url + "/private", "s3cret"}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, ThatIsDamagedCostsAWarningAndIsMended) {
  bake_afresh({url, ""});
  for (auto [name, bytes] : stored()) {
    bytes[bytes.size() / 2] ^= 1;
    server.write("data/cache/ac/" + name, bytes);
  }
  EXPECT_THAT(bake_afresh({url, ""}), ElementsAre(3, 2, 1));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("damaged")));
  EXPECT_THAT(bake_afresh({url, ""}), ElementsAre(0, 0, 0));
}

TEST_F(Remote, ThatIsDeadSilentOrFailingCostsAWarning) {
  const Port dead;
  const Port silent;
  silent.listen_in_silence();
  for (const auto& [address, why] :
       {std::pair(dead.url(), "onnect"), std::pair(silent.url(), "Timeout"),
        std::pair(url + "/broken", "503")}) {
    EXPECT_THAT(bake_afresh({address, "", false, 1}), ElementsAre(3, 2, 1));
    EXPECT_THAT(warnings, testing::Contains(HasSubstr(why)));
  }
}

}  // namespace
}  // namespace worldbake::test
