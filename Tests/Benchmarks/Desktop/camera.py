"""A folder of 200 photos of 12 megapixels, as cameras and phones write them, the same at every run.

Of every 20, one each is a HEIC, a PNG and a WebP, and the rest are JPEGs. Those have EXIF with a maker's note
and a preview of 160 × 120, and portraits among them are stored on their side. A camera's has its colour
halved in width, and a phone's in both directions and a profile. A HEIC has a preview of 320 pixels.
"""

import io
import random
import struct
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

from corpus import Corpus, picture

ASCII, SHORT, LONG, UNDEFINED = 2, 3, 4, 7
Field = tuple[int, int, int | bytes]


def directory(fields: list[Field], offset: int, has_next: bool = False) -> bytes:
    """A TIFF directory at `offset`, with its long values after it. Any next one follows those."""
    start = offset + 2 + 12 * len(fields) + 4
    entries, values = b"", b""
    for tag, kind, value in fields:
        if isinstance(value, int):
            entries += struct.pack("<HHII", tag, kind, 1, value)
        else:
            entries += struct.pack("<HHII", tag, kind, len(value), start + len(values))
            values += value + b"\0" * (len(value) % 2)
    following = start + len(values) if has_next else 0
    return struct.pack("<H", len(fields)) + entries + struct.pack("<I", following) + values


def exif(index: int, orientation: int, preview: bytes) -> bytes:
    taken = f"2024:05:{1 + index % 28:02} 12:{index % 60:02}:00\0".encode()
    note = random.Random(index).randbytes(20_000)
    photo = directory([(0x8827, SHORT, 400), (0x9003, ASCII, taken), (0x927C, UNDEFINED, note)], 8)
    preview_at, main_at = 8 + len(photo), 8 + len(photo) + len(preview)
    main = directory([(0x10F, ASCII, b"Generated\0"), (0x110, ASCII, b"Benchmark 12\0"),
                      (0x112, SHORT, orientation), (0x8769, LONG, 8)], main_at, has_next=True)
    small = directory([(0x103, SHORT, 6), (0x201, LONG, preview_at), (0x202, LONG, len(preview))], 0)
    return b"Exif\0\0II*\0" + struct.pack("<I", main_at) + photo + preview + main + small


def save_jpeg(image: Image.Image, path: Path, index: int) -> None:
    is_portrait, is_phone = image.height > image.width, max(image.size) < 1.4 * min(image.size)
    stored = image.transpose(Image.ROTATE_90) if is_portrait else image
    preview = io.BytesIO()
    ImageOps.pad(stored, (160, 120)).save(preview, "JPEG")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes() if is_phone else None
    stored.save(path, quality=CAMERA.quality, subsampling="4:2:0" if is_phone else "4:2:2",
                icc_profile=profile, exif=exif(index, 6 if is_portrait else 1, preview.getvalue()))


def save_heic(image: Image.Image, path: Path) -> None:
    with tempfile.NamedTemporaryFile(suffix=".jpg") as source:
        image.save(source.name, quality=98)
        options = ["-q", "50", "-t", "320", "-p", "preset=ultrafast"]
        subprocess.run(["heif-enc", *options, "-o", path, source.name], check=True, capture_output=True)


def make(corpus: Corpus, folder: Path, index: int) -> None:
    image, stem = picture(corpus, index, [4 / 3, 3 / 2, 4 / 3, 3 / 2, 3 / 4, 2 / 3]), folder / f"{index:06}"
    if index % 20 == 5:
        save_heic(image, stem.with_suffix(".heic"))
    elif index % 20 == 11:
        image.save(stem.with_suffix(".png"), compress_level=3)
    elif index % 20 == 17:
        image.save(stem.with_suffix(".webp"), quality=85, method=2)
    else:
        save_jpeg(image, stem.with_suffix(".jpg"), index)


CAMERA: Corpus = Corpus("camera", 200, 12_000_000, 93, 17, make)
