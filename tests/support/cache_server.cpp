#include "tests/support/cache_server.hpp"

#include <csignal>
#include <fstream>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

void run_or_throw(const ScratchFolder& folder, const std::vector<std::string>& command) {
  if (const Outcome outcome = run_program(folder.path(), command); outcome.exit_code != 0) {
    throw std::runtime_error(outcome.errors);
  }
}

}  // namespace

Port::Port() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof(address);
  auto* any = reinterpret_cast<sockaddr*>(&address);
  if (bind(socket_, any, size) != 0 || getsockname(socket_, any, &size) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  number = ntohs(address.sin_port);
}

Port::~Port() {
  close(socket_);
}

void Port::listen_in_silence() const {
  listen(socket_, 64);
}

CacheServer::~CacheServer() {
  if (process_ > 0) {
    kill(process_, SIGKILL);
  }
}

void CacheServer::start(std::string_view locations, std::string_view around, bool is_secure) {
  const int port = Port().number;
  url = fmt::format("{}://127.0.0.1:{}", is_secure ? "https" : "http", port);
  if (is_secure) {
    run_or_throw(folder,
                 {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                  "-nodes", "-keyout", "key.pem", "-out", "cert.pem", "-subj", "/CN=cache",
                  "-addext", "subjectAltName=IP:127.0.0.1"});
  }
  folder.write(
      "nginx.conf",
      fmt::format(R"(master_process off;
pid nginx.pid;
events {{}}
http {{
  log_format brief '$request_method $uri $status $http_authorization';
  access_log access.log brief;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  {}
  server {{
    listen 127.0.0.1:{}{};
    root data; dav_methods PUT; create_full_put_path on;
    {}
  }}
}})",
                  around, port,
                  is_secure ? " ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem" : "",
                  locations));
  run_or_throw(folder, {"/usr/sbin/nginx", "-p", folder.path().string(), "-c", "nginx.conf", "-e",
                        "error.log"});
  for (int wait = 0; wait < 5000 && !(std::ifstream(folder.path() / "nginx.pid") >> process_);
       ++wait) {
    usleep(1000);
  }
}

}  // namespace worldbake::test
