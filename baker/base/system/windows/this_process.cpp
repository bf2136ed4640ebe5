#include "baker/base/system/this_process.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>
#include <string>

#include <fcntl.h>
#include <io.h>

#include "baker/base/system/windows/api.hpp"

namespace worldbake::baker::system {
namespace {

/// A console shows bytes in a code page of its own, which other programs share. So it gets UTF-16.
void write_to_console(HANDLE console, std::string_view bytes) {
  const auto size = static_cast<int>(bytes.size());
  std::wstring text(bytes.size(), L'\0');
  const int length = MultiByteToWideChar(CP_UTF8, 0, bytes.data(), size, text.data(), size);
  DWORD written = 0;
  WriteConsoleW(console, text.data(), static_cast<DWORD>(length), &written, nullptr);
}

}  // namespace

// It is the program's manifest, cli/windows/worldbake.manifest, that asks for UTF-8.
void prepare_process() {
  if (GetACP() != CP_UTF8) {
    throw std::runtime_error("this needs Windows 10, version 1903, or later, for paths in UTF-8");
  }
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
}

bool write_to_stream(std::FILE* stream, std::string_view bytes) {
  HANDLE handle = GetStdHandle(stream == stderr ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0) {
    write_to_console(handle, bytes);
    return true;
  }
  return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) &&
         std::fflush(stream) == 0;
}

bool is_standard_error_a_terminal() {
  HANDLE handle = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0 &&
         SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

unsigned processor_count() {
  return std::max<unsigned>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1U);
}

unsigned random_number() {
  return std::random_device()();
}

// Each library is linked into the program, so the versions that the build noted are the true ones.
std::optional<std::filesystem::path> shared_library_with(const char* /*function*/) {
  return std::nullopt;
}

}  // namespace worldbake::baker::system
