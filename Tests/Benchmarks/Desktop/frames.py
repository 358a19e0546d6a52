"""Measures the frames of a drag and a scroll: at rest, during an import and during indexing."""

import shutil
import time
from pathlib import Path
from statistics import median
from typing import Iterable

from camera import CAMERA
from corpus import SMALL
from exports import Row
from gestures import Frame, window_in


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[int((len(ordered) - 1) * share)]


def report(work: str, frames: list[Frame], row: Row) -> None:
    times = [frame.work for frame in frames]
    rendering = median(frame.rendering for frame in frames)
    remark = (f"{len(frames)} frames, median {median(times):.1f} ms, worst {max(times):.1f} ms,"
              f" and {rendering:.1f} ms for rendering")
    row(f"A frame {work} ({remark})", percentile(times, 0.99), "ms", {"budget": 4}, 1)


def compare(library: Path, salon: Path, probe: Path, work: Path, row: Row) -> None:
    for backend in "X11", "Wayland":
        home = work / f"frames-{backend}"
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(library, home)
        print(f"| **On {backend}** | | | | |")
        with window_in(home, salon, probe, is_wayland=backend == "Wayland") as window:
            report("while dragging", window.drag(6), row)
            report("while scrolling", window.scroll(6), row)
            window.desktop.run(salon, "--gallery", "G", CAMERA.folder(work))
            report("while dragging during an import", window.drag(5), row)
            # The analysis of those photos begins a second after the last, and takes minutes.
            time.sleep(8)
            report("while dragging during indexing", window.drag(6), row)
            window.send("key Home", 1)
            report("while scrolling during indexing", window.scroll(6), row)
            window.desktop.run(salon, SMALL.folder(work))
            report("while scrolling through 10,000 that are added again", window.scroll(3), row)
        shutil.rmtree(home)
        with window_in(home, salon, probe, is_wayland=backend == "Wayland") as window:
            window.desktop.run(salon, SMALL.folder(work))
            report("while scrolling through an import of 10,000", window.scroll(6), row)
