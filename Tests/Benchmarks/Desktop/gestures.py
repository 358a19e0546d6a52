"""Drives Salon's window with a real pointer, and measures its frames and its answers."""

import contextlib
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

import numpy

from desktop import Desktop, Pixels, desktop_in, markers


@dataclass(frozen=True)
class Frame:
    #: By `time.monotonic`.
    shown: float
    #: In milliseconds of the main thread's CPU time.
    work: float
    rendering: float


class Window:
    def __init__(self, desktop: Desktop, salon: Path, probe: Path) -> None:
        self.desktop = desktop
        self.log = desktop.home / "frames"
        self.log.write_text("")
        self.process = desktop.start(salon, LD_PRELOAD=str(probe), FRAME_LOG=str(self.log))
        self.input = subprocess.Popen(
            ["xdotool", "-"], env=desktop.environment, stdin=subprocess.PIPE, text=True, bufsize=1)
        desktop.ignored |= {self.input.pid}
        time.sleep(3)

    def peak_megabytes(self) -> float:
        """The most that the window's own process has had in memory."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024

    def send(self, command: str, pause: float = 0) -> float:
        """Returns the moment at which the xdotool command was given."""
        assert self.input.stdin
        moment = time.monotonic()
        self.input.stdin.write(command + "\n")
        time.sleep(pause)
        return moment

    def frames(self, since: float) -> list[Frame]:
        """Without those in which nothing changed, which would flatter the percentiles."""
        rows = (line.split() for line in self.log.read_text().splitlines()[1:])
        return [Frame(int(a) / 1e6, int(b) / 1e3, int(c) / 1e3)
                for a, b, c in rows if int(a) / 1e6 > since and int(c) > 150]

    def wait(self, is_there: Callable[[Pixels], bool]) -> float:
        deadline = time.monotonic() + 10
        while True:
            pixels, now = self.desktop.look(), time.monotonic()
            if is_there(pixels):
                return now
            if now > deadline:
                self.desktop.save(self.desktop.home.with_suffix(".png"))
                raise TimeoutError(f"the screen did not change; see {self.desktop.home}.png")
            time.sleep(0.003)

    def pick_up(self, x: int, y: int) -> None:
        self.send(f"mousemove {x} {y}", 0.2)
        self.send("mousedown 1", 0.2)
        for step in (4, 10, 18, 28):
            self.send(f"mousemove {x + step} {y + step // 2}", 0.06)

    def scroll(self, seconds: float) -> list[Frame]:
        """Twenty clicks of the wheel a second, which is about two screens."""
        start = self.send("mousemove 700 400", 0.3) + 0.3
        while time.monotonic() < start + seconds:
            self.send("click --delay 0 5", 0.05)
        return self.frames(start)

    def drag(self, seconds: float) -> list[Frame]:
        """From the lift, sweeps to and fro over the rows, so that the gap keeps moving."""
        start = time.monotonic() + 0.3
        self.pick_up(330, 160)
        step = 0
        while time.monotonic() < start + seconds:
            step += 1
            x, y = abs(step * 14 % 1800 - 900), abs(step * 3 % 900 - 450)
            self.send(f"mousemove {1230 - x} {610 - y}", 0.012)
        self.send("mouseup 1", 0.6)
        return self.frames(start)

    def drop(self, photos: list[Path]) -> list[tuple[float, float]]:
        """Drops each from Thunar on an empty gallery: the ms to the placeholder and the picture."""
        folder = self.desktop.home / "Pictures"
        folder.mkdir(exist_ok=True)
        self.desktop.start("thunar", folder)
        time.sleep(2)
        find = ["xdotool", "search", "--onlyvisible", "--name", "Pictures"]
        self.desktop.run(*find, "windowsize", 500, 300, "windowmove", 0, 490)
        results = []
        for photo in photos:
            shutil.copy(photo, folder / "photo.jpg")
            time.sleep(1.5)
            self.desktop.run(*find, "windowraise")
            self.pick_up(232, 640)
            for x in range(300, 1101, 100):
                self.send(f"mousemove {x} 420", 0.04)
            time.sleep(0.7)
            gap = self.desktop.look()[15:70, 56:]
            released = self.send("mouseup 1")
            held = self.wait(lambda pixels: not numpy.array_equal(pixels[15:70, 56:], gap))
            shown = self.wait(lambda pixels: markers(pixels[15:70, 56:]) > 0)
            results.append(((held - released) * 1000, (shown - released) * 1000))
            self.send("mousemove 1100 420 click 1", 0.5)
            self.send("key ctrl+z", 0.5)
        return results


@contextlib.contextmanager
def window_in(home: Path, salon: Path, probe: Path, is_wayland: bool = False,
              **settings: object) -> Iterator[Window]:
    with desktop_in(home, **settings) as desktop:
        if is_wayland:
            desktop.nest_wayland()
        yield Window(desktop, salon, probe)
