"""zig as a cross compiler. It brings Clang, libc++ and each system's C library in one package."""

from __future__ import annotations

import json
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

VERSION = "0.15.2"


@dataclass(frozen=True)
class Target:
    name: str
    system: str  # As CMake calls it.
    processor: str
    triple: str


TARGETS = {target.name: target for target in (
    Target("linux", "Linux", "x86_64", "x86_64-linux-musl"),
    Target("windows", "Windows", "x86_64", "x86_64-windows-gnu"),
    Target("macos", "Darwin", "arm64", "aarch64-macos"),
)}


def conda_packages(prefix: Path, *packages: str) -> Path:
    """Installs programs from conda-forge into `prefix`, unless that has been done."""
    if not prefix.exists():
        if shutil.which("micromamba") is None:
            sys.exit(f"Install micromamba, which fetches {' and '.join(packages)}.")
        subprocess.run(["micromamba", "create", "--yes", "--quiet", "--prefix", prefix,
                        "--channel", "conda-forge", *packages], check=True)
    return prefix


def install_zig(tools: Path) -> Path:
    zig = conda_packages(tools / "zig", f"zig={VERSION}")
    # The archives need its licence, which conda leaves in its cache.
    if not (zig / "LICENSE").exists():
        record = json.loads(next(zig.glob("conda-meta/zig-*.json")).read_text())
        shutil.copy(next(Path(record["extracted_package_dir"], "info").rglob("LICENSE")), zig)
    return zig


def write_toolchain(zig: Path, target: Target, prefix: Path) -> Path:
    """A toolchain file for CMake, under which nothing is found but what is in `prefix`."""
    # Without -O2 zig would build a second libc++, for the little programs that CMake tries. A fused
    # multiply-add would make a decoder's results depend on the processor.
    flags = f"-target {target.triple} -O2 -g0 -ffp-contract=off"
    tools = {"C_COMPILER": f"cc {flags}", "CXX_COMPILER": f"c++ {flags}",
             "RC_COMPILER": "rc", "AR": "ar", "RANLIB": "ranlib"}
    settings = {
        "SYSTEM_NAME": target.system, "SYSTEM_PROCESSOR": target.processor,
        "FIND_ROOT_PATH": prefix, "PREFIX_PATH": prefix, "FIND_ROOT_PATH_MODE_PROGRAM": "NEVER",
        **{f"FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")},
        # CMake wants to have this tool for macOS, and uses it only on shared libraries.
        "INSTALL_NAME_TOOL": shutil.which("false"),
    }
    folder = prefix / "toolchain"
    folder.mkdir(parents=True, exist_ok=True)
    for variable, words in tools.items():
        # CMake takes each tool to be one word.
        script = settings[variable] = folder / words.split()[0]
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(str(zig / "bin/zig"))} {words} "$@"\n')
        script.chmod(0o755)
    text = "".join(f'set(CMAKE_{name} "{value}")\n' for name, value in settings.items())
    text += f'set(ENV{{PKG_CONFIG_LIBDIR}} "{prefix}/lib/pkgconfig")\n'
    text += "set(PKG_CONFIG_ARGN --static)\n"
    file = folder / "toolchain.cmake"
    if not file.exists() or file.read_text() != text:
        file.write_text(text)
    return file
