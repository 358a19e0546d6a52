#!/usr/bin/python3
"""Checks a build against the real model, and exits with 1 if a figure misses its bound.

Usage: evaluate.py PROGRAMS MODEL [SAMPLES]

Drawn pictures are always tried. SAMPLES is a folder of photographs that docs/performance.md describes.
"""

import csv
import ctypes
import io
import json
import os
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import numpy
from PIL import Image, ImageDraw, ImageEnhance, ImageFont, ImageOps

Row = dict[str, str]
misses: list[str] = []


def report(name: str, value: float, least: float = -numpy.inf, most: float = numpy.inf) -> None:
    is_met = least <= value <= most
    bound = f"at least {least}" if least > -numpy.inf else f"at most {most}" if most < numpy.inf else ""
    print(f"{name:58} {value:9.3f}  {bound}{'' if is_met else '  MISSED'}", flush=True)
    if not is_met:
        misses.append(name)


class Library:
    """A library of its own, used through the commands. Its pictures go by their files' stems."""

    def __init__(self, programs: Path, model: Path | None, folder: Path, files: list[Path]) -> None:
        self.command = [str(programs / "salon"), "--library", str(folder)]
        self.environment = {**os.environ, "XDG_DATA_HOME": str(folder), "SALON_MODEL": str(model or "")}
        added = json.loads(self.run("add", "--json", "Pictures", *map(str, files)))
        self.names = {picture["id"]: file.stem for picture, file in zip(added, files, strict=True)}
        for number in self.names:
            self.run("edit", str(number), "--title", "_")

    def run(self, *arguments: str) -> str:
        return subprocess.check_output(self.command + list(arguments), env=self.environment, text=True)

    def records(self, *arguments: str) -> list[Any]:
        return list(json.loads(self.run("find", "--json", *arguments)))

    def find(self, *arguments: str) -> list[str]:
        return [self.names[picture["id"]] for picture in self.records(*arguments)]

    def rank(self, *arguments: str) -> list[str]:
        return self.find(*arguments, "--limit", str(len(self.names)))


