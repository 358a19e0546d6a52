"""Times `salon export` beside the first release, and its resizing beside vipsthumbnail."""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable, Sequence

from corpus import BIG, Corpus

FIRST_RELEASE: str = "5a06920"
PROJECT: Path = Path(__file__).resolve().parents[3]
SCREEN_SIZED: Corpus = Corpus("screen-sized", 2000, 1_000_000, 90, 9)
ROUNDS: int = 3

Command = Sequence[str | Path]
Row = Callable[[str, float, str, dict[str, float], float], None]


@dataclass(frozen=True)
class Cost:
    seconds: float
    # The peak of the largest process, decoders included.
    megabytes: float


def first_release(work: Path) -> Path:
    """Builds it from the project's history, unless an earlier run has."""
    folder = work / FIRST_RELEASE
    program = folder / ".build/release/salon"
    if not program.exists():
        folder.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=PROJECT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        subprocess.run(["swift", "build", "-c", "release", "--static-swift-stdlib"], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return program


def measure(command: Command) -> Cost:
    os.sync()
    began = time.monotonic()
    process = subprocess.Popen(["/usr/bin/time", "--format=%M", *command], stdout=subprocess.DEVNULL,
                               stderr=subprocess.PIPE, text=True)
    errors = process.communicate()[1]
    if process.returncode != 0:
        raise RuntimeError(errors)
    return Cost(time.monotonic() - began, int(errors.split()[-1]) / 1024)


class ExportComparison:
    def __init__(self, salon: Path, work: Path, row: Row) -> None:
        self.work, self.row = work / "exports", row
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()
        self.outputs = 0
        self.big = sorted(BIG.folder(work).iterdir())
        many = sorted(SCREEN_SIZED.folder(work).iterdir())
        self.new: Command = [salon, "--library", self.work / "new"]
        self.old: Command = [first_release(work), "--library", self.work / "old"]
        for program in self.new, self.old:
            for gallery, files in ("2000", many), ("200", many[:200]), ("photos", self.big):
                measure([*program, "add", gallery, *files])

    def run(self) -> None:
        for name, kind in ("A PDF", "pdf"), ("A web page", "html"):
            self.beside_first_release(f"{name} of 2,000 pictures of 1 MP", "2000", kind)
            self.beside_first_release(f"{name} of 200 photos of 12 MP", "photos", kind)
        for name, kind in [("PDF", "pdf"), ("web page", "html"), ("folder", "folder"), ("document", "salon"),
                           ("mood board", "image")]:
            few, many = (measure(self.export(self.new, size, "--format", kind)) for size in ("200", "2000"))
            self.row(f"Memory for a {name} of 2,000", many.megabytes, "MB", {"of 200": few.megabytes}, 1.5)
        for size in 2048, 800:
            self.beside_vipsthumbnail(size)
        shutil.rmtree(self.work)

    def beside_first_release(self, work: str, gallery: str, kind: str) -> None:
        self.take_turns(work, lambda: self.export(self.new, gallery, "--format", kind, "--captions"),
                        FIRST_RELEASE, lambda: self.export(self.old, gallery, "--format", kind, "--captions"),
                        0.4)

    def beside_vipsthumbnail(self, size: int) -> None:
        """One process a core, with one thread each, is the fastest way to run it."""
        def peer() -> Command:
            output = self.output()
            output.mkdir()
            script = (f'printf "%s\\0" "$@" | VIPS_CONCURRENCY=1 xargs -0 -n 10 -P {os.cpu_count()} '
                      f'vipsthumbnail --size {size} --output "$0/%s.jpg[Q=85]"')
            return ["sh", "-c", script, output, *self.big]
        self.take_turns(f"Resizing 200 photos to {size:,} pixels",
                        lambda: self.export(self.new, "photos", "--size", str(size)),
                        "vipsthumbnail", peer, 1)

    def take_turns(self, work: str, own: Callable[[], Command], name: str, other: Callable[[], Command],
                   target: float) -> None:
        rounds = [(measure(own()).seconds, measure(other()).seconds) for _ in range(ROUNDS)]
        ours, theirs = zip(*rounds)
        self.row(work, median(ours), "s", {name: median(theirs)}, target)

    def export(self, program: Command, gallery: str, *options: str) -> Command:
        return [*program, "export", gallery, self.output(), *options]

    def output(self) -> Path:
        self.outputs += 1
        return self.work / f"out-{self.outputs}"
