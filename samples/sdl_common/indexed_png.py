"""Writes PNG files that have a palette."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path


def write_png(path: Path, rows: Sequence[bytes], palette: Sequence[str]) -> None:
    """Each byte of a row is an index into `palette`, whose colours are rrggbb or rrggbbaa."""
    colors = [bytes.fromhex(color.ljust(8, "f")) for color in palette]
    parts = {
        b"IHDR": struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0),
        b"PLTE": b"".join(color[:3] for color in colors),
        b"tRNS": bytes(color[3] for color in colors),
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND": b"",
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in parts.items()))
