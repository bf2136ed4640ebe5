"""Checks the sources with a current Clang, libc++ and fmt, without generating code.

The commands are those that built an archive, so cmake/archives/make.py must have run.
"""

from __future__ import annotations

import json
import os
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGES = ("clangxx=22", "libcxx-devel=22", "fmt=12")
WINE_HEADERS = Path("/usr/include/wine/wine")


def flags_for_linux(clang: Path) -> list[str]:
    return ["-stdlib=libc++", f"-isystem{clang}/include/c++/v1", f"-isystem{clang}/include"]


def flags_for_microsoft(clang: Path) -> list[str]:
    """Microsoft's layout of structs and its dialect. Its own headers cannot be had on Linux."""
    return ["--no-default-config", "--target=x86_64-pc-windows-msvc", "-nostdlibinc",
            "-D_LIBCPP_NO_VCRUNTIME", f"-isystem{clang}/include/c++/v1",
            f"-isystem{WINE_HEADERS}/msvcrt", f"-isystem{WINE_HEADERS}/windows",
            f"-isystem{clang}/include", "-include", str(HERE / "wine_gaps.h")]


def commands_of(build: Path) -> list[list[str]]:
    """Each is without its compiler."""
    entries = json.loads((build / "compile_commands.json").read_text())
    return [shlex.split(entry["command"])[1:] for entry in entries
            if not entry["file"].endswith(".rc")]


def all_compile(clang: Path, flags: list[str], commands: list[list[str]]) -> bool:
    def compiles(command: list[str]) -> bool:
        words = [str(clang / "bin/clang++"), "-fsyntax-only", "-Qunused-arguments", *flags]
        return subprocess.run([*words, *command], check=False).returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(compiles, commands)))
