#!/usr/bin/python3
"""Records real drags in Salon's window as a GIF: record.py SALON GIF. It paints its own pictures."""

import colorsys
import ctypes
import math
import random
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy
from PIL import Image, ImageDraw

from desktop import PR_SET_CHILD_SUBREAPER, Desktop, desktop_in

FRAME_SECONDS: float = 0.05
Point = tuple[int, int]


def landscape(seed: int) -> Image.Image:
    """Hills under a sun, in flat colours, which a GIF keeps well."""
    chance = random.Random(seed)
    width, height = int(800 * chance.choice([1.5, 1.33, 0.75, 1, 1.5, 0.8])), 800
    hue = seed * 0.382 % 1

    def tone(shift: float, saturation: float, value: float) -> tuple[int, ...]:
        return tuple(int(255 * part) for part in colorsys.hsv_to_rgb((hue + shift) % 1, saturation, value))

    image = Image.new("RGB", (width, height), tone(0.06, 0.25, 0.98))
    draw = ImageDraw.Draw(image)
    x, y, radius = chance.uniform(0.25, 0.75) * width, chance.uniform(170, 280), chance.uniform(60, 110)
    draw.ellipse((x - radius, y - radius, x + radius, y + radius), tone(0.12, 0.08, 1))
    for layer in range(4):
        phase, waves = chance.uniform(0, 7), chance.uniform(0.004, 0.011)
        ridge = [(x, 380 + 105 * layer + 55 * math.sin(phase + x * waves) + 14 * math.sin(x * waves * 2.7))
                 for x in range(0, width + 4, 4)]
        shade = tone(-0.02 * layer, 0.38 + 0.1 * layer, 0.88 - 0.17 * layer)
        draw.polygon(ridge + [(width, height), (0, height)], shade)
    return image


def drag(desktop: Desktop, *way: Point) -> None:
    desktop.run("xdotool", "mousemove", *way[0], "sleep", 0.4, "mousedown", 1, "sleep", 0.15)
    for (x, y), (to_x, to_y) in zip(way, way[1:]):
        steps: list[object] = []
        for step in range(1, 41):
            share = (1 - math.cos(math.pi * step / 40)) / 2
            steps += ["mousemove", int(x + (to_x - x) * share), int(y + (to_y - y) * share), "sleep", 0.02]
        desktop.run("xdotool", *steps, "sleep", 0.35)
    desktop.run("xdotool", "mouseup", 1, "sleep", 0.9)


def main() -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    salon = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as home, desktop_in(Path(home)) as desktop:
        for name, seeds in {"Hills": range(14), "Studies": range(20, 26), "Slides": range(31, 40)}.items():
            files = [Path(home) / f"Hills {seed + 1}.png" for seed in seeds]
            for seed, file in zip(seeds, files):
                landscape(seed).save(file)
            desktop.run(salon, "add", name, *files)
        desktop.run(salon, "edit", 2, 7, 9, "--stars", 4, "--tag", "dusk")
        desktop.run(salon, "edit", 3, 12, "--flag", "pick", "--tag", "cover")
        desktop.start(salon)
        time.sleep(2)

        def perform() -> None:
            drag(desktop, (360, 170), (900, 180), (720, 400))
            drag(desktop, (1120, 400), (1000, 26))

        hand = threading.Thread(target=perform)
        hand.start()
        screens, began = [], time.monotonic()
        while hand.is_alive():
            screens.append(numpy.array(desktop.screen))
            time.sleep(max(began + len(screens) * FRAME_SECONDS - time.monotonic(), 0))
    frames = [Image.fromarray(screen[..., 2::-1]).resize((880, 550), Image.LANCZOS) for screen in screens]
    palette = frames[len(frames) * 7 // 8].quantize(255, method=Image.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.NONE) for frame in frames)
    first.save(sys.argv[2], save_all=True, append_images=rest, duration=int(FRAME_SECONDS * 1000), loop=0)


if __name__ == "__main__":
    main()
