#!/usr/bin/python3
"""Takes the manual's screenshots in Salon's real window: screenshots.py SALON FOLDER.

The photographs are those of Debian's budgie-backgrounds, which are in the public domain (CC0).
"""

import ctypes
import sys
import tempfile
import time
from pathlib import Path

import numpy
from PIL import Image, ImageOps

from desktop import PR_SET_CHILD_SUBREAPER, Desktop, desktop_in

BACKGROUNDS: Path = Path("/usr/share/backgrounds/budgie")
# A file's name, its title and the shape that it is cropped to.
PHOTOGRAPHS: list[tuple[str, str, float]] = [
    ("lake-sherburne", "Lake Sherburne", 1.5), ("perched-osprey", "An osprey on its perch", 0.8),
    ("tea-gardens", "Tea gardens", 1.5), ("blue-periwinkle", "Periwinkle", 1),
    ("ocean-waves", "Ocean waves", 1.33), ("canyon-wren", "Canyon wren", 1),
    ("extreme-desert-hike", "A desert hike", 1.5), ("oakland-zoo-otters", "Otters", 1.33),
    ("roman-colosseum", "The Colosseum in Rome", 1.5),
    ("casa-mila", "Casa Milà", 0.8), ("singaporean-cityscape", "Singapore", 1.5),
    ("high-trestle-trail", "High Trestle Trail", 1), ("beacon-street-sunset", "Beacon Street", 1.5),
    ("piazza-gae-aulenti", "Piazza Gae Aulenti", 1.33), ("abstract-spiral", "A spiral", 1),
]
FIRST_BUILDING: int = 9
# So many of the last photographs are left in a folder, to be dragged in.
UNCOLLECTED: int = 2
Point = tuple[int, int]


class Stage:
    """Salon on a desktop, with a hand and a camera."""

    def __init__(self, desktop: Desktop, salon: Path, folder: Path) -> None:
        self.desktop: Desktop = desktop
        self.salon: Path = salon
        self.folder: Path = folder
        self.pointer: Point = (0, 0)

    def command(self, *words: object) -> None:
        self.desktop.run(self.salon, *words)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.desktop.run("xdotool", "key", key, "sleep", 0.5)

    def write(self, text: str) -> None:
        self.desktop.run("xdotool", "type", text)
        time.sleep(0.5)

    def move(self, to: Point) -> None:
        for x, y in numpy.linspace(self.pointer, to, 12)[1:]:
            self.desktop.run("xdotool", "mousemove", int(x), int(y), "sleep", 0.02)
        self.pointer = to

    def click(self, at: Point) -> None:
        self.move(at)
        self.desktop.run("xdotool", "click", 1, "sleep", 0.6)

    def carry(self, start: Point, end: Point) -> None:
        self.move(start)
        self.desktop.run("xdotool", "mousedown", 1, "sleep", 0.2)
        self.move((start[0] + 20, start[1] + 10))
        self.move(end)
        time.sleep(0.5)

    def let_go(self) -> None:
        self.desktop.run("xdotool", "mouseup", 1, "sleep", 1)

    def shoot(self, name: str) -> None:
        time.sleep(1.5)
        screen = Image.fromarray(numpy.array(self.desktop.screen[..., 2::-1]))
        screen.save(self.folder / f"{name}.jpg", quality=82, subsampling=0, optimize=True)


def furnish(stage: Stage) -> Path:
    """Fills the library, and returns the folder of the photographs that are not in it."""
    inbox = stage.desktop.home / "Downloads"
    inbox.mkdir()
    files = [inbox / f"{title}.jpg" for _, title, _ in PHOTOGRAPHS]
    for (name, _, ratio), file in zip(PHOTOGRAPHS, files):
        with Image.open(BACKGROUNDS / f"{name}.jpg") as whole:
            ImageOps.fit(whole.convert("RGB"), (int(1800 * ratio), 1800)).save(file, quality=90)
    collected = files[:-UNCOLLECTED]
    stage.command("add", "Portfolio", *collected)
    stage.command("add", "Buildings", *collected[FIRST_BUILDING - 1:])
    stage.command("add", "Wildlife", files[1], files[5], files[7])
    for file in collected:
        file.unlink()
    stage.command("edit", 1, 3, 9, "--stars", 4, "--tag", "travel")
    stage.command("edit", 2, 6, "--flag", "pick", "--tag", "birds")
    stage.command("index")
    return inbox


def collect(stage: Stage, inbox: Path) -> None:
    manager = stage.desktop.start("nautilus", inbox)
    time.sleep(10)
    stage.desktop.run("wmctrl", "-r", inbox.name, "-b", "remove,maximized_vert,maximized_horz")
    stage.desktop.run("wmctrl", "-r", inbox.name, "-e", "0,820,470,420,300")
    time.sleep(1)
    stage.press("ctrl+a")
    stage.carry((920, 590), (600, 300))
    stage.shoot("collect")
    stage.let_go()
    manager.terminate()
    time.sleep(1)


def choose(stage: Stage) -> None:
    stage.press("Home", "Right", *["ctrl+Right"] * 4, "ctrl+space", "c", "5")
    stage.shoot("choose")
    stage.press("Escape", "Escape")


def order(stage: Stage) -> None:
    stage.command("section", "Portfolio", "Nature", "--before", 1)
    stage.command("section", "Portfolio", "Buildings", "--before", FIRST_BUILDING)
    time.sleep(1)
    stage.click((340, 190))
    stage.press("shift+Right", "shift+Right")
    stage.carry((340, 190), (640, 480))
    stage.shoot("order")
    stage.press("Escape")
    stage.let_go()
    stage.press("Escape")


def find(stage: Stage) -> None:
    stage.press("ctrl+f")
    stage.write("colour:blue ")
    stage.shoot("find")
    stage.press("Escape")


def study(stage: Stage) -> None:
    stage.press("w", "ctrl+0", "Home", *["greater"] * 7, "Escape", "a")
    stage.move((1130, 600))
    stage.press("shift+t")
    stage.write("Cooler light for the cover")
    stage.press("Return", "Escape", "ctrl+0")
    stage.shoot("study")
    stage.press("w")


def present(stage: Stage) -> None:
    stage.click((340, 190))
    stage.press("F5")
    time.sleep(4)
    stage.shoot("present")
    stage.press("Escape", "Escape")


def deliver(stage: Stage) -> None:
    stage.press("ctrl+e", "space", "End", "Return", "Page_Down", "Page_Down")
    stage.shoot("deliver")


def main() -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as home, desktop_in(Path(home), cellSize=150) as desktop:
        settings = Path(home) / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-font-name=Cantarell 11\n")
        stage = Stage(desktop, Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
        inbox = furnish(stage)
        desktop.start(stage.salon, "--gallery", "Portfolio")
        time.sleep(3)
        collect(stage, inbox)
        for scene in [choose, order, find, study, present, deliver]:
            scene(stage)


if __name__ == "__main__":
    main()
