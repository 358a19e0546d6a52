#!/usr/bin/env python3
"""Prints the manual and its reference pages as one HTML file, with the pictures inside it.

One file is all that a portal hands to a browser.
"""

import base64
import re
import sys
from pathlib import Path

import markdown  # type: ignore[import]

HERE: Path = Path(__file__).resolve().parent
DOCS: Path = HERE.parent.parent / "docs"
PAGES: list[str] = [
    "manual", "keys", "importing", "pictures", "ordering", "organising", "finding", "looking", "board",
    "exporting", "moving", "installing", "command-line", "formats", "reliability", "performance",
]


def section(page: str) -> str:
    """A page as HTML. Its headings' IDs start with its name, so that they are unique in the file."""

    def link(match: re.Match[str]) -> str:
        target, heading, words = match[1] or page, match[2], match[3]
        if target not in PAGES:
            return words
        anchor = f"{target}--{heading}" if heading else target
        return f'<a href="#{anchor}">{words}</a>'

    def picture(match: re.Match[str]) -> str:
        return f'src="data:image/jpeg;base64,{base64.b64encode((DOCS / match[1]).read_bytes()).decode()}"'

    source = (DOCS / f"{page}.md").read_text(encoding="utf-8")
    # A bar in a table's cell is escaped even inside code, where this parser would show the backslash.
    html = markdown.markdown(source, extensions=["tables", "fenced_code", "toc"]).replace("\\|", "|")
    html = re.sub(r'(<h\d id=")', rf"\1{page}--", html)
    html = re.sub(r'(?s)<a href="(?:([\w-]+)\.md)?(?:#([\w-]+))?">(.*?)</a>', link, html)
    html = re.sub(r'src="([^"]+\.jpg)"', picture, html)
    return f'<section id="{page}">\n{html}\n</section>'


def main() -> None:
    body = "\n".join(map(section, PAGES))
    broken = set(re.findall(r'href="#([^"]+)"', body)) - set(re.findall(r' id="([^"]+)"', body))
    if broken:
        sys.exit(f"The manual has links that lead nowhere: {', '.join(sorted(broken))}")
    frame = (HERE / "frame.html").read_text(encoding="utf-8")
    sys.stdout.buffer.write(frame.replace("<!-- pages -->", body).encode())


if __name__ == "__main__":
    main()
