// A cooker for Windows. It copies its input, and lists the file that COOKER_READS names.
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int wmain(int count, wchar_t** arguments) {
  if (count != 5 || getenv("WORLDBAKE_CACHE_TOKEN") != NULL) {
    puts("wrong arguments, or a secret");
    return 7;
  }
  if (getenv("COOKER_HANGS") != NULL) {
    Sleep(60000);
  }
  FILE* depfile = _wfopen(arguments[4], L"w");
  fputs(getenv("COOKER_READS") != NULL ? getenv("COOKER_READS") : "", depfile);
  fclose(depfile);
  return !CopyFileW(arguments[1], arguments[2], FALSE);
}
