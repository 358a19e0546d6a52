"""Homes with a library whose pictures count as analysed, so that a window on it comes to rest."""

import contextlib
import json
import sqlite3
import subprocess
from pathlib import Path

from corpus import SMALL


def fill(home: Path, salon: Path, count: int, work: Path) -> Path:
    """One gallery of small pictures. Beyond the corpus's size they repeat."""
    def run(*words: object) -> str:
        return subprocess.check_output([salon, *map(str, words)], env={"HOME": str(home)}, text=True)

    first, *rest = sorted(SMALL.folder(work).iterdir())[:count]
    added = json.loads(run("add", "G", "--json", first))
    run("index")
    added += json.loads(run("add", "G", "--json", *rest))
    repeat_analysis(home)
    for _ in range(count // SMALL.count - 1):
        run("move", "--copy", *(picture["id"] for picture in added))
    return home


def repeat_analysis(home: Path) -> None:
    """Gives every original the results of the first, since reading 10,000 for text takes very long."""
    with contextlib.closing(sqlite3.connect(home / ".local/share/salon/library.sqlite")) as library:
        keys = [(int.from_bytes(bytes.fromhex(sha256[:16]), "big", signed=True),)
                for sha256, in library.execute("SELECT sha256 FROM originals")]
    path = next(home.glob(".cache/salon/index/contents-*.sqlite"))
    with contextlib.closing(sqlite3.connect(path)) as index:
        index.executemany(
            "INSERT OR IGNORE INTO looks SELECT ?1, recipe, palette, ?1, ?1 FROM looks LIMIT 1", keys)
        index.executemany("INSERT OR IGNORE INTO lettering VALUES (?, 1, '')", keys)
        index.commit()
