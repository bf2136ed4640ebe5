"""Each link from one of the given pages to a file of the project leads somewhere."""

import sys
from pathlib import Path

from markdown import linked_files

links = [(page, link) for page in map(Path, sys.argv[1:])
         for link in linked_files(page.read_text(encoding="utf-8"))]
assert links, "no links were found"
sys.exit("\n".join(f"{page}: there is no {link}" for page, link in links
                   if not (page.parent / link).exists()) or None)
