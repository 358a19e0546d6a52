"""Times any gallery from outside: by what is on its screen, and by the files that it has made."""

import contextlib
import os
import sqlite3
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

import numpy

from desktop import Desktop, desktop_in, evict, markers

GEEQIE: str = """<gq><global><filter><file_type key="jpeg" enabled="true"
extensions=".jpg;.png;.webp;.heic" description="Photos" file_class="1"/></filter></global>
<layout id="main" file_view_type="1"
show_thumbnails="true" main_window.w="1280" main_window.h="800" main_window.hdivider_pos="1100"
main_window.vdivider_pos="60"/></gq>"""


@dataclass(frozen=True)
class Gallery:
    name: str
    command: list[str]
    #: How many pictures it has finished, given its home.
    finished: Callable[[Path], int]
    #: A shell command for a new home. $1 is the corpus.
    setup: str = "true"
    environment: dict[str, str] = field(default_factory=dict)
    preferences: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Launch:
    #: Seconds until the number of pictures on screen first reached the one that it ended on.
    full: float
    #: Seconds until all pictures were finished. Infinite if they never were.
    done: float
    visible: int
    megabytes: float


def thumbnails(folder: str) -> Callable[[Path], int]:
    def count(home: Path) -> int:
        return sum(len(files) for path, _, files in os.walk(home / folder) if "fail" not in path)
    return count


def committed(home: Path) -> int:
    path = home / ".local/share/salon/library.sqlite"
    with contextlib.suppress(sqlite3.OperationalError):
        with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
            return int(database.execute("SELECT count(*) FROM originals").fetchone()[0])
    return 0


GTHUMB: Gallery = Gallery("gThumb", ["gthumb", "{}"], thumbnails(".cache/thumbnails"))
# Its default is a list of names, so it is given an icon view over most of the window.
GEEQIE_ICONS: Gallery = Gallery(
    "Geeqie", ["geeqie", "--disable-clutter", "{}"], thumbnails(".cache"),
    f"mkdir -p .config/geeqie; echo '{GEEQIE}' >.config/geeqie/geeqierc.xml")
# It imports in place, without copying, by watching the folder.
SHOTWELL: Gallery = Gallery(
    "Shotwell", ["shotwell"], thumbnails(".cache/shotwell/thumbs/thumbs360"),
    """p=org.yorba.shotwell.preferences; gsettings set $p.ui show-welcome-dialog false
    gsettings set $p.files auto-import true; gsettings set $p.files import-dir "$1" """)


def watch(desktop: Desktop, start: Callable[[], object], left: Callable[[], int] | None,
          patience: float, settle: float) -> Launch:
    """Ends once the program has been idle for `settle` seconds, or has had no picture `left` for as long."""
    screens, done = [(0.0, desktop.look())], float("inf")
    busy, checked, checked_cpu, next_count = 0.0, 0.0, desktop.cpu_seconds(), 0.0
    began = time.monotonic()
    start()
    while True:
        # Closely at first, and later without taking the program's cores.
        time.sleep(0.01 if time.monotonic() - began < 3 else 0.05)
        pixels, now = desktop.look(), time.monotonic() - began
        if not numpy.array_equal(pixels, screens[-1][1]):
            screens.append((now, pixels))
        if left and done > now > next_count:
            done = now if left() <= 0 else done
            next_count = now + max(0.04, 30 * (time.monotonic() - began - now))
        if now - checked >= 0.5:
            cpu = desktop.cpu_seconds()
            busy = now if cpu - checked_cpu > 0.1 * (now - checked) else busy
            checked, checked_cpu = now, cpu
        if now > patience or now - min(busy, done) > settle:
            break
    # Counted only now, since counting would take a core from the program.
    visible = markers(screens[-1][1])
    full = next((moment for moment, pixels in screens if 0 < visible <= markers(pixels)), float("inf"))
    return Launch(full, done, visible, desktop.megabytes())


def launch(gallery: Gallery, corpus: Path, home: Path, patience: float = 90,
           settle: float = 2.5, adds: bool = False) -> Launch:
    """A home that exists is a reopening, unless it `adds` the corpus. The last frame is kept beside it."""
    is_new = not home.exists()
    total = len(os.listdir(corpus)) if is_new or adds else 0
    with desktop_in(home, **gallery.preferences) as desktop:
        if is_new:
            desktop.run("sh", "-ec", gallery.setup, "-", corpus)
        os.sync()
        evict(corpus)
        command = [word.replace("{}", str(corpus)) for word in gallery.command]
        result = watch(
            desktop, lambda: desktop.start(*command, stdout=None, **gallery.environment),
            (lambda: total - gallery.finished(home)) if total else None, patience, settle)
        desktop.save(home.with_suffix(".png"))
        return result
