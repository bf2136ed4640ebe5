#!/usr/bin/env python3
"""Tries worldbake on other platforms and compilers. docs/compatibility.md says what each run is.

It needs Debian on x86-64, and installs what is missing. Everything goes into build-platforms/.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

sys.dont_write_bytecode = True
HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.append(str(ROOT / "cmake" / "archives"))
import compilers  # noqa: E402
from both_bakers import WINE, WORK, start_wine  # noqa: E402
from debian_sources import STABLE, fetch  # noqa: E402
from zig import conda_packages  # noqa: E402

ARCHIVES = ROOT / "build-archives"
TOOLS = ROOT / "build-tools"
HOST = ROOT / "build"
FROZEN = sorted((ROOT / "tests" / "compatibility").glob("version_*"))


@dataclass(frozen=True)
class Platform:
    runner: tuple[str, ...]
    suffix: str = ""
    system: str = "Linux"
    compiler: str = ""  # With {} for gcc or g++.


PLATFORMS = {
    "x86": Platform((), compiler="i686-linux-gnu-{}"),
    "aarch64": Platform(("qemu-aarch64",), compiler="aarch64-linux-gnu-{}"),
    "windows": Platform(("wine",), ".exe", "Windows", "x86_64-w64-mingw32-{}-posix"),
    "wasm": Platform(("node",), ".js"),
}


def run(*words: str | Path, folder: Path = ROOT) -> None:
    subprocess.run(words, cwd=folder, check=True)


def output_of(*words: str | Path, folder: Path) -> str:
    return subprocess.run(words, cwd=folder, check=True, stdout=subprocess.PIPE,
                          encoding="utf-8").stdout


def gather_headers() -> Path:
    """A cross compiler must see none of the host's other headers."""
    folder = WORK / "headers"
    folder.mkdir(parents=True, exist_ok=True)
    wanted = [Path("/usr/include", name) for name in ("fmt", "nlohmann", "xxhash.h")]
    wanted += HOST.glob("tests/baker/codegen/*.hpp")
    wanted += HOST.glob("tests/runtime-loader/objects/*/include/*.hpp")
    for path in wanted:
        if not (folder / path.name).is_symlink():
            (folder / path.name).symlink_to(path)
    return folder


def emscripten() -> tuple[str, ...]:
    """What runs a command with Emscripten at hand. Debian 12's has no std::ranges algorithms."""
    if "EMSDK" in os.environ:
        return ()
    prefix = conda_packages(TOOLS / "emscripten", "emscripten=3.1.58")
    return ("micromamba", "run", "--prefix", str(prefix))


def build(name: str, platform: Platform) -> Path:
    folder = WORK / name
    zstd = fetch("libzstd", STABLE, ARCHIVES / "sources")
    options = ["-S", str(HERE), "-B", str(folder), "-GNinja", f"-DZSTD={zstd}/lib",
               f"-DHEADERS={gather_headers()}", "-DCMAKE_C_FLAGS=-O2", "-DCMAKE_CXX_FLAGS=-O2"]
    within = () if platform.compiler else emscripten()
    if platform.compiler:
        run("cmake", *options, f"-DCMAKE_SYSTEM_NAME={platform.system}",
            f"-DCMAKE_C_COMPILER={platform.compiler.format('gcc')}",
            f"-DCMAKE_CXX_COMPILER={platform.compiler.format('g++')}")
    else:
        run(*within, "emcmake", "cmake", *options)
    run(*within, "cmake", "--build", folder, "--parallel", str(os.cpu_count()))
    return folder


def on_host(word: str) -> str:
    """Turns a path of Wine's into the host's, and leaves any other word alone."""
    if word[1:3] not in (":/", ":\\"):
        return word
    return str(WORK / "wine" / "dosdevices" / word[:2].lower() / word[3:].replace("\\", "/"))


def answer(request: str) -> str:
    """Runs worldbake for host.cpp."""
    asked = json.loads(request)
    done = subprocess.run([HOST / "bin" / "worldbake", *map(on_host, asked["arguments"])],
                          cwd=on_host(asked["folder"]), capture_output=True, encoding="utf-8",
                          check=False)
    return json.dumps({"exit_code": done.returncode, "output": done.stdout, "errors": done.stderr})


