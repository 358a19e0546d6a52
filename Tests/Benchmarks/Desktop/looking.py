"""Measures the viewer, presenting and turning, from a key to the screen."""

import time
from typing import Callable

import numpy

from desktop import Pixels
from gestures import Window

#: Leaves out the header bar, the filmstrip, the controls and a caption.
PICTURE: tuple[slice, slice] = (slice(30, -30), slice(40, None))


def settle(window: Window, since: float, quiet: float = 0.8) -> float:
    """The milliseconds from a moment until the picture changed for the last time."""
    last, changed = window.desktop.look()[PICTURE], since
    while time.monotonic() < max(changed, since) + quiet:
        pixels = window.desktop.look()[PICTURE]
        if not numpy.array_equal(pixels, last):
            last, changed = pixels, time.monotonic()
        time.sleep(0.004)
    return (changed - since) * 1000


def differs_from(window: Window) -> Callable[[Pixels], bool]:
    before = window.desktop.look()[PICTURE]
    return lambda pixels: not numpy.array_equal(pixels[PICTURE], before)


def step(window: Window, count: int) -> list[tuple[int, float]]:
    """For one press of Right a second: the frames until the final picture, and the ms."""
    results = []
    for _ in range(count):
        has_changed = differs_from(window)
        pressed = window.send("key --delay 0 Right")
        shown = window.wait(has_changed)
        time.sleep(0.005)
        painted, is_replaced = len(window.frames(pressed)), differs_from(window)
        time.sleep(max(pressed + 1 - time.monotonic(), 0))
        # A stand-in that is sharpened later does not count as the picture.
        frames = 99 if is_replaced(window.desktop.look()) else max(painted, 1)
        results.append((frames, (shown - pressed) * 1000))
    return results


def hold(window: Window, presses: int) -> float:
    """Presses Right 30 times a second from the start: the ms from the last press to the sharp picture."""
    window.send("key Home", 1.5)
    for _ in range(presses):
        released = window.send("key --delay 0 Right", 1 / 30)
    return settle(window, released)


def pan_at_full_size(window: Window) -> tuple[float, float, float]:
    """The ms until 100% is sharp, and then over a long pan the most MB of the window and of all processes."""
    # The middle of the picture is a flat mark, which is as sharp before as after.
    sharp = settle(window, window.send("mousemove 450 400 key space"), quiet=3)
    most = 0.0
    for key in ["Right"] * 60 + ["Down"] * 50 + ["Left"] * 60:
        window.send(f"key ctrl+{key}", 0.06)
        most = max(most, window.desktop.megabytes())
    return sharp, window.peak_megabytes(), most


def turn_all(window: Window, count: int) -> list[float]:
    """For each turn of everything, with animations off: the ms until the grid shows it."""
    window.send("mousemove 330 160 click 1 key ctrl+a", 1.5)
    results = []
    for _ in range(count):
        has_changed = differs_from(window)
        pressed = window.send("key --delay 0 bracketright")
        results.append((window.wait(has_changed) - pressed) * 1000)
        time.sleep(1)
    return results
