#!/usr/bin/env python3
"""Makes the self-contained archives, in build/packages/.

It needs Debian on x86-64 and micromamba, and installs what is missing. The work is kept in
build-archives/, so only the first run builds the libraries.
"""

from __future__ import annotations

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from building import Build, install_library  # noqa: E402
from debian_sources import fetch, version_of  # noqa: E402
from libraries import LIBRARIES  # noqa: E402
from notices import write_notices  # noqa: E402
from zig import TARGETS, Target, install_zig, write_toolchain  # noqa: E402

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "build-archives"
PACKAGES = ROOT / "build" / "packages"


def shared_versions(sources: dict[str, Path]) -> str:
    """They go into the cache's keys, and are alike in all archives so that these share a cache."""
    return " ".join(version_of(sources[library.package]) for library in LIBRARIES
                    if set(library.targets) == set(TARGETS))


def build_worldbake(build: Build, installed: Path, versions: str) -> None:
    print(f"Building worldbake for {build.target.name}", flush=True)
    is_linux = build.target.name == "linux"
    build.install_with_cmake(
        "worldbake", ROOT, installed, "-DWORLDBAKE_BUILD_TESTS=OFF",
        "-DWORLDBAKE_WARNINGS_AS_ERRORS=ON", "-DWORLDBAKE_CCACHE=OFF",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON", f"-DWORLDBAKE_LIBRARY_VERSIONS={versions}",
        # A shared library that is built for musl would suit no common Linux, and zig's linker for
        # macOS cannot limit what one exports.
        f"-DWORLDBAKE_BUILD_SHARED={build.target.name == 'windows'}",
        f"-DCMAKE_EXE_LINKER_FLAGS=-s {build.prefix / 'lib/libmimalloc.a' if is_linux else ''}")


def copy(source: Path, target: Path, *patterns: str) -> None:
    for path in (path for pattern in patterns for path in source.glob(pattern)):
        destination = target / path.relative_to(source)
        destination.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.copytree(path, destination)
        else:
            shutil.copy(path, destination)


def lay_out(folder: Path, installed: Path, sources: dict[str, Path]) -> None:
    """Like an install, but with the runtime's sources in the place of its static libraries."""
    package = "lib/cmake/worldbake"
    copy(installed, folder, "bin/worldbake", "bin/*.exe", "bin/*.dll", "include", "share",
         f"{package}/worldbake-config-version.cmake")
    shutil.copy(HERE / "worldbake-config.cmake", folder / package)
    runtime = folder / "share/worldbake"
    shutil.copy(HERE / "bundled_runtime.cmake", runtime / "CMakeLists.txt")
    copy(ROOT, runtime / "source", "CMakeLists.txt", "cmake/*.cmake", "formats", "runtime-loader")
    copy(sources["libzstd"] / "lib", runtime / "zstd", "*.h", "common", "decompress")
    copy(sources["xxhash"], runtime / "xxhash", "xxhash.h")


def version_in(build: Build) -> str:
    cache = (build.folder / "worldbake/CMakeCache.txt").read_text().splitlines()
    return next(line for line in cache if line.startswith("CMAKE_PROJECT_VERSION:")).split("=")[1]


def make_archive(target: Target, zig: Path) -> str:
    prefix = WORK / target.name / "prefix"
    build = Build(target, prefix.parent, prefix, write_toolchain(zig, target, prefix))
    sources = {}
    for library in (each for each in LIBRARIES if target.name in each.targets):
        sources[library.package] = fetch(library.package, library.release, WORK / "sources")
        install_library(library, sources[library.package], build)

    staging = build.folder / "staging"
    shutil.rmtree(staging, ignore_errors=True)
    build_worldbake(build, staging / "installed", shared_versions(sources))
    name = f"worldbake-{version_in(build)}-{target.name}-{target.processor}"
    lay_out(staging / name, staging / "installed", sources)
    write_notices(staging / name / "THIRD-PARTY-NOTICES.txt", list(sources.values()), zig, target)
    kind = "zip" if target.name == "windows" else "gztar"
    return shutil.make_archive(str(PACKAGES / name), kind, staging, name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"some of: {' '.join(TARGETS)}")
    names = parser.parse_args().targets or list(TARGETS)
    if unknown := set(names) - set(TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    subprocess.run([ROOT / "cmake/install_packages.sh", "archives"], check=True)
    zig = install_zig(ROOT / "build-tools")
    for name in names:
        print(f"Made {make_archive(TARGETS[name], zig)}", flush=True)


if __name__ == "__main__":
    main()