def passes_tests(command: list[str]) -> bool:
    with subprocess.Popen([*command, "--gtest_brief=1"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, encoding="utf-8", errors="replace") as tests:
        assert tests.stdin and tests.stdout
        for line in tests.stdout:
            if line.startswith("@host "):
                print(answer(line.removeprefix("@host ")), file=tests.stdin, flush=True)
            else:
                print(line, end="", flush=True)
    return tests.returncode == 0


def shares_saves(client: list[str], frozen: Path) -> bool:
    """A frozen game reads its frozen files, and the host reads a save that it writes."""
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder, "new.sav")
        on_the_host = HOST / "bin" / f"client_{frozen.name}"
        seen = [output_of(*client, "baked", "slot.sav", folder=frozen),
                output_of(*client, "baked", save, "--play", folder=frozen),
                output_of(on_the_host, "baked", save, folder=frozen)]
    return set(seen) == {(frozen / "expected.txt").read_text(encoding="utf-8")}


def runtime_passes(name: str) -> bool:
    clients = {f"client_{frozen.name}": frozen for frozen in FROZEN}
    run("cmake", "--build", HOST, "--target", *clients, "arena_bake", "codegen_tests")
    platform = PLATFORMS[name]
    folder = build(name, platform)
    if platform.system == "Windows":
        start_wine()

    def command(program: str) -> list[str]:
        return [*platform.runner, f"{folder / program}{platform.suffix}"]

    return passes_tests(command("tests")) and all(
        shares_saves(command(client), frozen) for client, frozen in clients.items())


def page_passes_in_firefox() -> bool:
    """With Debian's own Python, which is the one that has python3-websocket."""
    path = f"{HOST / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["/usr/bin/python3", "-B", "-m", "unittest", "discover", "--pattern", "*_test.py"],
        cwd=ROOT / "tests" / "cli" / "report", check=False,
        env={**os.environ, "PATH": path, "REPORT_BROWSER": "firefox"}).returncode == 0


def archives_pass() -> bool:
    run(ROOT / "cmake/archives/make.py")
    run("cmake", "--build", HOST)
    shutil.rmtree(WORK / "archives", ignore_errors=True)
    for archive in (HOST / "packages").glob("worldbake-*-[lmw]*-*"):
        shutil.unpack_archive(archive, WORK / "archives")
    start_wine()
    return subprocess.run([sys.executable, "-B", "-m", "unittest", "archives_test"],
                          cwd=HERE, check=False).returncode == 0


def sources_compile(target: str, flags: Callable[[Path], list[str]]) -> bool:
    run(ROOT / "cmake/archives/make.py", target)
    clang = conda_packages(TOOLS / "clang", *compilers.PACKAGES)
    commands = compilers.commands_of(ARCHIVES / target / "worldbake")
    return compilers.all_compile(clang, flags(clang), commands)


CHECKS: dict[str, Callable[[], bool]] = {
    **{name: partial(runtime_passes, name) for name in PLATFORMS},
    "firefox": page_passes_in_firefox,
    "archives": archives_pass,
    "clang": partial(sources_compile, "linux", compilers.flags_for_linux),
    "microsoft": partial(sources_compile, "windows", compilers.flags_for_microsoft),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help=f"some of: {' '.join(CHECKS)}")
    names = parser.parse_args().checks or list(CHECKS)
    if unknown := set(names) - set(CHECKS):
        parser.error(f"there is no check {unknown.pop()}")

    run("cmake/install_packages.sh", "build", "tests", "platforms")
    run("cmake", "--preset", "release")
    run("cmake", "--build", HOST, "--target", "worldbake")
    WORK.mkdir(exist_ok=True)
    os.environ.update(WINE)
    results = {name: CHECKS[name]() for name in names}
    for name, has_passed in results.items():
        print(f"{name}: {'passed' if has_passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