class Helper:
    """The model's process, asked directly."""

    def __init__(self, programs: Path, model: Path) -> None:
        own, other = socket.socketpair()
        self.stream = own.makefile("rwb")
        environment = {"SALON_MODEL": str(model), "OPENBLAS_NUM_THREADS": "1"}
        self.process = subprocess.Popen([programs / "salon-model"], stdin=other.fileno(), env=environment)

    def ask(self, request: object, pixels: bytes = b"") -> Any:
        for frame in json.dumps(request).encode(), pixels:
            self.stream.write(struct.pack(">Q", len(frame)) + frame)
        self.stream.flush()
        length = struct.unpack(">Q", self.stream.read(8))[0]
        return json.loads(self.stream.read(length))["encoded"]["_0"]

    def finish(self) -> float:
        """Ends it, and returns its peak of memory in MB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.process.kill()
        self.process.wait()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def read_table(path: Path) -> list[Row]:
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def average_precision(ranking: list[str], wanted: set[str]) -> float:
    places = [place for place, name in enumerate(ranking, 1) if name in wanted]
    return sum(found / place for found, place in enumerate(places, 1)) / len(wanted)


def try_drawings(programs: Path, model: Path, work: Path) -> None:
    shapes: dict[str, Callable[[Any], object]] = {
        "a red circle": lambda pen: pen.ellipse((60, 60, 340, 340), fill="red"),
        "a blue square": lambda pen: pen.rectangle((80, 80, 320, 320), fill="blue"),
        "un triángulo verde": lambda pen: pen.polygon([(200, 50), (350, 330), (50, 330)], fill="green"),
    }
    for name, draw in shapes.items():
        image = Image.new("RGB", (400, 400), "white")
        draw(ImageDraw.Draw(image))
        image.save(work / f"{name}.png")
    library = Library(programs, model, work / "drawings", [work / f"{name}.png" for name in shapes])
    library.run("index")
    report("Drawings that their names find first", sum(library.find(n)[:1] == [n] for n in shapes), least=3)
    report("Drawings that an absent subject finds", len(library.find("a violin")), most=0)


def try_reference(programs: Path, model: Path, samples: Path, rows: list[Row]) -> None:
    reference = numpy.fromfile(samples / "siglip2.f32", "<f4").reshape(len(rows), -1)
    helper = Helper(programs, model)
    cosines = []
    for row, expected in zip(rows, reference):
        pixels = Image.open(samples / row["file"]).convert("RGB").resize((224, 224), Image.BICUBIC)
        cosines.append(float(expected @ helper.ask({"picture": {}}, pixels.tobytes())["vector"]))
    report("Least cosine to the reference", min(cosines), least=0.99)
    report("Peak of the helper for pictures, MB", helper.finish(), most=500)

    helper = Helper(programs, model)
    phrases = read_table(samples / "tokens.tsv")
    found = [helper.ask({"phrase": {"_0": row["text"]}})["tokens"] for row in phrases]
    wrong = sum(ids != [int(word) for word in row["ids"].split()] for ids, row in zip(found, phrases))
    report(f"Phrases with wrong token IDs, of {len(phrases)}", wrong, most=0)
    report("Peak of the helper for phrases, MB", helper.finish(), most=500)


def seconds_of_products(model: Path) -> float:
    """The matrix products of one picture and nothing else, over as many mapped weights."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    blas = ctypes.CDLL("libopenblas.so.0")
    blas.openblas_set_num_threads(1)
    weights = numpy.memmap(model / "model.safetensors", "<f4", "r")[-93_000_000:]
    left, result = numpy.full((2, 196 * 3072), 0.01, "<f4")
    layer = [(196, 768, 768)] * 4 + [(196, 3072, 768), (196, 768, 3072)]
    attention = [(196, 196, 64), (196, 64, 196)] * 12 * 12
    times = []
    for _ in range(9):
        start = time.process_time()
        offset = 0
        for rows, columns, depth in layer * 12 + [(196, 768, 768)] * 3 + attention:
            right = weights[offset:] if depth >= 768 else left
            offset += columns * depth if depth >= 768 else 0
            one, other, out = (ctypes.c_void_p(array.ctypes.data) for array in (left, right, result))
            blas.cblas_sgemm(
                101, 111, 112, rows, columns, depth, ctypes.c_float(1), one, depth, other, depth,
                ctypes.c_float(0), out, columns)
        times.append(time.process_time() - start)
    return statistics.median(times)


