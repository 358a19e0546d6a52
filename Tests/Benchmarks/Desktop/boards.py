"""Pans and zooms a board under a real pointer."""

import time

from gestures import Frame, Window
from looking import settle

#: From all of 2,000 pictures to a detail of one.
WHEEL_CLICKS: int = 30


def pan(window: Window, seconds: float) -> list[Frame]:
    """Strokes with the middle button, down the board for half of the time and then back."""
    start = time.monotonic()
    while (elapsed := time.monotonic() - start) < seconds:
        heights = range(720, 120, -20) if elapsed < seconds / 2 else range(120, 720, 20)
        window.send(f"mousemove 700 {heights[0]} mousedown 2", 0.016)
        for height in heights:
            window.send(f"mousemove {600 + height // 4} {height}", 0.016)
        window.send("mouseup 2", 0.016)
    return window.frames(start)


def zoom(window: Window, rounds: int) -> tuple[list[Frame], list[float]]:
    """Goes from everything to a detail, in a new place each time, and rests after every ten clicks.

    Returns the frames, and for each rest the ms until the pictures were sharp.
    """
    start, waits = time.monotonic(), []
    for number in range(rounds):
        waits.append(settle(window, window.send(f"mousemove 750 {200 + 70 * number} key ctrl+0")))
        for click in range(1, WHEEL_CLICKS + 1):
            turned = window.send("click --delay 0 4", 0.03)
            if click % 10 == 0:
                waits.append(settle(window, turned))
    return window.frames(start), waits
