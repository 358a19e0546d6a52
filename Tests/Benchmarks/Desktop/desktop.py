"""A throwaway X11 desktop of 1280 × 800, seen through its frame buffer and /proc."""

import contextlib
import json
import os
import signal
import struct
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Iterator

import numpy
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[numpy.uint8]

PR_SET_CHILD_SUBREAPER: int = 36
WIDTH: int = 1280
HEIGHT: int = 800
OPENBOX: str = """<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application type="normal"><maximized>yes</maximized><decor>no</decor></application>
<application class="Thunar"><maximized>no</maximized></application>
</applications></openbox_config>"""


def descendants(parent: int) -> set[int]:
    parents: dict[int, int] = {}
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{process}/stat") as file:
            parents[int(process)] = int(file.read().rsplit(")", 1)[1].split()[1])
    found: set[int] = set()
    level = {parent}
    while level := {child for child, above in parents.items() if above in level}:
        found |= level
    return found


def markers(pixels: Pixels) -> int:
    """Counts the corpus's magenta squares in a picture of every fourth pixel."""
    mask = (pixels[..., 0] > 215) & (pixels[..., 1] < 60) & (pixels[..., 2] > 215)
    points = set(map(tuple, numpy.argwhere(mask).tolist()))
    count = 0
    while points:
        blob = [points.pop()]
        for y, x in blob:
            near = points & {(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)}
            points -= near
            blob.extend(near)
        count += len(blob) >= 4
    return count


def evict(folder: Path) -> None:
    """Takes a corpus out of the page cache, as if it had just been plugged in."""
    for path in folder.iterdir():
        with path.open() as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


class Desktop:
    """The caller must be a subreaper, so that the services which a program starts count as its."""

    def __init__(self, home: Path, runtime: Path) -> None:
        self.home = home
        self.log = (home / "log").open("a")
        self.environment = {
            "PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(home),
            "TMPDIR": str(runtime), "XDG_RUNTIME_DIR": str(runtime),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={runtime}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={runtime}/none",
            "NO_AT_BRIDGE": "1", "GTK_A11Y": "none", "GSETTINGS_BACKEND": "keyfile",
        }
        self.server = self.start(
            "Xvfb", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", runtime, "-nolisten", "tcp",
            "-noreset", "-displayfd", "1", stdout=subprocess.PIPE)
        assert self.server.stdout
        self.environment["DISPLAY"] = f":{int(self.server.stdout.readline())}"
        (runtime / "openbox.xml").write_text(OPENBOX)
        manager = self.start("openbox", "--config-file", runtime / "openbox.xml")
        bus = self.start("dbus-daemon", "--session", "--nofork", "--address",
                         self.environment["DBUS_SESSION_BUS_ADDRESS"])
        self.ignored = {self.server.pid, manager.pid}
        self.bus = bus.pid
        time.sleep(0.7)
        buffer = runtime / "Xvfb_screen0"
        header = struct.unpack(">25I", buffer.read_bytes()[:100])
        self.screen: Pixels = numpy.memmap(
            buffer, numpy.uint8, "r", header[0] + 12 * header[19], (HEIGHT, WIDTH, 4))

    def nest_wayland(self) -> None:
        """Later programs get a sway that fills the screen, and so passes on xdotool's pointer and keys."""
        runtime = Path(self.environment["XDG_RUNTIME_DIR"])
        own = runtime / "sway"
        own.mkdir()
        (own / "config").write_text("default_border none\nxwayland disable\n")
        # sway refuses to run as root.
        user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.getuid() == 0 else []
        runtime.chmod(0o711)
        own.chmod(0o777)
        sway = self.start(*user, "sway", "-c", own / "config", stdout=None, XDG_RUNTIME_DIR=str(own),
                          WLR_BACKENDS="x11", WLR_RENDERER="pixman")
        self.ignored.add(sway.pid)
        time.sleep(1.5)
        self.environment |= {"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": str(own / "wayland-1")}

    def start(self, *command: object, stdout: Any = None, **more: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            list(map(str, command)), env=self.environment | more, cwd=self.home,
            stdin=subprocess.DEVNULL, stdout=stdout or self.log, stderr=self.log)

    def run(self, *command: object) -> None:
        if self.start(*command).wait(600) != 0:
            raise RuntimeError(f"{command} failed; see {self.log.name}")

    def look(self) -> Pixels:
        """Every fourth pixel. Copied as whole words, which takes far less from the program."""
        words = numpy.asarray(self.screen).view(numpy.uint32)[::4, ::4] & 0xFFFFFF
        return words.view(numpy.uint8)

    def save(self, path: Path) -> None:
        Image.fromarray(numpy.array(self.screen[..., 2::-1])).save(path)

    def read_each(self, pattern: str) -> Iterator[str]:
        """Files in /proc of the program under test, its children and its services."""
        for process in descendants(os.getpid()) - self.ignored:
            with contextlib.suppress(OSError):
                for path in Path(f"/proc/{process}").glob(pattern):
                    yield path.read_text()

    def cpu_seconds(self) -> float:
        fields = (text.rsplit(")", 1)[1].split()[11:15] for text in self.read_each("stat"))
        return sum(int(ticks) for four in fields for ticks in four) / os.sysconf("SC_CLK_TCK")

    def total(self, pattern: str, label: str) -> int:
        lines = (line for text in self.read_each(pattern) for line in text.splitlines())
        return sum(int(line.split()[1]) for line in lines if line.startswith(label))

    def megabytes(self) -> float:
        return self.total("smaps_rollup", "Pss:") / 1024

    def wakeups(self) -> int:
        return self.total("task/*/status", "voluntary_ctxt_switches")

    def end(self) -> None:
        self.server.terminate()
        while processes := descendants(os.getpid()):
            for process in processes - {self.server.pid}:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(process, signal.SIGKILL)
            with contextlib.suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            time.sleep(0.02)
        self.log.close()


@contextlib.contextmanager
def desktop_in(home: Path, **settings: object) -> Iterator[Desktop]:
    """`settings` are Salon's preferences."""
    # As a rule of the window manager's does for the peers.
    preferences = home / ".local/share/salon/preferences.json"
    preferences.parent.mkdir(parents=True, exist_ok=True)
    preferences.write_text(json.dumps({"window": {"isMaximized": True}} | settings))
    with tempfile.TemporaryDirectory(prefix="salon-bench-", ignore_cleanup_errors=True) as runtime:
        desktop = Desktop(home, Path(runtime))
        try:
            yield desktop
        finally:
            desktop.end()
