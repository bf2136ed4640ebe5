"""Whatever flags a game builds with, the runtime gives the same results or does not compile.

CXX names the compiler. To stay quick, this builds only a few of the runtime's functions.
"""

import json
import os
import pathlib
import platform
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[2]
COMPILER = os.environ["CXX"]
INCLUDE_FOLDERS = [ROOT, *ROOT.glob("formats/include"), *ROOT.glob("runtime-loader/**/include")]
WITHOUT_CMAKE = [COMPILER, "-std=c++20", *(f"-I{folder}" for folder in INCLUDE_FOLDERS)]
GUARD = ROOT / "formats/exact_math.hpp"
ZONE = ROOT / "formats/streaming/zone.cpp"

EXACT = ["-ffp-contract=off", "-DWORLDBAKE_EXACT_MATH_FLAGS"]
# With -march=native, a compiler uses fused multiply-adds if this processor has them.
FUSING = ["-O2", "-march=native", "-ffp-contract=fast"]
INEXACT = [
    "-ffast-math",
    "-Ofast",
    "-ffast-math -fno-finite-math-only",
    "-ffinite-math-only",
    "-funsafe-math-optimizations",
    "-freciprocal-math",
    "-fassociative-math -fno-signed-zeros -fno-trapping-math",
    "-fno-signed-zeros",
]
if "clang" in COMPILER:
    INEXACT += ["-fno-honor-nans", "-fno-honor-infinities"]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def results(runtime_command, game_flags):
    """What the game prints. Only the runtime is compiled with `runtime_command`."""
    with tempfile.TemporaryDirectory() as folder:
        objects = []
        for source in (HERE / "arithmetic.cpp", ZONE):
            objects.append(f"{folder}/{source.stem}.o")
            run(*runtime_command, "-c", source, "-o", objects[-1])
        run(*WITHOUT_CMAKE, *game_flags, HERE / "game.cpp", *objects, "-o", f"{folder}/game")
        return run(f"{folder}/game")


def command_from_cmake(game_flags):
    """How our CMake files would compile a source of the runtime, less the names of the files."""
    with tempfile.TemporaryDirectory() as folder:
        run("cmake", "-S", ROOT, "-B", folder, "-DWORLDBAKE_RUNTIME_ONLY=ON",
            "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
            "-DCMAKE_UNITY_BUILD=OFF", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON",
            "-DCMAKE_CXX_FLAGS=" + " ".join(game_flags))
        entries = json.loads(pathlib.Path(folder, "compile_commands.json").read_text())
    words = next(shlex.split(each["command"]) for each in entries if ZONE.samefile(each["file"]))
    return words[:words.index("-o")]


def with_all_that_it_includes(source):
    files = [source]
    for file in files:
        for name in re.findall(r'#include "(.*)"', file.read_text()):
            found = next(folder / name for folder in INCLUDE_FOLDERS if (folder / name).exists())
            if found not in files:
                files.append(found)
    return files


def runtime_files(pattern):
    return [*ROOT.glob(f"formats/**/{pattern}"), *ROOT.glob(f"runtime-loader/**/{pattern}")]


@unittest.skipUnless(shutil.which(COMPILER), f"{COMPILER} is not installed")
class MathFlags(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.exact = results([*WITHOUT_CMAKE, "-O0", *EXACT], [])

    def test_exact_flags_give_known_results(self):
        self.assertEqual(self.exact.count("not finite not valid"), 2)
        self.assertIn("a ray's length is 7ff0000000000000\n", self.exact)
        self.assertIn("\n3f000000 3e19999a ", self.exact)  # 150 / 300 and 150 / 1000

    def test_cmake_overrides_the_flags_of_a_game(self):
        flags = [*FUSING, *" ".join(INEXACT).split(), "-ffast-math"]
        self.assertEqual(results(command_from_cmake(flags), flags), self.exact)

    @unittest.skipIf("clang" in COMPILER, "Clang's linker keeps the flags of each operation")
    def test_the_linker_does_not_give_the_runtime_the_flags_of_a_game(self):
        flags = [*FUSING, "-flto", "--param=max-inline-insns-auto=1000"]
        self.assertEqual(results(command_from_cmake(flags), flags), self.exact)
        self.assertEqual(results([*WITHOUT_CMAKE, *flags], flags), self.exact)

    @unittest.skipIf("clang" in COMPILER and platform.machine() != "x86_64", "It is refused")
    def test_another_build_fuses_nothing(self):
        self.assertEqual(results([*WITHOUT_CMAKE, *FUSING], [*FUSING, "-ffast-math"]), self.exact)

    def test_another_build_refuses_each_part_of_fast_maths(self):
        for flags in INEXACT + ([] if "clang" in COMPILER else ["-fsingle-precision-constant"]):
            with self.subTest(flags), self.assertRaisesRegex(AssertionError, "exact arithmetic"):
                run(*WITHOUT_CMAKE, "-O2", *flags.split(), "-xc++", "-S", GUARD, "-o", "-")

    def test_the_guard_reaches_each_source_that_computes_and_no_public_header(self):
        for source in runtime_files("*.cpp"):
            if re.search(r"\b(float|double)\b", source.read_text()):
                self.assertIn(GUARD, with_all_that_it_includes(source), source)
        for header in runtime_files("include/**/*.hpp"):
            self.assertNotIn(GUARD, with_all_that_it_includes(header), header)


if __name__ == "__main__":
    unittest.main()
