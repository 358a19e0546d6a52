#!/usr/bin/python3
"""Runs Salon and its peers on the same files, and prints the table of docs/performance.md.

  compare.py PROGRAMS WORK [PART...]

PROGRAMS is the folder of a release build, and WORK keeps the corpora and the last screenshots.
"""

import ctypes
import os
import random
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any, Callable

import boards
import frames
import libraries
import looking
import moving
from corpus import BIG, HUGE, LARGE, PHOTOS, SMALL
from desktop import PR_SET_CHILD_SUBREAPER
from exports import SCREEN_SIZED, ExportComparison
from frames import percentile
from gestures import window_in
from imports import ImportComparison
from launches import GEEQIE_ICONS, GTHUMB, Gallery, committed, launch
from scale import ScaleComparison

RUNS: int = int(os.environ.get("RUNS", 5))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(work: str, salon: float, unit: str, others: dict[str, float], target: float) -> None:
    """The ratio is to the least of `others`."""
    ratio = salon / min(others.values())
    beside = ", ".join(f"{name} {figure(value)} {unit}" for name, value in others.items())
    verdict = "" if ratio <= target else ", **missed**"
    print(f"| {work} | {figure(salon)} {unit} | {beside} | {ratio:.2f} | {target}{verdict} |", flush=True)


