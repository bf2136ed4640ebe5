#include "baker/base/system/programs.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cwchar>
#include <memory>
#include <sstream>
#include <vector>

#include <fmt/format.h>

#include "baker/base/support/world_path.hpp"
#include "baker/base/system/files.hpp"
#include "baker/base/system/windows/api.hpp"

namespace worldbake::baker::system {
namespace {

bool is_batch_file(const std::filesystem::path& program) {
  const std::string extension = extension_of(program.generic_string());
  return extension == ".bat" || extension == ".cmd";
}

/// cmd.exe would put a variable's value in the place of `%NAME%`, even in quotes. Whatever else it
/// acts on is plain text within them.
bool would_be_expanded(const std::filesystem::path& argument) {
  return argument.native().find_first_of(L"%\"\r\n") != std::wstring::npos;
}

/// The arguments are paths of files, so none holds a quote or ends in a backslash.
std::wstring command_line_of(std::span<const std::filesystem::path> arguments) {
  std::wstring line;
  for (std::filesystem::path argument : arguments) {
    line += (line.empty() ? L"\"" : L" \"") + argument.make_preferred().native() + L'"';
  }
  if (!is_batch_file(arguments[0])) {
    return line;
  }
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  return L'"' + folder + LR"(\cmd.exe" /d /v:off /s /c ")" + line + L'"';
}

std::wstring environment_without_secrets() {
  constexpr std::wstring_view ours = L"WORLDBAKE_";
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> all(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  std::wstring kept;
  for (const wchar_t* each = all.get(); *each != L'\0'; each += std::wcslen(each) + 1) {
    if (_wcsnicmp(each, ours.data(), ours.size()) != 0) {
      kept.append(each).push_back(L'\0');
    }
  }
  return kept + L'\0';
}

/// Holds a program and all that it starts. They are killed if this process ends in any way.
class Job {
 public:
  Job() { set_limits(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); }
  ~Job() { set_limits(0); }  // A program that has ended in time may leave a server running.
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  void add(HANDLE process) const { AssignProcessToJobObject(job_.get(), process); }
  void kill() const { TerminateJobObject(job_.get(), 1); }

 private:
  void set_limits(DWORD flags) const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = flags;
    SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  }

  Handle job_{CreateJobObjectW(nullptr, nullptr)};
};

/// Starts a program that prints to `output`. If it gives no handle, the last error says why.
Handle start(std::wstring command_line, const std::filesystem::path& folder, HANDLE output,
             const Job& job) {
  SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
  const Handle nothing(CreateFileW(L"NUL", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE,
                                   &inherited, OPEN_EXISTING, 0, nullptr));
  SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  // Without this list it would inherit the files that other threads have open.
  std::array handles{nothing.get(), output};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> list(size);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            handles.data(), sizeof(handles), nullptr, nullptr);
  startup.StartupInfo.cb = sizeof(startup);
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = nothing.get();
  startup.StartupInfo.hStdOutput = output;
  startup.StartupInfo.hStdError = output;

  constexpr DWORD flags =
      CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  std::wstring environment = environment_without_secrets();
  PROCESS_INFORMATION started{};
  if (CreateProcessW(nullptr, command_line.data(), nullptr, nullptr, TRUE, flags,
                     environment.data(), folder.c_str(), &startup.StartupInfo, &started) != 0) {
    job.add(started.hProcess);
    ResumeThread(Handle(started.hThread).get());
  }
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  return Handle(started.hProcess);
}

/// Keeps the end of what a program has printed, without waiting. Gives whether there was any.
bool read_output(HANDLE pipe, ProgramOutcome& outcome) {
  std::array<char, 4096> piece{};
  DWORD size = 0;
  if (PeekNamedPipe(pipe, nullptr, 0, nullptr, &size, nullptr) == 0 || size == 0 ||
      ReadFile(pipe, piece.data(), DWORD{sizeof(piece)}, &size, nullptr) == 0) {
    return false;
  }
  outcome.add_output({piece.data(), size});
  return true;
}

ProgramOutcome wait_for(HANDLE process, const Job& job, HANDLE output, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  ProgramOutcome outcome;
  while (WaitForSingleObject(process, read_output(output, outcome) ? 0 : 5) == WAIT_TIMEOUT) {
    if (std::chrono::steady_clock::now() >= deadline) {
      job.kill();
      TerminateProcess(process, 1);
      outcome.failure = fmt::format("timed out after {} s", limit.count());
    }
  }
  // What the program has left running may keep the pipe open, so this does not wait for its end.
  for (int pieces = 0; pieces < 256 && read_output(output, outcome); ++pieces) {
  }
  DWORD status = 0;
  GetExitCodeProcess(process, &status);
  if (outcome.failure.empty() && status != 0) {
    constexpr DWORD first_crash = 0xC000'0000;
    outcome.failure = status < first_crash ? fmt::format("exited with {}", status)
                                           : fmt::format("crashed with {:#x}", status);
  }
  return outcome;
}

}  // namespace

// Unlike cmd.exe, this does not look in the working folder, where anyone may have committed a file.
std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  const bool is_path = std::filesystem::path(name).has_parent_path();
  std::istringstream folders(is_path || search_path == nullptr ? "." : search_path);
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    for (const std::string_view extension : {".exe", ".bat", ".cmd"}) {
      const std::string file = extension_of(name) == extension ? name : name + extension.data();
      std::error_code ignored;
      const auto path = std::filesystem::absolute(std::filesystem::path(folder) / file, ignored);
      if (!folder.empty() && std::filesystem::is_regular_file(path, ignored)) {
        return path;
      }
    }
  }
  return std::nullopt;
}

ProgramOutcome run_program(std::span<const std::filesystem::path> arguments,
                           const std::filesystem::path& folder, std::chrono::seconds limit) {
  if (is_batch_file(arguments[0]) && std::ranges::any_of(arguments, would_be_expanded)) {
    return {"is a batch file, which cannot be given a path that has a '%'", ""};
  }
  constexpr DWORD pipe_bytes = 1U << 16U;
  std::array<HANDLE, 2> ends{};
  if (CreatePipe(ends.data(), &ends[1], nullptr, pipe_bytes) == 0) {
    fail("run", arguments[0]);
  }
  const Handle output(ends[0]);
  const Job job;
  const Handle process = start(command_line_of(arguments), folder, Handle(ends[1]).get(), job);
  return process ? wait_for(process.get(), job, output.get(), limit)
                 : ProgramOutcome{"could not be started: " + last_error().message(), ""};
}

TemporaryFolder::TemporaryFolder()
    : path_(random_name_beside(std::filesystem::temp_directory_path() / "worldbake")) {
  if (CreateDirectoryW(path_.c_str(), nullptr) == 0) {
    fail("create the folder", path_);
  }
}

}  // namespace worldbake::baker::system
