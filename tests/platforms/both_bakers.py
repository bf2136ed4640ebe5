#!/usr/bin/env python3
"""Stands in for worldbake, so that any script can try the Windows baker on any world.

It runs the Windows archive's program under Wine. After a bake it has the Linux archive's program
make the same bake, and exits with 99 if a byte differs. Run `run.py archives` first.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

WORK = Path(__file__).resolve().parents[2] / "build-platforms"
WINE = {"WINEPREFIX": str(WORK / "wine"), "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=", "LC_ALL": "C.UTF-8"}


def unpacked(target: str) -> Path:
    return next((WORK / "archives").glob(f"worldbake-*-{target}-*"))


def start_wine() -> None:
    """Has Wine stay up for a while between programs.

    It takes seconds to start, and a program that starts just as it stops loses its connection.
    """
    def succeeds(*words: str) -> bool:
        return subprocess.run(words, env=os.environ | WINE, stdin=subprocess.DEVNULL,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode == 0

    (WORK / "wine").mkdir(parents=True, exist_ok=True)
    if succeeds("wineserver", "-p30"):
        succeeds("wineboot")


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("*.wb*")}


def linux_agrees(arguments: list[str]) -> bool:
    output = arguments.index("-o") + 1
    with tempfile.TemporaryDirectory() as folder:
        again = [*arguments[:output], folder, *arguments[output + 1:], "--no-cache"]
        subprocess.run([unpacked("linux") / "bin/worldbake", *again], capture_output=True)
        return files_in(Path(folder)) == files_in(Path(arguments[output]))


def main(arguments: list[str]) -> int:
    start_wine()
    status = subprocess.run(["wine", unpacked("windows") / "bin/worldbake.exe", *arguments],
                            env=os.environ | WINE).returncode
    if status == 0 and arguments[0] == "bake" and "-o" in arguments and not linux_agrees(arguments):
        print("The Windows baker and the Linux one have baked different bytes.", file=sys.stderr)
        return 99
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
