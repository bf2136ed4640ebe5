"""Fetches Debian's source packages, through lists of our own. The machine's stay as they are.

apt checks the signature of each list and the hash of each file, and applies Debian's patches.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

STABLE = "bookworm"  # The release that the project is tested on.
NEWER = "trixie"


def mirror_of(label: str) -> str:
    """Where this machine gets Debian's packages from."""
    found = subprocess.run(
        ["apt-get", "indextargets", "--format", "$(REPO_URI)", f"Label: {label}"],
        check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.split()
    if not found:
        sys.exit(f"apt has no lists labelled {label}. This needs Debian, after `apt-get update`.")
    return found[0]


@cache
def updated_apt(release: str, folder: Path) -> tuple[str, ...]:
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    (folder / "sources.list").write_text(
        f"deb-src {mirror_of('Debian-Security')} {release}-security main\n"
        f"deb-src {mirror_of('Debian')} {release} main\n")
    apt = ("apt-get", "-qq", f"-oDir::Etc::SourceList={folder}/sources.list",
           "-oDir::Etc::SourceParts=-", f"-oDir::State::Lists={folder}/lists",
           f"-oDir::Cache={folder}")
    subprocess.run([*apt, "update"], check=True)
    return apt


def fetch(package: str, release: str, folder: Path) -> Path:
    """The unpacked sources. They are kept in `folder`, and fetched only if they are not there."""
    unpacked = folder / package
    if not unpacked.exists():
        download = folder / "download"
        shutil.rmtree(download, ignore_errors=True)
        download.mkdir(parents=True)
        apt = updated_apt(release, folder / f"apt-{release}")
        subprocess.run([*apt, "source", "--only-source", package], cwd=download, check=True,
                       stdout=subprocess.DEVNULL)
        next(path for path in download.iterdir() if path.is_dir()).rename(unpacked)
        shutil.rmtree(download)
    return unpacked


def version_of(sources: Path) -> str:
    return subprocess.run(["dpkg-parsechangelog", "--show-field", "Version"], cwd=sources,
                          check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip()
