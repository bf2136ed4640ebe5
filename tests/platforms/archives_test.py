"""The archives, as they are used. run.py unpacks them and sets Wine up."""

import fcntl
import http.server
import json
import os
import pty
import re
import shutil
import ssl
import struct
import subprocess
import tempfile
import termios
import threading
import time
import unittest
from pathlib import Path

from both_bakers import WORK, files_in, unpacked

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LINUX = [unpacked("linux") / "bin/worldbake"]
WINDOWS = ["wine", unpacked("windows") / "bin/worldbake.exe"]
DEBIAN = [ROOT / "build/bin/worldbake"]
TOOLS = ROOT / "build-archives/windows/prefix/toolchain"


def world_with(name):
    return f"world: w\ntypes: {{Rock: {{}}}}\nobjects: [{{id: {name}, type: Rock}}]\n"


def world_of_file(file, more=""):
    return f"world: w\nresources: {{r: {{kind: raw, file: '{file}', resident: true{more}}}}}\n"


class InScratchFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def run_here(self, *words, status=0, **variables):
        done = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=600,
                              env=os.environ | variables)
        self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-2000:])
        return done

    def start(self, *words, **streams):
        streams = streams or {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = self.enterContext(subprocess.Popen(words, cwd=self.folder, **streams))
        self.addCleanup(process.kill)
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return process

    def assert_same_bake(self, one, other):
        self.assertIn("manifest.wbm", files_in(self.folder / one))
        self.assertTrue(files_in(self.folder / one) == files_in(self.folder / other), one)


class EveryArchive(InScratchFolder):
    def test_it_has_the_runtime_and_notices_but_no_licence_of_its_own(self):
        for target in ("linux", "windows", "macos"):
            top = unpacked(target)
            self.assertEqual(sorted(path.name for path in top.iterdir()),
                             ["THIRD-PARTY-NOTICES.txt", "bin", "include", "lib", "share"])
            for path in ("include/worldbake/worldbake.h", "share/worldbake/worldbake.cpp"):
                self.assertTrue((top / path).is_file(), path)
            notices = (top / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
            for text in ("\nlibsndfile 1.", "\nlibc++, of zig", "GNU LESSER GENERAL PUBLIC"):
                self.assertIn(text, notices)

    def test_the_programs_need_only_their_systems_own_libraries(self):
        self.assertIn(b"statically linked", self.run_here("file", *LINUX).stdout)
        imports = self.run_here("objdump", "-p", WINDOWS[1]).stdout.decode().lower()
        self.assertLessEqual(
            set(re.findall(r"dll name: (?!api-ms-win-)(\w+)", imports)),
            {"advapi32", "bcrypt", "crypt32", "iphlpapi", "kernel32", "secur32", "shlwapi",
             "ws2_32"})
        mac = unpacked("macos") / "bin/worldbake"
        self.assertIn(b"Mach-O 64-bit arm64 executable", self.run_here("file", mac).stdout)
        self.assertEqual(set(re.findall(rb"/[\w./]+\.dylib", mac.read_bytes())),
                         {b"/usr/lib/libSystem.B.dylib"})

    def assert_bake_alike(self, source, **programs):
        for name, program in programs.items():
            self.run_here(*program, "bake", source, "-o", name, "--no-cache", "--force")
            self.run_here(*program, "gen", "cpp", source, "-o", f"{name}/h.wbh", "--no-cache")
        with self.subTest(source):
            for name in programs.keys() - {"linux"}:
                self.assert_same_bake(name, "linux")

    def test_all_bake_the_samples_alike(self):
        made = list((ROOT / "build/samples").glob("*/world/world.yaml"))
        self.assertTrue(made)
        written = [path for path in ROOT.glob("samples/*/world/world.yaml")
                   if path.parts[-3] not in ("castaway", "maze")]
        for source in [*made, *written]:
            self.assert_bake_alike(source, linux=LINUX, windows=WINDOWS, debian=DEBIAN)

    def test_all_bake_the_frozen_worlds_alike(self):
        for source in ROOT.glob("tests/compatibility/*/world"):
            self.assert_bake_alike(source, linux=LINUX, windows=WINDOWS)
            # Debian has another version of the ASTC encoder. See docs/archives.md.
            root = shutil.copytree(source, self.folder / source.parent.name) / "world.yaml"
            root.write_bytes(re.sub(rb"astc\dx\d", b"bc7", root.read_bytes()))
            self.assert_bake_alike(root, linux=LINUX, debian=DEBIAN)

    def test_a_new_project_builds_with_nothing_else_installed(self):
        self.run_here(*LINUX, "init", "game")
        self.run_here("cmake", "-GNinja", "-S", "game", "-B", "built",
                      f"-DCMAKE_PREFIX_PATH={unpacked('linux')}")
        self.run_here("cmake", "--build", "built")
        self.assertNotIn("/usr/lib", "".join(
            re.findall(r"\S*zstd\S*", (self.folder / "built/build.ninja").read_text())))
        self.run_here("built/game", "built/baked")


class Linux(InScratchFolder):
    def test_it_bakes_in_an_empty_root(self):
        shutil.copy(LINUX[0], self.folder)
        shutil.copytree(ROOT / "samples/harbor/world", self.folder / "world")
        self.run_here("unshare", "--map-root-user", "--root=.", "/worldbake", "bake", "/world",
                      "-o", "/baked")
        self.run_here(*DEBIAN, "bake", "world", "-o", "expected", "--no-cache")
        self.assert_same_bake("baked", "expected")


class Store(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        entry = self.server.entries.get(self.path)
        self.answer(404 if entry is None else 200, entry or b"")

    def do_PUT(self):
        self.server.entries[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(201, b"")

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *words):
        pass


class RemoteCache(InScratchFolder):
    def setUp(self):
        super().setUp()
        self.run_here("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
                      "-keyout", "key.pem", "-out", "ca.pem", "-subj", "/CN=localhost",
                      "-addext", "subjectAltName=DNS:localhost")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.folder / "ca.pem", self.folder / "key.pem")
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Store)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.entries = {}
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.url = f"https://localhost:{server.server_port}"

    def bake(self, program, output, *flags):
        done = self.run_here(*program, "bake", ROOT / "samples/harbor/world", "-o", output,
                             "--json", "--no-cache", "--remote-cache", self.url, *flags)
        return json.loads(done.stdout), done.stderr

    def test_a_desk_on_windows_takes_what_a_server_on_linux_has_baked(self):
        first, warnings = self.bake(LINUX, "linux", "--remote-ca", "ca.pem")
        self.assertEqual((first["chunks_built"] > 0, warnings), (True, b""))
        second, warnings = self.bake(WINDOWS, "windows", "--remote-ca", "ca.pem")
        self.assertEqual((second["chunks_built"], second["resources_cooked"]), (0, 0))
        self.assertEqual(warnings, b"")
        self.assert_same_bake("linux", "windows")

    def test_an_unknown_authority_is_not_trusted(self):
        for program in (LINUX, WINDOWS):
            totals, warnings = self.bake(program, "baked")
            self.assertEqual(totals["remote_cache"]["writes"], 0)
            self.assertIn(b"--remote-ca", warnings)


class Windows(InScratchFolder):
    def compile(self, name, *flags):
        self.run_here(TOOLS / "cc", HERE / f"{name}.c", "-o", f"{name}.exe", *flags)

    def add_drive(self, letter, name):
        link = WORK / "wine/dosdevices" / f"{letter}:"
        link.unlink(missing_ok=True)
        link.symlink_to(self.folder / name)
        self.addCleanup(link.unlink)

    def test_paths_may_be_long_and_in_any_script(self):
        deep = "/".join(["épée 剣 " + "x" * 60] * 6)
        self.write(f"{deep}/world.yaml", world_of_file("мир/🗡.txt"))
        self.write(f"{deep}/мир/🗡.txt", "sharp")
        self.run_here(*WINDOWS, "bake", deep, "-o", f"{deep}/焼いた")
        self.run_here(*LINUX, "bake", deep, "-o", "linux", "--no-cache")
        self.assert_same_bake("linux", f"{deep}/焼いた")
        self.assertEqual(self.run_here(*WINDOWS, "extract", f"{deep}/焼いた", "r", "-o", "-").stdout,
                         b"sharp")

    def test_standard_output_is_binary(self):
        self.write("world.yaml", world_of_file("r.bin"))
        self.write("r.bin", bytes(range(256)))
        self.run_here(*WINDOWS, "bake", ".", "-o", "baked")
        self.assertEqual(self.run_here(*WINDOWS, "extract", "baked", "r", "-o", "-").stdout,
                         bytes(range(256)))

    def test_messages_have_colour_on_a_console_and_nowhere_else(self):
        self.write("world.yaml", "world: w\nobjects: [{type: Épée}]\n")
        self.assertNotIn(b"\x1b", self.run_here(*WINDOWS, "check", ".", status=1).stderr)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 200, 0, 0))
        self.start(*WINDOWS, "check", ".", stdin=theirs, stdout=theirs, stderr=theirs).wait()
        time.sleep(1)  # Wine's console is a program of its own, which may still be writing.
        shown = os.read(ours, 1 << 16).decode()
        self.assertIn("[1;31merror:", shown)
        self.assertIn("Épée", shown)

    def test_backslashes_and_drives_give_a_depfile_that_names_each_source(self):
        self.write("w/game/world/world.yaml", world_of_file("art\\r.txt"))
        self.write("w/game/world/art/r.txt", "")
        self.add_drive("w", "w")
        self.run_here(*WINDOWS, "bake", "W:\\game\\world\\", "-o", "W:\\out", "--depfile", "W:\\d")
        rule = (self.folder / "w/d").read_text().split("\nW:")[0]
        self.assertEqual(rule.split(), ["W:/out/manifest.wbm:", "\\", "W:/game/world/art/r.txt",
                                        "\\", "W:/game/world/world.yaml"])

    def test_a_base_may_be_on_another_drive(self):
        shutil.copytree(ROOT / "samples/depot", self.folder / "m")
        self.run_here(*LINUX, "bake", "m/world", "-o", "b/base", "--moddable")
        self.run_here(*LINUX, "bake", "m/mod", "-o", "linux", "--base", "b/base", "--no-cache")
        self.add_drive("m", "m")
        self.add_drive("b", "b")
        self.run_here(*WINDOWS, "bake", "M:\\mod", "-o", "windows", "--base", "B:\\base")
        self.assert_same_bake("linux", "windows")

    def test_a_source_reaches_no_hidden_file_and_no_other_drive(self):
        self.write("world/.git/config", "secret")
        self.write("s/secret.txt", "secret")
        self.add_drive("s", "s")
        for file in (".git/config", ".GIT/config", ".git./config", "S:/secret.txt", "S:secret.txt"):
            self.write("world/world.yaml", world_of_file(file))
            self.run_here(*WINDOWS, "bake", "world", "-o", "baked", status=1)

    def test_bakes_into_one_folder_take_turns(self):
        for name in "abcd":
            self.write(f"{name}/world.yaml", world_with(name))
        bakes = [self.start(*WINDOWS, "bake", name, "-o", "baked", "--cache-dir", "cache")
                 for name in "abcd" * 2]
        self.assertEqual([bake.wait() for bake in bakes], [0] * 8)
        self.run_here(*LINUX, "verify", "baked")
        self.run_here(*LINUX, "bake", "a", "-o", "alone")
        self.assertEqual(len(os.listdir(self.folder / "baked")),
                         len(files_in(self.folder / "alone")))

    def test_a_bake_waits_for_the_lock_and_a_killed_holder_frees_it(self):
        game = self.start_game("baked/.worldbake-lock")
        bake = self.start(*WINDOWS, "bake", ".", "-o", "baked")
        with self.assertRaises(subprocess.TimeoutExpired):
            bake.wait(5)
        game.kill()
        self.assertEqual(bake.wait(), 0)
        self.assertFalse((self.folder / "baked/.worldbake-lock").exists())

    def test_watch_bakes_each_edit_and_outlives_a_mistake(self):
        self.write("world.yaml", world_with("one"))
        watcher = self.start(*WINDOWS, "bake", ".", "-o", "baked", "--watch",
                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.assertIn(b"Baked w", watcher.stdout.readline())
        self.write("world.yaml", "world: [")
        self.assertIn(b"Kept the last good bake", watcher.stdout.readline())
        self.write("world.yaml", world_with("two"))
        self.assertIn(b"Baked w", watcher.stdout.readline())
        self.run_here(*LINUX, "bake", ".", "-o", "linux", "--no-cache")
        self.assert_same_bake("linux", "baked")

    def start_game(self, *held):
        """It has the pack of an old bake open, and the world has changed since."""
        self.write("world.yaml", world_with("old"))
        self.run_here(*LINUX, "bake", ".", "-o", "baked", "--no-cache")
        self.run_here(*LINUX, "pack", "baked", "-o", "game.wbp")
        self.write("world.yaml", world_with("new"))
        for name in held:
            (self.folder / name).touch()
        library = shutil.copy(unpacked("windows") / "bin/worldbake.dll", self.folder)
        self.compile("holding_game", f"-I{unpacked('windows')}/include", library)
        game = self.start("wine", "holding_game.exe", "game.wbp", *held)
        self.assertEqual(game.stdout.readline().strip(), b"open")
        return game

    def test_a_pack_is_replaced_under_a_game_which_keeps_the_old_one(self):
        game = self.start_game()
        self.run_here(*WINDOWS, "bake", ".", "-o", "baked")
        self.run_here(*WINDOWS, "pack", "baked", "-o", "game.wbp")
        self.assertIn(b'"new"', self.run_here(*LINUX, "dump", "game.wbp").stdout)
        self.assertEqual(game.communicate(b"\n")[0].strip(), b"all is well")
        self.assertEqual(list(self.folder.glob("*.tmp")), [])

    def test_a_bake_waits_a_moment_for_a_game_that_reads_with_fopen(self):
        game = self.start_game("baked/manifest.wbm")
        bake = self.start(*WINDOWS, "bake", ".", "-o", "baked")
        while bake.poll() is None and not (self.folder / "baked/manifest.wbm.tmp").exists():
            time.sleep(0.01)
        time.sleep(0.3)
        game.communicate(b"\n")
        self.assertEqual(bake.wait(), 0)
        self.assertIn(b'"new"', self.run_here(*LINUX, "dump", "baked").stdout)

    def test_a_game_that_never_lets_go_keeps_a_whole_bake(self):
        self.start_game("baked/manifest.wbm")
        before = files_in(self.folder / "baked")
        done = self.run_here(*WINDOWS, "bake", ".", "-o", "baked", status=3)
        self.assertRegex(done.stderr, b"cannot write .*manifest.wbm")
        self.assertEqual(files_in(self.folder / "baked"), before)

    def cook(self, program, file, *flags, status=0, **variables):
        self.write("world/world.yaml", world_of_file(file, ", cooker: c"))
        self.write(f"world/{file}", "cooked")
        return self.run_here(*WINDOWS, "bake", "world", "-o", "baked", "--no-cache",
                             f"--cooker=c={program}", *flags, status=status, **variables).stderr

    def test_a_cooker_gets_its_paths_whole_and_no_secret(self):
        self.compile("copying_cooker", "-municode")
        self.write("wrapper.cmd", '@"%~dp0copying_cooker.exe" %1 %2 %3 %4\r\n')
        for program in (".\\copying_cooker", ".\\wrapper.cmd"):
            self.cook(program, "剣 & (shield).txt", WORLDBAKE_CACHE_TOKEN="secret")
            self.assertEqual(self.run_here(*LINUX, "extract", "baked", "r", "-o", "-").stdout,
                             b"cooked")
            shutil.rmtree(self.folder / "baked")
        self.assertIn(b"cannot be given a path that has a '%'",
                      self.cook(".\\wrapper.cmd", "%PATH%.txt", status=1))

    def test_a_cooker_may_neither_hang_nor_read_from_another_drive(self):
        self.compile("copying_cooker", "-municode")
        self.assertIn(b"timed out after 1 s", self.cook(
            ".\\copying_cooker", "r.txt", "--cooker-timeout=1", status=1, COOKER_HANGS="1"))
        self.assertIn(b"read a file that a bake may not read", self.cook(
            ".\\copying_cooker", "r.txt", status=1, COOKER_READS="C:\\windows\\win.ini"))
