"""Folders of distinct, photo-like JPEGs of mixed shapes, the same at every run.

Each is a crop of one of Debian's MATE backgrounds with sensor-like noise, and has a magenta square
at its centre, which the benchmarks count on screen. None has metadata; `camera` has photos that do.
"""

import functools
import math
import multiprocessing
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy
from PIL import Image, ImageChops

PHOTOS: Path = Path("/usr/share/backgrounds/mate/nature")
SHAPES: list[float] = [4 / 3, 3 / 2, 3 / 4, 2 / 3, 16 / 9, 1, 4 / 3, 3 / 2, 9 / 16, 3]


@dataclass(frozen=True)
class Corpus:
    name: str
    count: int
    pixels: int
    quality: int
    noise: int
    #: Writes the picture with this index into a folder. The default is a plain JPEG.
    maker: Callable[["Corpus", Path, int], None] | None = None

    def folder(self, root: Path) -> Path:
        """Makes it, unless an earlier run has."""
        folder = root / self.name
        if not folder.exists():
            partial = root / f"{self.name}.partial"
            partial.mkdir(parents=True, exist_ok=True)
            with multiprocessing.Pool() as pool:
                pool.map(functools.partial(self.maker or make, self, partial), range(self.count))
            partial.rename(folder)
        return folder


BIG: Corpus = Corpus("big", 200, 12_000_000, 93, 17)
SMALL: Corpus = Corpus("small", 10_000, 300_000, 85, 9)
LARGE: Corpus = Corpus("large", 40, 24_000_000, 93, 17)
HUGE: Corpus = Corpus("huge", 1, 200_000_000, 90, 17)


@functools.cache
def photo(path: Path, is_small: bool) -> Image.Image:
    image = Image.open(path)
    if is_small:
        image.draft("RGB", (800, 500))
    return image.convert("RGB")


@functools.cache
def noise(width: int, height: int, amplitude: int) -> Image.Image:
    grey = numpy.random.RandomState(1).randint(0, amplitude + 1, (height, width), numpy.uint8)
    return Image.fromarray(grey).convert("RGB")


def picture(corpus: Corpus, index: int, shapes: list[float]) -> Image.Image:
    chance = random.Random(index)
    shape = chance.choice(shapes)
    width, height = round(math.sqrt(corpus.pixels * shape)), round(math.sqrt(corpus.pixels / shape))
    source = photo(chance.choice(sorted(PHOTOS.glob("*.jpg"))), corpus == SMALL)
    tall = min(source.height, source.width / shape) * chance.uniform(0.7, 0.99)
    x, y = chance.uniform(0, source.width - tall * shape), chance.uniform(0, source.height - tall)
    scaling = Image.NEAREST if corpus == SMALL else Image.BILINEAR
    image = source.resize((width, height), scaling, (x, y, x + tall * shape, y + tall))
    image = ImageChops.add(image, noise(width, height, corpus.noise), offset=-corpus.noise // 2)
    reach, x, y = max(width, height) // 12, width // 2, height // 2
    image.paste((255, 0, 255), (x - reach, y - reach, x + reach, y + reach))
    return image


def make(corpus: Corpus, folder: Path, index: int) -> None:
    image = picture(corpus, index, SHAPES)
    image.save(folder / f"{index:06}.jpg", quality=corpus.quality, comment=f"{corpus.name} {index}")
