"""Runs the examples in one Markdown page. README.md, beside this file, gives the rules."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from markdown import Block, blocks

MARKS = {"add", "append", "error", "file", "global", "output", "untested"}
HEADERS = "array cassert cstddef cstdio cstring iostream span string string_view vector".split()


class Failure(Exception):
    pass


def expect_output(expected: str, actual: str) -> None:
    def trimmed(text: str) -> str:
        return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())

    pattern = ".*".join(map(re.escape, trimmed(expected).split("...")))
    if not re.fullmatch(pattern, trimmed(actual), re.DOTALL):
        raise Failure(f"the page says\n{expected}\nbut it printed\n{actual}")


class Session:
    """The folder in which a page's examples run, and what they have left for later ones."""

    def __init__(self, page: Path, folder: Path) -> None:
        self.page = page
        self.folder = folder
        self.world = ""
        self.printed = ""
        self.globals = ""
        self.statements: list[str] = []

    def run(self, *command: str, status: int | None = 0) -> str:
        result = subprocess.run(command, cwd=self.folder, text=True, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if status not in (None, result.returncode):
            raise Failure(f"{shlex.join(command)} exited with {result.returncode}\n{result.stdout}")
        return result.stdout

    def write(self, name: str, text: str, mode: str = "w") -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)

    def take_yaml(self, block: Block) -> None:
        is_root = re.search(r"^world:", block.text, re.MULTILINE)
        world = block.text if is_root else f"{self.world or 'world: example'}\n---\n{block.text}"
        if "error" not in block.marks and (is_root or "add" in block.marks):
            self.world = world
            self.write("world.yaml", world)
            self.run("worldbake", "bake", "world.yaml", "-o", "baked", "--force")
            return
        self.write(".example.yaml", world)
        said = self.run("worldbake", "check", ".example.yaml", status=int("error" in block.marks))
        if "error" in block.marks:
            expect_output(f"...{block.marks['error']}...", said)

    def take_console(self, block: Block) -> None:
        for step in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]:
            command, _, expected = step.partition("\n")
            expect_output(expected, self.run("bash", "-c", command, status=None))

    def take_cpp(self, block: Block) -> None:
        code = f'#line {block.line + 1} "{self.page}"\n{block.text}'
        if "int main(" in code:
            self.run_program(code)
        elif "global" in block.marks:
            self.globals += code
        else:
            self.statements.append(code)

    def run_program(self, code: str) -> None:
        prefix = Path(os.environ["CMAKE_PREFIX_PATH"])
        if self.world:
            self.run("worldbake", "gen", "cpp", "world.yaml", "-o", "world.hpp")
        self.write(".example.cpp", code)
        libraries = map(str, prefix.glob("lib*/**/libworldbake_*.a"))
        self.run(os.environ["CXX"], *shlex.split(os.environ["CXXFLAGS"]), "-std=c++20",
                 f"-I{prefix}/include", ".example.cpp", "-o", ".example", "-pthread",
                 "-Wl,--start-group", *libraries, "-Wl,--end-group", "-lzstd")
        self.printed = self.run("./.example")

    def take(self, block: Block) -> None:
        marks = block.marks
        if unknown := marks.keys() - MARKS:
            raise Failure(f"unknown marks: {', '.join(unknown)}")
        if "untested" in marks:
            return
        if "file" in marks:
            self.write(marks["file"], block.text)
        elif "append" in marks:
            self.write(marks["append"], block.text, "a")
        elif "output" in marks:
            expect_output(block.text, self.printed)
        elif block.language == "yaml":
            self.take_yaml(block)
        elif block.language in ("sh", "bash"):
            self.printed = self.run("bash", "-e", "-o", "pipefail", "-c", block.text)
        elif block.language == "console":
            self.take_console(block)
        elif block.language == "cpp":
            self.take_cpp(block)

    def run_statements(self) -> None:
        if not self.globals and not self.statements:
            return
        headers = [*HEADERS, "worldbake/worldbake.hpp"]
        code = "".join(f"#include <{header}>\n" for header in headers)
        code += '#include "world.hpp"\n' if self.world else ""
        # Each block opens a scope inside the last, so that it may use a name again.
        body = "".join(f"{{\n{block}" for block in self.statements) + "}" * len(self.statements)
        self.run_program(f"{code}{self.globals}\nint main() {{\n{body}}}\n")


def run_page(page: Path) -> str | None:
    """Returns the first failure, with its place."""
    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        session = Session(page, Path(folder))
        try:
            for block in blocks(text):
                place = f"{page}:{block.line}"
                session.take(block)
            place = f"{page}, its C++ statements"
            session.run_statements()
        except Failure as failure:
            return f"{place}: {failure}"
    return None


if __name__ == "__main__":
    sys.exit(run_page(Path(sys.argv[1]).resolve()))
