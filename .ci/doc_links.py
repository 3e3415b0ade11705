"""Fails if a page that `cargo doc` has written links to a file or a heading that is not there.

Rustdoc checks links to items, but not links to files. A link such as `(mcts.md)` in included
Markdown works in the repository, and is dead in the crate's documentation.
"""

import sys
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from typing import Optional
from urllib.parse import unquote, urlsplit

# Below these headings, rustdoc copies the documentation of other crates, with their links.
FOREIGN_SECTIONS = {"trait-implementations", "synthetic-implementations", "blanket-implementations"}


class Page(HTMLParser):
    """The anchors of one page, and the links in the crate's own text on it."""

    def __init__(self) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.links: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, Optional[str]]]) -> None:
        attributes = dict(attrs)
        if anchor := attributes.get("id"):
            self.anchors.add(anchor)
        is_own_text = "main-content" in self.anchors and self.anchors.isdisjoint(FOREIGN_SECTIONS)
        link = attributes.get("href") or attributes.get("src")
        if link and tag in ("a", "img") and is_own_text:
            self.links.append(link)


@cache
def read(path: Path) -> Page:
    page = Page()
    page.feed(path.read_text(encoding="utf-8"))
    return page


def is_dead(path: Path, link: str) -> bool:
    parts = urlsplit(link)
    if parts.scheme:
        return False
    target = (path.parent / unquote(parts.path)).resolve() if parts.path else path
    if not target.is_file():
        return True
    # A link to the source names a range of lines, which is no anchor.
    if not parts.fragment or target.name.endswith(".rs.html"):
        return False
    return read(target).anchors.isdisjoint({parts.fragment, unquote(parts.fragment)})


def main(folder: Path) -> None:
    paths = sorted(folder.rglob("*.html"))
    if not any(read(path).links for path in paths):
        sys.exit(f"found no links to check in {folder}")
    dead = [f"{path}: {link}" for path in paths for link in read(path).links if is_dead(path, link)]
    if dead:
        sys.exit("\n".join(["dead links:", *dead]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
