"""Measures the commands and the window on a million pictures, beside 10,000 and beside another build."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

from camera import CAMERA
from corpus import SMALL
from exports import Cost, Row, measure
from launches import Gallery, committed, launch
from million import MILLION, Libraries, pretend_backup

ROUNDS: int = 3


class ScaleComparison:
    def __init__(self, programs: Path, work: Path, row: Row) -> None:
        self.salon, self.tool, self.work, self.row = programs / "salon", programs / "salon-bench", work, row
        self.libraries = Libraries(self.salon, Path(os.environ.get("BESIDE", programs)) / "salon", work)

    def run(self) -> None:
        for kind, name in ("one", "in one gallery"), ("spread", "in 5,000 galleries"):
            print(f"| **A million {name}** | | | | |")
            self.opening(kind)
            self.commands(kind)
            self.gestures(kind)
        many, few = (self.cost(self.library(kind), "check", rounds=1) for kind in ("spread", "few"))
        work = f"`salon check` in {many.seconds:.0f} s: memory"
        self.row(work, many.megabytes, "MB", {"10,000": few.megabytes}, 1.5)
        if "BESIDE" in os.environ:
            self.beside(Path(os.environ["BESIDE"]) / "salon")

    def library(self, kind: str) -> Path:
        return self.libraries.home(kind) / ".local/share/salon"

    def cost(self, library: Path, *words: str | Path, rounds: int = ROUNDS) -> Cost:
        costs = [measure([self.salon, "--library", library, *words]) for _ in range(rounds)]
        return Cost(median(cost.seconds for cost in costs), median(cost.megabytes for cost in costs))

    def commands(self, kind: str) -> None:
        libraries = self.library(kind), self.library("few")
        for form in "folder", "salon":
            target = self.work / f"million-export.{form}"
            many, few = (self.cost(library, "export", "G", target, "7", "--force", "--format", form)
                         for library in libraries)
            self.row(f"Exporting one ID as `{form}`", many.seconds, "s", {"10,000": few.seconds}, 1.5)
        many, few = (self.cost(library, "find", "harbour 4711") for library in libraries)
        self.row("`salon find`, cold", many.seconds, "s", {"10,000": few.seconds}, 3)
        due = self.cost(libraries[0], "edit", "7", "--stars", "5", rounds=1)
        wait_for_backup(libraries[0])
        other = self.cost(libraries[0], "edit", "8", "--stars", "5", rounds=1)
        self.row("`salon edit` when a backup is due", due.seconds, "s", {"otherwise": other.seconds}, 1.5)

    def opening(self, kind: str) -> None:
        """The analysis is paused, since its helpers would add the same memory to both sides."""
        gallery = Gallery("Salon", [str(self.salon)], committed, preferences={"isAnalysisPaused": True})
        corpus = SMALL.folder(self.work)
        homes = self.libraries.home(kind), self.libraries.home("few")
        runs = [[launch(gallery, corpus, home, settle=3) for home in homes] for _ in range(ROUNDS + 1)][1:]
        many, few = (median(run[index].full for run in runs) for index in (0, 1))
        self.row("Opening, to a full screen", many, "s", {"10,000": few}, 1.5)
        many, few = (median(run[index].megabytes for run in runs) for index in (0, 1))
        self.row("Memory then", many, "MB", {"10,000": few}, 1.5)

    def gestures(self, kind: str) -> None:
        library = self.library(kind)
        command = [self.tool, "million", library, CAMERA.folder(self.work)]
        for line in subprocess.check_output(command, text=True).splitlines():
            name, value, unit, budget = line.split("\t")
            self.row(name, float(value), unit, {"budget": float(budget)}, 1)
        wait_for_backup(library)

    def beside(self, other: Path) -> None:
        print(f"| **{MILLION:,} in one gallery, beside the other build** | | | | |")
        bounds = (["list", "G", "--json"], 0.2, 60), (["sort", "G", "--by", "name"], 0.33, 250)
        for words, share, megabytes in bounds:
            costs = []
            for program, kind in (self.salon, "one"), (other, "one-raw"):
                library = self.library(kind)
                pretend_backup(library)
                costs.append(measure([program, "--library", library, *words]))
            own, earlier = costs
            self.row(f"`salon {' '.join(words)}`", own.seconds, "s", {"the other": earlier.seconds}, share)
            self.row(f"Its memory, where the other takes {earlier.megabytes:.0f} MB", own.megabytes, "MB",
                     {"budget": megabytes}, 1)


def wait_for_backup(library: Path) -> None:
    deadline = time.monotonic() + 300
    while (library / "backups/.helper").exists():
        if time.monotonic() > deadline:
            raise TimeoutError(f"no backup of {library} was made")
        time.sleep(0.5)