class Comparison:
    def __init__(self, programs: Path, work: Path) -> None:
        self.salon, self.tool, self.work = programs / "salon", programs / "salon-bench", work
        self.big, self.small = BIG.folder(work), SMALL.folder(work)
        self.reopening = Gallery("Salon", [str(self.salon)], committed)
        self.probe = work / "frame-probe.so"
        self.notes: list[str] = []
        source = Path(__file__).with_name("frame-probe.c")
        flags = subprocess.check_output(["pkg-config", "--cflags", "gtk4"], text=True).split()
        subprocess.run(["cc", "-shared", "-fPIC", "-o", self.probe, source, *flags], check=True)

    def new_home(self, name: str) -> Path:
        """Old ones are deleted at the end, since ext4 is slow to reuse what was just freed."""
        if (self.work / name).exists():
            (self.work / "old").mkdir(exist_ok=True)
            (self.work / name).rename(self.work / "old" / str(time.time_ns()))
        return self.work / name

    def library(self, count: int) -> Path:
        return libraries.fill(self.new_home(f"salon-{count}"), self.salon, count, self.work)

    def reopen(self, homes: dict[str, tuple[Gallery, Path]]) -> tuple[dict[str, float], ...]:
        """The median seconds to a full screen, and megabytes. The first launch only warms up."""
        runs = [{name: launch(gallery, self.small, home, settle=5) for name, (gallery, home) in homes.items()}
                for _ in range(RUNS + 1)][1:]
        return ({name: median(run[name].full for run in runs) for name in homes},
                {name: median(run[name].megabytes for run in runs) for name in homes})

    def reopening_beside_peers(self) -> None:
        homes = {peer.name: (peer, self.new_home(f"{peer.name}-small"))
                 for peer in (GTHUMB, GEEQIE_ICONS)}
        homes["Salon"] = self.reopening, self.library(10_000)
        if "BESIDE" in os.environ:
            other = Path(os.environ["BESIDE"]) / "salon"
            home = libraries.fill(self.new_home("other-10000"), other, 10_000, self.work)
            homes["the other"] = Gallery("the other", [str(other)], committed), home
        seconds, sizes = self.reopen(homes)
        for work, values, unit, share in (("Reopening 10,000, to a full screen", seconds, "s", 0.26),
                                          ("Memory with those open", sizes, "MB", 0.36)):
            own, earlier = values.pop("Salon"), values.pop("the other", None)
            row(work, own, unit, values, share)
            if earlier:
                row("The same, beside the other build", own, unit, {"the other": earlier}, 1.05)

    def large_gallery(self) -> None:
        home = self.library(100_000)
        seconds, sizes = self.reopen({
            "1,000 pictures": (self.reopening, self.library(1000)), "own": (self.reopening, home)})
        row("Reopening 100,000", seconds.pop("own"), "s", seconds, 1.5)
        row("Memory with those open", sizes.pop("own"), "MB", sizes, 1.5)
        edits = subprocess.check_output([self.tool, "edits", home / ".local/share/salon"], text=True)
        for name, milliseconds, budget in (line.split("\t") for line in edits.splitlines()):
            row(name, float(milliseconds), "ms", {"budget": float(budget)}, 1)
        frames.compare(home, self.salon, self.probe, self.work, row)

    def answers(self) -> None:
        photos = sorted(self.big.iterdir())
        with window_in(self.new_home("salon-drop"), self.salon, self.probe) as window:
            held, shown = zip(*window.drop(photos[:9]))
            row("A dropped photo’s placeholder", median(held), "ms", {"one frame": 16.7}, 1)
            row("Its picture", median(shown), "ms", {"budget": 150}, 1)
        with window_in(self.work / "salon-drop", self.salon, self.probe) as window:
            window.desktop.ignored |= {window.desktop.bus}
            # Past the decoders' end, and the threads' that have nothing to do.
            time.sleep(20)
            before = window.desktop.wakeups(), window.desktop.cpu_seconds()
            time.sleep(20)
            wakeups, cpu = window.desktop.wakeups() - before[0], window.desktop.cpu_seconds() - before[1]
            print(f"| Idle for 20 s | {wakeups} wakeups, {cpu:.2f} s of CPU | | | none |")

    def still_home(self, name: str, *sources: Path) -> Path:
        """A home with these pictures. Animations are off, so that a change on the screen is the answer."""
        home = self.new_home(name)
        subprocess.run([self.salon, "add", "G", *sources], env={"HOME": str(home)}, check=True,
                       stdout=subprocess.DEVNULL)
        (home / ".config/gtk-4.0").mkdir(parents=True)
        (home / ".config/gtk-4.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
        return home

    def looking(self) -> None:
        home = self.still_home("salon-look", LARGE.folder(self.work))
        with window_in(home, self.salon, self.probe) as window:
            for key, place in [("Return", "the viewer"), ("F5", "a presentation")]:
                window.send(f"key Home {key}", 3)
                counts, times = zip(*looking.step(window, 15))
                row(f"The next 24 MP photo in {place}, at worst", max(counts), "frame", {"budget": 1}, 1)
                self.notes.append(f"From the key to the next photo in {place}: {median(times):.0f} ms")
                short, long = (median(looking.hold(window, count) for _ in range(RUNS)) for count in (6, 38))
                row("Sharp there after a key was held for 38 photos", long, "ms", {"for 6": short}, 1.5)
                window.send("key Escape", 1)
        home = self.still_home("salon-huge", HUGE.folder(self.work))
        with window_in(home, self.salon, self.probe) as window:
            window.send("key Home Return", 4)
            sharp, own, everything = looking.pan_at_full_size(window)
            row("The window with 200 MP at 100%, at its peak", own, "MB", {"budget": 400}, 1)
            self.notes.append(f"200 MP at 100%: sharp in {sharp:.0f} ms; all processes {everything:.0f} MB")
        turns = {}
        for count in (20, 1000):
            home = self.still_home(f"salon-turn-{count}", *sorted(self.small.iterdir())[:count])
            with window_in(home, self.salon, self.probe) as window:
                turns[count] = median(looking.turn_all(window, 9))
        row("Turning 1,000, until it shows", turns[1000], "ms", {"budget": 100}, 1)
        self.notes.append(f"Turning 20, until it shows: {turns[20]:.0f} ms")

    def board(self) -> None:
        """Of its 2,000 photos, 200 have 12 megapixels and the others one. They are mixed."""
        photos = sorted(self.big.iterdir()) + sorted(SCREEN_SIZED.folder(self.work).iterdir())[:1800]
        random.Random(1).shuffle(photos)
        home = self.still_home("salon-board", *photos)
        subprocess.run([self.salon, "index"], env={"HOME": str(home)}, check=True, stdout=subprocess.DEVNULL)
        with window_in(home, self.salon, self.probe) as window:
            window.send("key Home w", 2)
            frames.report("while panning a board of 2,000", boards.pan(window, 10), row)
            window.send("key Escape a", 2)
            zooming, waits = boards.zoom(window, 6)
            frames.report("while zooming it", zooming, row)
            window.send("key ctrl+0", 2)
            frames.report("while panning with all in view", boards.pan(window, 2), row)
            row("The window at its peak there", window.peak_megabytes(), "MB", {"budget": 300}, 1)
            self.notes.append(f"Sharp after a zoom: median {median(waits):.0f} ms, worst {max(waits):.0f} ms")

    def analysis(self) -> None:
        """The window while the model of SALON_MODEL is at work on 200 photos, and once it is done."""
        homes = {name: self.new_home(f"salon-{name}") for name in ("working", "paused")}
        settings: dict[str, dict[str, Any]] = {name: {"isAnalysisPaused": name == "paused"} for name in homes}
        for home in homes.values():
            subprocess.run([self.salon, "add", "G", self.big], env={"HOME": str(home)}, check=True,
                           stdout=subprocess.DEVNULL)
            (home / ".local/share/salon-model").symlink_to(Path(os.environ["SALON_MODEL"]).resolve())
        work: dict[str, list[float]] = {name: [] for name in homes}
        for _ in range(3):
            for name, home in homes.items():
                shutil.rmtree(home / ".cache/salon/index", ignore_errors=True)
                with window_in(home, self.salon, self.probe, **settings[name]) as window:
                    time.sleep(8)
                    work[name] += [frame.work + frame.rendering for frame in window.drag(10)]
        for share, label in (0.5, "median"), (0.99, "99th percentile"):
            row(f"A drag’s frame during analysis, {label}", percentile(work["working"], share), "ms",
                {"paused": percentile(work["paused"], share)}, 1.1)
        subprocess.run([self.salon, "index"], env={"HOME": str(homes["working"])}, check=True,
                       stdout=subprocess.DEVNULL)
        runs = [{name: launch(replace(self.reopening, preferences=settings[name]), self.big, home, settle=5)
                 for name, home in homes.items()}
                for _ in range(2 * RUNS)]
        for label, unit, value in (("Reopening, to a full screen", "s", lambda run: run.full),
                                   ("Memory at rest", "MB", lambda run: run.megabytes)):
            own, other = (median(value(run[name]) for run in runs) for name in homes)
            row(f"{label}, with a model and an index", own, unit, {"paused": other}, 1.05)

    def beside_another_build(self) -> None:
        """BESIDE is the folder of that build's programs. They take turns, and each goes first as often."""
        programs = {"this": self.salon, "other": Path(os.environ["BESIDE"]) / "salon"}
        camera = sorted(PHOTOS.glob("*.jpg"))
        for work, sources in [("200 photos", [self.big]), ("10,000 small pictures", [self.small]),
                              (f"{len(camera)} photos with a camera’s metadata", camera)]:
            seconds: dict[str, list[float]] = {name: [] for name in programs}
            for run in range(RUNS):
                for name in sorted(programs, reverse=run % 2 == 1):
                    command = [programs[name], "--library", self.new_home(f"add-{name}"), "add", "G"]
                    os.sync()
                    began = time.monotonic()
                    subprocess.run([*command, *sources], check=True, stdout=subprocess.DEVNULL)
                    seconds[name].append(time.monotonic() - began)
            other = {"the other": median(seconds["other"])}
            row(f"`salon add` of {work}", median(seconds["this"]), "s", other, 1.05)
        starts: dict[str, list[float]] = {name: [] for name in programs}
        for name, program in programs.items():
            launch(Gallery(name, [str(program), "{}"], committed), self.big, self.new_home(f"start-{name}"))
        for run in range(2 * RUNS):
            for name in sorted(programs, reverse=run % 2 == 1):
                gallery = Gallery(name, [str(programs[name])], committed)
                starts[name].append(launch(gallery, self.big, self.work / f"start-{name}", settle=0.9).full)
        other = {"the other": median(starts["other"])}
        row("Reopening 200, to a full screen", median(starts["this"]), "s", other, 1)
        subprocess.run([self.salon, "index"], env={"HOME": str(self.work / "start-this")}, check=True,
                       stdout=subprocess.DEVNULL)
        sizes = {name: median(
            launch(Gallery(name, [str(program)], committed), self.big, self.work / f"start-{name}",
                   settle=5).megabytes for _ in range(RUNS)) for name, program in programs.items()}
        row("Memory at rest with those open", sizes["this"], "MB", {"the other": sizes["other"]}, 1.05)


def main() -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    comparison = Comparison(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    importing = ImportComparison(comparison.salon, comparison.new_home, comparison.work, row, RUNS)
    parts: dict[str, Callable[[], None]] = {
        "photos": importing.new_photos, "reopen": comparison.reopening_beside_peers,
        "import": importing.small_pictures, "large": comparison.large_gallery,
        "answers": comparison.answers, "looking": comparison.looking,
        "exports": lambda: ExportComparison(comparison.salon, comparison.work, row).run(),
        "million": lambda: ScaleComparison(comparison.salon.parent, comparison.work, row).run(),
        "board": comparison.board, "moving": lambda: moving.compare(comparison.salon, comparison.work, row),
    }
    if "SALON_MODEL" in os.environ:
        parts["analysis"] = comparison.analysis
    if "BESIDE" in os.environ:
        parts["beside"] = comparison.beside_another_build
    print(f"On {os.cpu_count()} cores.\n\n| Work | Salon | Beside | Ratio | At most |\n|---|---|---|---|---|")
    for name in sys.argv[3:] or parts:
        parts[name]()
    shutil.rmtree(comparison.work / "old", ignore_errors=True)
    print("", *(f"- {note}." for note in comparison.notes), sep="\n")


if __name__ == "__main__":
    main()