def try_speed(programs: Path, model: Path, files: list[Path], work: Path) -> Library:
    """Times all the stages on one core, so that none hides behind another."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    ratios = {}
    for name, languages in ("without", "none"), ("with", "eng"):
        library = Library(programs, model, work / name, files)
        library.environment["SALON_OCR_LANGUAGES"] = languages
        # The model's files are hashed once for a library, which is no part of a picture's cost.
        library.run("new", "Empty")
        library.run("sort", "Empty", "--by", "likeness")
        before = seconds_of_products(model)
        start = time.monotonic()
        library.run("index")
        each = (time.monotonic() - start) / len(files)
        ratios[name] = each / statistics.mean([before, seconds_of_products(model)])
    os.sched_setaffinity(0, cores)
    report("Indexing a picture over its products", ratios["without"], most=1.3)
    report("The same with Tesseract", ratios["with"])
    report("Seconds a picture with Tesseract", each)
    return library


def try_ranking(library: Library, samples: Path, rows: list[Row]) -> None:
    def stems(column: str, value: str) -> set[str]:
        return {Path(row["file"]).stem for row in rows if value in row[column].split(";")}

    def mean_precision(queries: list[tuple[list[str], set[str]]]) -> float:
        return statistics.mean(average_precision(library.rank(*query), wanted) for query, wanted in queries)

    places = [library.rank(f'shows:"{row["caption"]}"').index(Path(row["file"]).stem) for row in rows]
    report("Captions that find their picture first", statistics.mean(p == 0 for p in places), least=0.9)
    report("Captions that find it in the top five", statistics.mean(p < 5 for p in places), least=0.98)

    queries = read_table(samples / "queries.tsv")
    labels = [query for query in queries if query["kind"] == "label"]
    for name, column, least in ("words", "query", 0.95), ("Spanish words", "spanish", 0.9):
        asked = [([f'shows:"{query[column]}"'], stems("label", query["query"])) for query in labels]
        report(f"Mean average precision of {name}", mean_precision(asked), least=least)
    ids = {name: number for number, name in library.names.items()}
    groups = [group for query in labels if len(group := stems("label", query["query"])) > 1]
    asked = [(["--like", str(ids[name])], group - {name}) for group in groups for name in group]
    report("Mean average precision of likeness", mean_precision(asked), least=0.7)
    colours = [query for query in queries if query["kind"].startswith("colour ")]
    asked = [([f"colour:{query['query']}"], stems("colour", query["kind"][7:])) for query in colours]
    report("Mean average precision of colour", mean_precision(asked), least=0.58)
    absent = [query["query"] for query in queries if query["kind"] == "absent"]
    report("Absent subjects that give nothing", sum(not library.find(query) for query in absent), least=10)


def recompressed(image: Any, quality: int) -> Any:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file)


def cropped(image: Any, share: float) -> Any:
    across, down = int(image.width * share / 2), int(image.height * share / 2)
    return ImageOps.crop(image, (across, down, across, down))


def watermarked(image: Any) -> Any:
    marked = image.convert("RGB")
    font = ImageFont.truetype("DejaVuSans.ttf", image.width // 12)
    place = (image.width * 0.3, image.height * 0.8)
    ImageDraw.Draw(marked, "RGBA").text(place, "© example.org", font=font, fill=(255, 255, 255, 170))
    return marked


def reposted(image: Any) -> Any:
    framed = ImageOps.expand(ImageEnhance.Contrast(cropped(image, 0.1)).enhance(1.2), 12, "black")
    return recompressed(watermarked(framed).resize((framed.width * 2 // 3, framed.height * 2 // 3)), 40)


VARIANTS: dict[str, Callable[[Any], Any]] = {
    "half": lambda image: image.reduce(2),
    "jpeg": lambda image: recompressed(image, 30),
    "crop10": lambda image: cropped(image, 0.1),
    "crop20": lambda image: cropped(image, 0.2),
    "border": lambda image: ImageOps.expand(image, image.width // 10, "white"),
    "watermark": watermarked,
    "mirror": ImageOps.mirror,
    "grey": ImageOps.grayscale,
    "repost": reposted,
}


def try_duplicates(programs: Path, model: Path, originals: list[Path], work: Path) -> None:
    files = []
    for original in originals:
        for name, vary in VARIANTS.items():
            files.append(work / f"{original.stem}.{name}.jpg")
            vary(Image.open(original).convert("RGB")).save(files[-1], quality=90)
    library = Library(programs, None, work / "variants", originals + files)
    library.environment["SALON_OCR_LANGUAGES"] = "none"
    for manner, folder in ("Without the model", ""), ("With the model", str(model)):
        library.environment["SALON_MODEL"] = folder
        library.run("index")
        found = {library.names[r["id"]]: (r["group"], r["match"]) for r in library.records("--duplicates")}
        pairs = [(found.get(file.stem), found.get(file.stem.split(".")[0])) for file in files]
        joined = [(own, other) for own, other in pairs if own and other and own[0] == other[0]]
        same = sum(own[1] == other[1] == "same" for own, other in joined)
        sources = {(group, name.split(".")[0]) for name, (group, match) in found.items() if match == "same"}
        report(f"{manner}: variants found as same", same / len(files), least=0.9 if folder else -numpy.inf)
        report("  as same or probable", len(joined) / len(files), least=0.98 if folder else -numpy.inf)
        report("  strangers called the same", len(sources) - len({group for group, _ in sources}), most=0)


def main(programs: Path, model: Path, samples: Path | None = None) -> int:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        try_drawings(programs, model, work)
        if samples:
            rows = read_table(samples / "manifest.tsv")
            files = [samples / row["file"] for row in rows]
            try_reference(programs, model, samples, rows)
            try_ranking(try_speed(programs, model, files, work), samples, rows)
            try_duplicates(programs, model, files, work)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
