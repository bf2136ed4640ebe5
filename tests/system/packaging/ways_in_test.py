"""The ways into a build that is not plain CMake with C++20, tried with the sample in C."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["WORLDBAKE_SOURCE"])
PREFIX = Path(os.environ["CMAKE_PREFIX_PATH"])
SAMPLE = SOURCE / "samples/patrol"
CXX = os.environ["CXX"]


class WaysIn(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        shutil.copytree(SAMPLE, self.folder, dirs_exist_ok=True)
        self.run_command("worldbake", "bake", "world", "-o", "baked")
        self.run_command("worldbake", "gen", "c", "world", "-o", "world.h")

    def run_command(self, *command):
        result = subprocess.run(command, cwd=self.folder, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}")
        return result.stdout

    def flags_of(self, package):
        return shlex.split(self.run_command("pkg-config", "--cflags", "--libs", package))

    def expect_the_sample(self, program):
        self.assertEqual(self.run_command(program), (SAMPLE / "expected_output.txt").read_text())

    def configure(self, languages, text):
        lists = self.folder / "CMakeLists.txt"
        lists.write_text(f"cmake_minimum_required(VERSION 3.22)\nproject(game {languages})\n"
                         f"{text}\n{lists.read_text()}")
        self.run_command("cmake", "-B", "build", "-G", "Ninja")

    def test_pkg_config_serves_c_and_cpp(self):
        for package in ("worldbake-c", "worldbake-c-shared"):
            with self.subTest(package):
                self.run_command("cc", "-std=c99", "main.c", "-o", "game", *self.flags_of(package))
                self.expect_the_sample("./game")
        self.run_command(CXX, "-std=c++20", SOURCE / "tests/system/linking/plain_game.cpp",
                         *self.flags_of("worldbake"))

    def test_the_shared_library_exports_what_the_headers_declare(self):
        headers = "".join(path.read_text() for path in PREFIX.glob("include/worldbake/c/*.h"))
        declared = re.findall(r"^(?:const )?\w+\*? (wb_\w+)\(", headers, re.MULTILINE)
        exported = self.run_command("nm", "-D", "--defined-only", "--format=just-symbols",
                                    *PREFIX.glob("lib*/**/libworldbake.so")).split()
        self.assertGreater(len(declared), 200)
        self.assertEqual(sorted(exported), sorted(declared))

    def test_a_project_in_c_finds_this_version_when_it_asks_for_an_earlier(self):
        self.configure("C", "find_package(worldbake 0.0.1 REQUIRED)")
        self.run_command("cmake", "--build", "build")
        self.expect_the_sample("build/patrol")

    def test_cpp17_stays_cpp17(self):
        (self.folder / "old.cpp").write_text(
            '#include <worldbake/worldbake.h>\n#include "world.h"\n'
            "static_assert(__cplusplus == 201703);\nint main() { return !wb_id_of(\"a\"); }\n")
        self.configure("C CXX", """set(CMAKE_CXX_STANDARD 17)
            find_package(worldbake REQUIRED)
            add_executable(old old.cpp)
            target_link_libraries(old PRIVATE worldbake::c)""")
        self.run_command("cmake", "--build", "build", "--target", "old")

    def test_one_source_file_is_the_whole_runtime(self):
        self.run_command(CXX, "-std=c++20", "-Wall", "-Wextra", "-Werror", "-c",
                         PREFIX / "share/worldbake/worldbake.cpp")
        self.run_command("cc", "-c", "main.c", f"-I{PREFIX}/include")
        self.run_command(CXX, "main.o", "worldbake.o", "-lzstd", "-o", "game")
        self.expect_the_sample("./game")

    def test_an_engines_own_zstd_and_xxhash_are_used(self):
        (self.folder / "own").mkdir()
        (self.folder / "own/libown_zstd.a").touch()
        self.configure("C CXX", f"""
            add_library(zstd::libzstd_static STATIC IMPORTED)
            set_target_properties(zstd::libzstd_static PROPERTIES
              IMPORTED_LOCATION "{self.folder}/own/libown_zstd.a")
            add_library(xxhash INTERFACE)
            target_include_directories(xxhash INTERFACE own)
            add_library(xxHash::xxhash ALIAS xxhash)
            set(WORLDBAKE_RUNTIME_ONLY ON)
            add_subdirectory("{SOURCE}" worldbake)""")
        commands = self.run_command("ninja", "-C", "build", "-t", "commands", "patrol")
        self.assertRegex(commands, r"-isystem \S*/own .*/hashing/hash\.cpp")
        self.assertIn("libown_zstd.a", commands)
        self.assertNotIn("libzstd", commands)

    def test_the_headers_survive_the_macros_of_x11_and_qt(self):
        headers = [path.relative_to(PREFIX / "include")
                   for path in sorted(PREFIX.glob("include/worldbake/*.h*"))]
        qt = ("#define slots\n#define signals public\n#define emit\n"
              "#define forever for (;;)\n#define foreach Q_FOREACH\n")
        (self.folder / "window.cpp").write_text(
            f"#include <X11/Xlib.h>\n{qt}" + "".join(f"#include <{each}>\n" for each in headers)
            + "#include <X11/Xutil.h>\nStatus of_x11 = Success;\nworldbake::Status ours;\n")
        self.run_command(CXX, "-std=c++20", "-fsyntax-only", "-Wall", "-Werror",
                         f"-I{PREFIX}/include", "window.cpp")


if __name__ == "__main__":
    unittest.main()
