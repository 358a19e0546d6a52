#!/usr/bin/python3
"""Compares Salon's thumbnails of a folder of pictures with what other decoders make of them.

Usage: compare.py SALON FOLDER. It prints each file that differs, and exits with 1 if any does.
"""
import contextlib
import io
import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

# The mean difference of a sample, out of 255, that JPEG's losses and another scaler explain.
TOLERANCE = 4.0
# A picture whose colours have no single right rendering need only correlate.
LEAST_CORRELATION = 0.9
GRID = 24
# Each tool has faults of its own, so it is enough to agree with one.
COMMANDS = {
    "jxl": ["djxl {0} {1}", "djxl --bits_per_sample=8 {0} {1}.ppm",
            "djxl {0} {1}.pfm && convert {1}.pfm -set colorspace sRGB PNG24:{1}"],
    "avif": ["avifdec {0} {1}", "heif-convert {0} {1}", "avifdec {0} {1}.jpg",
             "avifdec {0} {1}.y4m && ffmpeg -i {1}.y4m -pix_fmt rgb24 {1}"],
    "avifs": ["avifdec {0} {1}"],
    "heic": ["heif-convert {0} {1}"],
    "svg": ["rsvg-convert --width 512 --keep-aspect-ratio --output {1} {0}"],
    "png": ["convert {0} PNG32:{1}", "convert {0} -set colorspace sRGB PNG32:{1}"],
    "psb": ["convert {0}[0] {1}"],
    "psd": ["convert {0}[0] {1}"],
}
PILLOW_SUFFIXES = {"jpg", "png", "gif", "webp", "tif", "tiff", "bmp", "ico"}
# djxl leaves out this file's black ink, and no other tool reads it.
WITHOUT_REFERENCE = {"cmyk_layers.jxl"}


def run(command: str, source: Path, target: Path) -> bool:
    steps = [[word.format(source, target) for word in step.split()] for step in command.split("&&")]
    return all(subprocess.run(words, capture_output=True).returncode == 0 for words in steps)


def references(source: Path, scratch: Path) -> Iterator[Image.Image]:
    """The picture as other decoders give it."""
    suffix = source.suffix[1:].lower()
    if suffix == "dng":
        developed = subprocess.run(["dcraw", "-c", "-w", "-h", source], capture_output=True, check=True)
        yield Image.open(io.BytesIO(developed.stdout))
    for command in COMMANDS.get(suffix, []):
        for old in scratch.glob("decoded*"):
            old.unlink()
        if run(command, source, scratch / "decoded.png"):
            # A tool numbers its files if there are several pictures.
            first = min(scratch.glob("decoded*"), key=lambda path: (len(path.name), path.name))
            with contextlib.suppress(OSError):
                yield Image.open(first).copy()
    if suffix in PILLOW_SUFFIXES or suffix == "psd":
        with contextlib.suppress(OSError):
            yield ImageOps.exif_transpose(Image.open(source))


def in_srgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        samples = numpy.asarray(image)
        alpha = numpy.where(samples == image.info.get("transparency", -1), 0, 255)
        return Image.fromarray(numpy.dstack([samples >> 8, alpha]).astype("uint8"), "LA").convert("RGBA")
    profile = image.info.get("icc_profile")
    if not profile or image.mode not in ("L", "RGB", "RGBA", "CMYK"):
        return image.convert("RGBA")
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    converted = ImageCms.profileToProfile(
        image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), renderingIntent=1, outputMode=mode)
    return converted.convert("RGBA")


def coarse(image: Image.Image, side: int) -> NDArray[numpy.float64]:
    """A small grid of the picture on grey, so that its alpha counts too."""
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "gray"), image).convert("RGB")
    return numpy.asarray(flat.resize((side, side), Image.Resampling.BOX), dtype=float)


def needs_rendering(source: Path) -> bool:
    """RAW and HDR, inks, and PNG's primaries, which the other decoders do not apply."""
    return any(mark in source.name for mark in (".dng", "HDR-P3", "candle", "cmyk", "ccwn"))


def distance(expected: Image.Image, thumbnail: Image.Image, is_rendered: bool) -> float:
    """The mean difference, or a measure of the correlation that has the same tolerance."""
    ratio = (expected.width / expected.height) / (thumbnail.width / thumbnail.height)
    if abs(ratio - 1) > 0.03:
        return math.inf
    grids = [coarse(image, min(GRID, *expected.size)) for image in (expected, thumbnail)]
    if is_rendered:
        correlation = numpy.corrcoef(grids[0].ravel(), grids[1].ravel())[0, 1]
        return float(TOLERANCE * (1 - correlation) / (1 - LEAST_CORRELATION))
    return float(numpy.abs(grids[0] - grids[1]).mean())


def least_distance(salon: str, source: Path, scratch: Path) -> float:
    """Infinite if Salon refuses the file, gives it another shape, or no other decoder reads it."""
    command = [salon, "--library", str(scratch / "library"), "add", "All", str(source)]
    added = subprocess.run(command + ["--json", "--allow-duplicates"], stdout=subprocess.PIPE, text=True)
    least = math.inf
    for record in json.loads(added.stdout):
        thumbnail = Image.open(record["thumbnail"]).convert("RGBA")
        for reference in references(source, scratch):
            least = min(least, distance(in_srgb(reference), thumbnail, needs_rendering(source)))
            if least <= TOLERANCE:
                break
    return least


def main(salon: str, folder: Path) -> int:
    suffixes = PILLOW_SUFFIXES | set(COMMANDS) | {"dng"}
    sources = sorted(path for path in folder.rglob("*") if path.suffix[1:].lower() in suffixes)
    sources = [path for path in sources if path.name not in WITHOUT_REFERENCE]
    with tempfile.TemporaryDirectory() as scratch:
        distances = {source: least_distance(salon, source, Path(scratch)) for source in sources}
    faults = [source for source in sources if not distances[source] <= TOLERANCE]
    for source in faults:
        print(f"{source.relative_to(folder)} differs by {distances[source]:.1f}")
    median = numpy.median(list(distances.values()))
    print(f"{len(sources) - len(faults)} of {len(sources)} agree; the median difference is {median:.2f}")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
