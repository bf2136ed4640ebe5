"""The third-party notices of an archive."""

from __future__ import annotations

import re
from pathlib import Path

from debian_sources import version_of
from zig import VERSION, Target

COMMON_LICENCES = Path("/usr/share/common-licenses")

# What zig links into every program, with the file of its licence.
CXX_LIBRARIES = {"libc++": "libcxx/LICENSE.TXT", "libc++abi": "libcxxabi/LICENSE.TXT",
                 "libunwind": "libunwind/LICENSE.TXT"}
C_LIBRARIES = {"linux": {"musl": "libc/musl/COPYRIGHT"},
               "windows": {"mingw-w64": "libc/mingw/COPYING"}}

INTRODUCTION = """\
The program in this archive is linked with the libraries that are listed here. share/worldbake also
holds sources of zstd and xxHash. Each library is built from the Debian source package of that name
and version, unless it comes with zig. Its notices follow, as its packagers give them, so they may
also name files of the package that are not used.

libsndfile and mpg123 are under the GNU Lesser General Public License, and are linked statically.
Read its terms before you pass the program on. They do not reach a game, which links neither.
"""


def section(title: str, text: str) -> str:
    return f"\n{'=' * 100}\n{title}\n{'=' * 100}\n\n{text.strip()}\n"


def write_notices(file: Path, sources: list[Path], zig: Path, target: Target) -> None:
    notices = {f"{folder.name} {version_of(folder)}": folder / "debian/copyright"
               for folder in sorted(sources)}
    for name, licence in (CXX_LIBRARIES | C_LIBRARIES.get(target.name, {})).items():
        notices[f"{name}, of zig {VERSION}"] = zig / "lib/zig" / licence
    notices[f"compiler-rt, of zig {VERSION}"] = zig / "LICENSE"
    text = INTRODUCTION + "\n" + "".join(f"  {title}\n" for title in notices)
    text += "".join(section(title, path.read_text(encoding="utf-8"))
                    for title, path in notices.items())
    # Debian's notices leave out the texts of the best-known licences.
    for name in sorted(set(re.findall(rf"{COMMON_LICENCES}/([\w.-]*\w)", text))):
        path = COMMON_LICENCES / name
        text += section(str(path), path.read_text(encoding="utf-8"))
    file.write_text(text, encoding="utf-8")
