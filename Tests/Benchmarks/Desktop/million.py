"""Libraries of up to a million pictures, each with a file of its own.

The first pictures are imported, so that the first screens are real. The rest are written straight into the
database, with tiny files, since importing them would take 20 minutes.
"""

import hashlib
import io
import random
import shutil
import sqlite3
import subprocess
from pathlib import Path

from PIL import Image

from corpus import SHAPES, SMALL

MILLION: int = 1_000_000
IMPORTED: int = 200
GALLERIES: int = 5000
TAGS: int = 1000
WORDS: list[str] = ["Harbour", "Café", "北京", "dunes", "portrait", "winter", "study"]


def position(number: int, offset: int = 0) -> bytes:
    """An order key after those that Salon gives the imported pictures."""
    return ((0x81 << 40) + 2 * number + offset).to_bytes(6, "big").rstrip(b"\0")


def pretend_backup(library: Path) -> None:
    """So that none falls due."""
    (library / "backups").mkdir()
    (library / "backups/000001-2020-01-01.sqlite").touch()


class Libraries:
    """They share one folder of originals, and each use gets a fresh copy of its database."""

    def __init__(self, salon: Path, maker: Path, work: Path) -> None:
        """`maker` is the oldest build that is to open them."""
        self.salon, self.maker, self.work, self.root = salon, maker, work, work / "million"
        if not (self.root / "done").exists():
            shutil.rmtree(self.root, ignore_errors=True)
            self.make()
            (self.root / "done").touch()
        for kind in "few", "one", "spread":
            if not (self.root / f"{kind}.sqlite").exists():
                self.settle(kind)

    def home(self, kind: str) -> Path:
        """`kind` is "few" for 10,000 in the gallery G, "one" for a million there, or "spread".

        With "-raw" after it, the library is in the maker's format.
        """
        home = self.work / f"million-{kind}"
        shutil.rmtree(home, ignore_errors=True)
        library = home / ".local/share/salon"
        library.mkdir(parents=True)
        shutil.copy(self.root / f"{kind}.sqlite", library / "library.sqlite")
        (library / "originals").symlink_to(self.root / ("few" if "few" in kind else "seed") / "originals")
        shutil.copytree(self.root / "seed/cache", home / ".cache/salon")
        return home

    def settle(self, kind: str) -> None:
        """An edit has Salon upgrade the library, and index the texts that were written behind its back."""
        library = self.home(f"{kind}-raw") / ".local/share/salon"
        pretend_backup(library)
        subprocess.run([self.salon, "--library", library, "edit", "1", "--title", "First"], check=True)
        (library / "library.sqlite").rename(self.root / f"{kind}.sqlite")
        shutil.rmtree(self.work / f"million-{kind}-raw")

    def make(self) -> None:
        seed = self.root / "seed"
        photos = sorted(SMALL.folder(self.work).iterdir())[:IMPORTED]
        subprocess.run([self.maker, "--library", seed, "add", "G", *photos], check=True,
                       stdout=subprocess.DEVNULL)
        database = sqlite3.connect(seed / "library.sqlite")
        database.execute("PRAGMA cache_size = -1000000")
        append(database, seed, range(IMPORTED + 1, 10_001))
        database.execute("VACUUM INTO ?", [str(self.root / "few-raw.sqlite")])
        shutil.copytree(seed / "originals", self.root / "few/originals")
        append(database, seed, range(10_001, MILLION + 1))
        database.execute("VACUUM INTO ?", [str(self.root / "one-raw.sqlite")])
        spread(database)
        database.execute("VACUUM INTO ?", [str(self.root / "spread-raw.sqlite")])
        database.close()
        (seed / "library.sqlite").unlink()


def append(database: sqlite3.Connection, library: Path, ids: range) -> None:
    picture = io.BytesIO()
    Image.radial_gradient("L").resize((48, 32)).save(picture, "JPEG")
    for prefix in range(256):
        (library / f"originals/{prefix:02x}").mkdir(exist_ok=True)
    chance = random.Random(ids.start)
    for number in ids:
        content = picture.getvalue() + str(number).encode()
        sha256 = hashlib.sha256(content).hexdigest()
        shape, colour = chance.choice(SHAPES), chance.getrandbits(24)
        (library / f"originals/{sha256[:2]}/{sha256}.jpg").write_bytes(content)
        title = f"{chance.choice(WORDS)} {chance.randrange(MILLION)}"
        taken = f"{2020 + number % 6}-05-{1 + number % 28:02}T12:{number % 60:02}:00"
        database.execute(
            "INSERT INTO originals (id, sha256, stars, byte_count, format, width, height, frame_count,"
            " has_alpha, average_color, taken_at) VALUES (?, ?, ?, ?, 'jpeg', ?, 1000, 1, 0, ?, ?)",
            [number, sha256, number % 6, len(content), round(1000 * shape), colour, taken])
        database.execute(
            "INSERT INTO pictures (id, gallery, position, state, sha256, original, aspect_ratio,"
            " average_color, added_at) VALUES (?1, 1, ?2, 'ready', ?3, ?1, ?4, ?5, 1700000000000000)",
            [number, position(number), sha256, shape, colour])
        database.execute("INSERT INTO texts (id, title, search_text) VALUES (?, ?, ?)",
                         [number, title, title.lower().replace("é", "e")])
    database.commit()


def spread(database: sqlite3.Connection) -> None:
    """Moves all but the imported pictures to galleries on three levels, with sections and tags."""
    size = MILLION // GALLERIES
    for gallery in range(2, GALLERIES + 1):
        first = (gallery - 1) * size + 1
        parent = gallery // 20 if gallery >= 40 else None
        database.execute("INSERT INTO galleries (id, name, position, parent) VALUES (?, ?, ?, ?)",
                         [gallery, f"Gallery {gallery}", position(gallery), parent])
        database.execute("UPDATE pictures SET gallery = ? WHERE id >= ? AND id < ?",
                         [gallery, first, first + size])
        for number in first + size // 3, first + 2 * size // 3:
            database.execute("INSERT INTO sections (gallery, position, name) VALUES (?, ?, ?)",
                             [gallery, position(number, 1), f"From {number}"])
    database.executemany("INSERT INTO tags VALUES (?1, ?2, ?2)",
                         [(tag, f"tag{tag}") for tag in range(1, TAGS + 1)])
    for factor in 1, 7, 31:
        database.execute(
            "INSERT OR IGNORE INTO taggings SELECT 1 + (id * ?1 + id / ?2) % ?2, id FROM originals",
            [factor, TAGS])
    database.commit()
