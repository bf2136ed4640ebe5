"""Presses Tab in real shells with the installed scripts, and reads the installed man page."""

import os
import pty
import re
import select
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SHARE = Path(shutil.which("worldbake")).parents[1] / "share"

SHELLS = {
    "bash": (["bash", "--norc", "-i"], f"source '{SHARE}/bash-completion/completions/worldbake'"),
    "zsh": (["zsh", "-f", "-i"], f"fpath=('{SHARE}/zsh/site-functions' $fpath);"
                                 "autoload compinit; compinit -u -D; bindkey -e"),
}

# What is typed, with its tabs, and the words that the program then gets.
TYPED = [
    ("repo\t", "report"),
    ("--vers\t", "--version"),
    ("gen js\t", "gen|json-schema"),
    ("gen completion z\t", "gen|completion|zsh"),
    ("bake --strip\t", "bake|--strip-names"),
    ("bake my\t", "bake|my world.yaml"),
    ("bake --werror -j 2 my\t", "bake|--werror|-j|2|my world.yaml"),
    ("check --diagnostics gi\t", "check|--diagnostics|github"),
    ("check --diagnostics=gi\t", "check|--diagnostics=github"),
    ("report ba\tx", "report|baked/x"),
    ("report baked -o bar\t", "report|baked|-o|barn.html"),
    ("why baked bar\t", "why|baked|bar"),
]


def help_of(*command):
    return subprocess.check_output(["worldbake", *command, "--help"], text=True)


def flags_by_command(*group):
    """From `--help`, which another library writes."""
    text = help_of(*group)
    listed = re.search(r"^Commands:\n((?: .*\n)+)", text, re.M)
    if not listed:
        flags = re.findall(r"^  (?:-\w,)?(--[\w-]+)", text.split("Examples:")[0], re.M)
        return {" ".join(group): flags}
    return {command: flags for word in re.findall(r"^  (\S+)", listed[1], re.M)
            for command, flags in flags_by_command(*group, word).items()}


def type_into(shell, lines):
    command, set_up = SHELLS[shell]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "baked").mkdir()
        (folder / "barn.html").touch()
        (folder / "my world.yaml").touch()
        ours, theirs = pty.openpty()
        process = subprocess.Popen(
            command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=folder, start_new_session=True,
            env={"PATH": os.environ["PATH"], "HOME": name, "TERM": "dumb"})

        def enter(line):
            os.write(ours, f"{line}\n".encode())
            shown = b""
            while b"ready>" not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)

        try:
            enter(f"""{set_up}; PS1=ready'>'; worldbake() {{ (IFS='|'; echo "$*" >>.log); }}""")
            for line in lines:
                enter(f"worldbake {line}")
        finally:
            process.kill()
            process.wait()
            os.close(ours)
            os.close(theirs)
        return (folder / ".log").read_text().splitlines()


class Shells(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.flags = flags_by_command()
        assert "--namespace" in cls.flags["gen cpp"]

    def test_tab_completes_commands_choices_files_and_every_flag(self):
        cases = TYPED + [
            (f"{command} {flag[:-1]}\t", "|".join([*command.split(), flag]))
            for command, flags in self.flags.items() for flag in flags
            if sum(other.startswith(flag[:-1]) for other in flags) == 1]
        for shell in SHELLS:
            with self.subTest(shell):
                got = type_into(shell, [typed for typed, _ in cases])
                self.assertEqual([line.rstrip("=") for line in got], [words for _, words in cases])

    def test_man_finds_the_page_with_every_command_and_flag(self):
        page = subprocess.run(["man", "--warnings", "-M", SHARE / "man", "worldbake"], text=True,
                              capture_output=True, check=True,
                              env={"PATH": os.environ["PATH"], "MANWIDTH": "100"})
        self.assertEqual(page.stderr, "")
        sections = dict(re.findall(r"^   (\S.*)\n((?:(?:    .*)?\n)+)", page.stdout, re.M))
        self.assertEqual(set(sections), set(self.flags))
        self.assertIn("worldbake report BAKED -o FILE", sections["report"])
        for command, flags in self.flags.items():
            for flag in set(flags) - {"--help"}:
                self.assertIn(flag, sections[command])


if __name__ == "__main__":
    unittest.main()
