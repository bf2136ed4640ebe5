"""Finds the fenced blocks and the links in a Markdown page."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass

FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)
CODE_SPAN = re.compile(r"`[^`\n]*`")
LOCAL_LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)")


@dataclass(frozen=True)
class Block:
    line: int  # Of the opening fence.
    language: str
    marks: dict[str, str]
    text: str


def blocks(page: str) -> list[Block]:
    found = []
    for fence in FENCE.finditer(page):
        language, *words = shlex.split(fence[3]) or [""]
        marks = {name: value for name, _, value in (word.partition("=") for word in words)}
        line = page.count("\n", 0, fence.start()) + 1
        text = re.sub(f"^{fence[1]}", "", fence[4], flags=re.MULTILINE)
        found.append(Block(line, language, marks, text))
    return found


def linked_files(page: str) -> list[str]:
    return LOCAL_LINK.findall(CODE_SPAN.sub("", FENCE.sub("", page)))
