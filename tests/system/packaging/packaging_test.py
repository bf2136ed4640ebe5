"""Each way of getting worldbake into a game's build, tried in a folder outside the checkout."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(os.environ["WORLDBAKE_SOURCE"])
BUILD = Path(os.environ["WORLDBAKE_BUILD"])
FIND_PACKAGE = "find_package(worldbake REQUIRED)"
HERO = "The hero at (0, 0) has 30 health."


def replace(path, old, new):
    text = path.read_text()
    assert old in text, f"{path} lacks {old}"
    path.write_text(text.replace(old, new))


class Packaging(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.project = self.folder / "my game"
        self.build_folder = self.project / "build"
        self.environment = dict(os.environ)
        if shutil.which("ccache"):
            self.environment.update(CMAKE_CXX_COMPILER_LAUNCHER="ccache",
                                    CCACHE_BASEDIR=scratch.name,
                                    CCACHE_SLOPPINESS="pch_defines,time_macros")
        self.run_command("worldbake", "init", self.project)

    def run_command(self, *command, folder=None, succeeds=True):
        result = subprocess.run(command, cwd=folder or self.folder, env=self.environment, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(result.returncode == 0, succeeds, f"{command}\n{result.stdout}")
        return result.stdout

    def configure(self, *options, **expectation):
        return self.run_command("cmake", "-S", self.project, "-B", self.build_folder, *options,
                                **expectation)

    def build(self, *options, **expectation):
        jobs = str(len(os.sched_getaffinity(0)))
        return self.run_command("cmake", "--build", self.build_folder, "-j", jobs, *options,
                                **expectation)

    def play(self):
        self.build()
        return self.run_command("./game", folder=self.build_folder)

    def hide_the_install(self):
        prefix = self.environment.pop("CMAKE_PREFIX_PATH")
        self.environment["PATH"] = self.environment["PATH"].replace(f"{prefix}/bin:", "")

    def pack(self, generator, pattern):
        self.run_command("cpack", "-G", generator, "--config", BUILD / "CPackConfig.cmake",
                         "-B", self.folder)
        (package,) = self.folder.glob(pattern)
        return package

    def play_with(self, prefix):
        self.hide_the_install()
        self.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertIn(f"worldbake_DIR:PATH={prefix}/",
                      (self.build_folder / "CMakeCache.txt").read_text())
        return self.play()

    def fetch_from_git(self, settings=""):
        """Puts the sources as they are now in a repository, which the project then fetches."""
        repository = self.folder / "repository"
        for name in ("baker", "cli", "cmake", "docs", "formats", "runtime-loader"):
            shutil.copytree(SOURCE / name, repository / name)
        for name in ("CMakeLists.txt", "README.md"):
            shutil.copy(SOURCE / name, repository)
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
               "-c", "commit.gpgsign=false")
        for arguments in (("init", "-b", "main"), ("add", "."), ("commit", "-m", "Sources")):
            self.run_command(*git, *arguments, folder=repository)
        replace(self.project / "CMakeLists.txt", FIND_PACKAGE, f"""
            {settings}
            include(FetchContent)
            FetchContent_Declare(worldbake GIT_REPOSITORY "{repository.as_uri()}" GIT_TAG main)
            FetchContent_MakeAvailable(worldbake)""")

    def test_init_project_builds_and_follows_its_sources(self):
        world = self.project / "world"
        self.configure("-G", "Ninja")
        self.assertIn(HERO, self.play())

        with self.subTest("an edit to a level is baked, and nothing is compiled"):
            linked = (self.build_folder / "game").stat().st_mtime_ns
            replace(world / "levels/main.yaml", "health: 30", "health: 31")
            self.assertIn("31 health", self.play())
            self.assertEqual((self.build_folder / "game").stat().st_mtime_ns, linked)

        with self.subTest("a new file that matches a glob is baked"):
            (world / "levels/north").mkdir()
            (world / "levels/north/den.yaml").write_text("objects: [{type: Wolf, position: [9,9]}]")
            self.assertIn("The wolf at (9, 0)", self.play())

        with self.subTest("a new field reaches the game in one build"):
            replace(world / "schema.yaml", "name: string", "name: string\n      bag: list<i32>")
            self.assertIn("31 health", self.play())

        with self.subTest("a deleted bake is made again"):
            shutil.rmtree(self.build_folder / "baked")
            self.assertIn("31 health", self.play())

        with self.subTest("a world that is renamed keeps its folder"):
            root = world / "world.yaml"
            root.write_text(re.sub(r"(?m)^world: .*", "world: renamed", root.read_text()))
            game = world.parent / "main.cpp"
            game.write_text(game.read_text().replace("meadow_types", "renamed_types"))
            self.assertIn("31 health", self.play())

        with self.subTest("a file outside the project is read only with ALLOW"):
            (self.folder / "extra").mkdir()
            (self.folder / "extra/a.txt").write_text("a")
            with root.open("a") as text:
                text.write("resources: {a: {kind: raw, file: ../../extra/a.txt}}\n")
            self.assertIn("--allow", self.build(succeeds=False))
            replace(self.project / "CMakeLists.txt", "SOURCE world", "SOURCE world ALLOW ../extra")
            self.assertIn("31 health", self.play())

    def test_a_mistake_fails_the_build_but_the_game_still_compiles(self):
        level = self.project / "world/levels/main.yaml"
        good = level.read_text()
        for generator in ("Ninja", "Unix Makefiles"):
            with self.subTest(generator):
                shutil.rmtree(self.build_folder, ignore_errors=True)
                level.write_text(good.replace("health: 30", "health: 0"))
                self.configure("-G", generator)
                self.assertRegex(self.build("--target", "game"), r"main\.yaml:5:\d+: error")
                self.assertTrue((self.build_folder / "game").exists())
                for target in ("all", "world_bake"):
                    self.assertRegex(self.build("--target", target, succeeds=False),
                                     r"main\.yaml:5:\d+: error")

                level.write_text(good)
                self.build("--target", "game")
                self.assertIn(HERO, self.run_command("./game", folder=self.build_folder))
                self.build()
                self.assertNotRegex(self.build(), "Baking|Generating|Checking")

                level.write_text(good + "\n  - {")
                self.build("--target", "game")
                self.assertIn(HERO, self.run_command("./game", folder=self.build_folder))
                self.assertIn("main.yaml", self.build(succeeds=False))
                self.assertIn("main.yaml", self.build(succeeds=False))

    def test_runtime_links_into_a_shared_library(self):
        replace(self.project / "main.cpp", "int main(", "int play(")
        (self.project / "launcher.cpp").write_text(
            "int play(int, char**);\nint main(int n, char** words) { return play(n, words); }\n")
        replace(self.project / "CMakeLists.txt", "target_link_libraries(game PRIVATE world)",
                "target_link_libraries(engine PRIVATE world)\ntarget_link_libraries(game engine)")
        replace(self.project / "CMakeLists.txt", "add_executable(game main.cpp)",
                "add_library(engine SHARED main.cpp)\nadd_executable(game launcher.cpp)")
        self.configure()
        self.assertIn(HERO, self.play())

    def test_misuse_of_add_world_is_named(self):
        lists = self.project / "CMakeLists.txt"
        original = lists.read_text()
        for call, words in (("worldbake_add_world(other)", "SOURCE must"),
                            ("worldbake_add_world(other SOURCE world OUT x)", "unknown arguments"),
                            ("worldbake_add_world(other SOURCE world)", "another world")):
            with self.subTest(call):
                lists.write_text(f"{original}{call}\n")
                self.assertIn(words, self.configure(succeeds=False))

    def test_archive_works_wherever_it_is_unpacked(self):
        shutil.unpack_archive(self.pack("TGZ", "*.tar.gz"), self.folder / "unpacked")
        (prefix,) = (self.folder / "unpacked").iterdir()
        self.assertIn(HERO, self.play_with(prefix))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "needs Debian's packaging tools")
    def test_debian_package_works_and_names_what_it_needs(self):
        package = self.pack("DEB", "*.deb")
        needs = self.run_command("dpkg-deb", "--field", package, "Depends")
        self.assertIn("libyaml-cpp", needs)
        self.assertIn("libzstd-dev", needs)
        self.run_command("dpkg-deb", "--extract", package, "unpacked")
        self.assertIn(HERO, self.play_with(self.folder / "unpacked/usr"))

    def test_fetch_content_builds_the_runtime_alone(self):
        self.fetch_from_git("set(WORLDBAKE_RUNTIME_ONLY ON)")
        self.configure(*(f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON"
                         for name in ("CLI11", "fmt", "yaml-cpp", "GTest")))
        self.assertIn(HERO, self.play())
        self.assertEqual(list(self.build_folder.rglob("*worldbake_baker*")), [])

    def test_fetch_content_brings_the_baker_too(self):
        """Only reads the rules, since every other test already uses a baker that they built."""
        self.fetch_from_git()
        self.hide_the_install()
        self.configure("-G", "Ninja", "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON")
        commands = self.run_command("ninja", "-C", self.build_folder, "-t", "commands", "game")
        program = "_deps/worldbake-build/bin/worldbake"
        self.assertIn(f" -o {program} ", commands)
        self.assertIn(f"{program};bake;", commands)
        self.assertNotIn("WORLDBAKE_PROGRAM", (self.build_folder / "CMakeCache.txt").read_text())


if __name__ == "__main__":
    unittest.main()
