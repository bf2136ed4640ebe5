"""Builds the baker's libraries for one target, into a prefix of their own."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from debian_sources import version_of
from libraries import Library
from zig import Target


@dataclass(frozen=True)
class Build:
    target: Target
    folder: Path
    prefix: Path
    toolchain: Path

    def run(self, name: str, *words: str | Path) -> None:
        """Runs a step in the folder `name`, and shows what it printed only if it fails."""
        done = subprocess.run(words, cwd=self.folder / name, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
        if done.returncode != 0:
            sys.exit(f"{done.stdout}\n{name} cannot be built for {self.target.name}.")

    def install_with_cmake(self, name: str, sources: Path, prefix: Path, *options: str) -> None:
        (self.folder / name).mkdir(exist_ok=True)
        self.run(name, "cmake", "-GNinja", "-S", sources, f"--toolchain={self.toolchain}",
                 f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DCMAKE_INSTALL_LIBDIR:PATH=lib",
                 "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG",
                 "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG", *options)
        self.run(name, "cmake", "--build", ".", "--target", "install", f"-j{os.cpu_count()}")


def cmake_options(library: Library, target: Target) -> list[str]:
    return [*(f"-D{name}=ON" for name in library.on.split()),
            *(f"-D{name}=OFF" for name in f"{library.off} BUILD_SHARED_LIBS BUILD_TESTING".split()),
            *shlex.split(library.options.get(target.name, ""))]


def install_by_hand(library: Library, sources: Path, build: Build) -> None:
    (build.prefix / "include").mkdir(exist_ok=True)
    build.run(library.package, "cp", "-R", *sources.glob(library.headers), build.prefix / "include")
    if library.archive:
        name, pattern = library.archive
        tools = build.toolchain.parent
        objects = {f"{file.stem}.o": file for file in sorted(sources.glob(pattern))}
        for output, file in objects.items():
            build.run(library.package, tools / "c++", "-DNDEBUG", f"-I{build.prefix}/include",
                      *library.options.get(build.target.name, "").split(), "-c", file, "-o", output)
        build.run(library.package, tools / "ar", "rcs", build.prefix / "lib" / name, *objects)


def recipe_of(library: Library, sources: Path, build: Build) -> str:
    return repr([version_of(sources), cmake_options(library, build.target), library.headers,
                 library.archive, (build.toolchain.parent / "cc").read_text()])


def install_library(library: Library, sources: Path, build: Build) -> None:
    """Does nothing if the library was last built from the same sources in the same way."""
    folder = build.folder / library.package
    stamp = folder / "recipe.txt"
    recipe = recipe_of(library, sources, build)
    if stamp.exists() and stamp.read_text() == recipe:
        return
    print(f"Building {library.package} for {build.target.name}", flush=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    if library.lacks:
        (sources / library.lacks).touch()
    if library.headers:
        install_by_hand(library, sources, build)
    else:
        build.install_with_cmake(library.package, sources / library.folder, build.prefix,
                                 *cmake_options(library, build.target))
    stamp.write_text(recipe)
