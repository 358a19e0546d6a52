"""Times the window's imports beside other galleries, with and without the processor's SHA instructions."""

import contextlib
import sqlite3
import subprocess
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Callable

from camera import CAMERA
from corpus import BIG, SMALL
from exports import Row
from launches import GEEQIE_ICONS, GTHUMB, SHOTWELL, Gallery, Launch, committed, launch

#: Makes libcrypto hash as on a processor without SHA instructions.
WITHOUT_SHA: dict[str, str] = {"OPENSSL_ia32cap": ":~0x20000000"}
#: Cells so small that a screen holds at least as many as gThumb's.
SMALL_CELLS: dict[str, object] = {"cellSize": 140}


def repeated(home: Path) -> int:
    """How many pictures were found to be in their gallery already."""
    path = home / ".local/share/salon/library.sqlite"
    with contextlib.closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        query = "SELECT count(*) FROM pictures WHERE lifecycle IN ('undone', 'cancelled')"
        return int(database.execute(query).fetchone()[0])


class ImportComparison:
    def __init__(self, salon: Path, new_home: Callable[[str], Path], work: Path, row: Row, runs: int) -> None:
        self.new_home, self.work, self.row, self.runs = new_home, work, row, runs
        self.salon = Gallery("Salon", [str(salon), "{}"], committed)
        self.tool = salon.with_name("salon-bench")

    def new_photos(self) -> None:
        for corpus, name in (CAMERA, "200 photos from cameras, mixed formats"), (BIG, "200 plain JPEGs"):
            print(f"| **{name}** | | | | |")
            self.photos(corpus.folder(self.work))
            own, other, _ = subprocess.check_output([self.tool, "skim", corpus.folder(self.work)]).split()
            self.row("Reading one JPEG for its thumbnail", float(own), "ms", {"libjpeg": float(other)}, 1)

    def photos(self, folder: Path) -> None:
        """The programs take turns, so that a slow spell of the machine falls on them all."""
        masked = replace(self.salon, name="masked", environment=WITHOUT_SHA)
        own = [self.salon, masked]
        own += [replace(gallery, name=f"{gallery.name}-small", preferences=SMALL_CELLS) for gallery in own]
        results: dict[str, list[Launch]] = {}
        for _ in range(self.runs):
            for gallery in *own, GTHUMB, GEEQIE_ICONS:
                result = launch(gallery, folder, self.new_home(f"{gallery.name}-{folder.name}"))
                results.setdefault(gallery.name, []).append(result)
        full = {name: median(run.full for run in runs) for name, runs in results.items()}
        done = {name: median(run.done for run in runs) for name, runs in results.items()}
        cells = {name: runs[-1].visible for name, runs in results.items()}
        peers = GTHUMB.name, GEEQIE_ICONS.name
        screens = {f"{peer} ({cells[peer]} cells)": full[peer] for peer in peers}
        endings = {peer: done[peer] for peer in peers}
        for name, remark, bound in ("Salon", "", 0.5), ("masked", ", without SHA instructions", 0.55):
            for variant, share in (name, 0.33), (f"{name}-small", 0.5):
                self.row(f"A first screen of {cells[variant]}{remark}", full[variant], "s", screens, share)
            self.row(f"Until all are done{remark}", done[name], "s", endings, bound)

    def small_pictures(self) -> None:
        folder, first, again = SMALL.folder(self.work), [], []
        for _ in range(min(self.runs, 3)):
            home = self.new_home("Salon-small")
            first.append(launch(self.salon, folder, home, 300, settle=1).done)
            again.append(launch(replace(self.salon, finished=repeated), folder, home, 300, 1, adds=True).done)
        self.row("Adding the same 10,000 again", median(again), "s", {"the first time": median(first)}, 0.25)
        peer = launch(SHOTWELL, folder, self.new_home("Shotwell-small"), 600, settle=10).done
        self.row("Importing 10,000 small pictures", median(first), "s", {"Shotwell": peer}, 0.1)
