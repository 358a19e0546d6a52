"""Measures the import of an Eagle library, and a backup of the result."""

import io
import json
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from exports import Cost, Row, measure

FEW: int = 20_000
MANY: int = 200_000
FOLDERS: int = 500


def eagle_library(root: Path, count: int) -> Path:
    """Makes it and its ZIP file, unless an earlier run has. Tiny pictures let the items' own cost show."""
    library = root / f"eagle-{count}.library"
    if library.with_suffix(".zip").exists():
        return library
    picture = io.BytesIO()
    Image.radial_gradient("L").resize((48, 32)).save(picture, "JPEG")
    for number in range(count):
        name, folder = f"Item {number}", f"F{number % FOLDERS}"
        item = library / f"images/I{number:012}.info"
        item.mkdir(parents=True, exist_ok=True)
        (item / f"{name}.jpg").write_bytes(picture.getvalue() + name.encode())
        (item / "metadata.json").write_text(json.dumps({
            "id": item.stem, "name": name, "ext": "jpg", "folders": [folder], "star": number % 6,
            "tags": [f"tag {number % 997}", f"tag {number % 13}"],
            "modificationTime": 1_600_000_000_000 + number}))
    folders = [{"id": f"F{number}", "name": f"Folder {number}"} for number in range(FOLDERS)]
    (library / "metadata.json").write_text(json.dumps({"folders": folders}))
    subprocess.run(["zip", "-qr", library.with_suffix(".zip"), library.name], cwd=root, check=True)
    return library


def compare(salon: Path, work: Path, row: Row) -> None:
    scratch = work / "moving"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    costs: dict[str, dict[int, Cost]] = {}
    for count in FEW, MANY:
        source, library = eagle_library(work, count), scratch / f"library-{count}"
        jobs: dict[str, list[str | Path]] = {
            "An import": [library, "import", source],
            "The same again": [library, "import", source],
            "An import of the ZIP file": [scratch / f"zipped-{count}", "import", source.with_suffix(".zip")],
            "A backup": [library, "backup", scratch / f"backup-{count}"],
            "Bringing it up to date": [library, "backup", scratch / f"backup-{count}"],
        }
        for job, words in jobs.items():
            costs.setdefault(job, {})[count] = measure([salon, "--library", *words])
    for job, cost in costs.items():
        row(f"{job}, with {MANY:,} items", cost[MANY].seconds, "s", {f"{FEW:,}": cost[FEW].seconds}, 15)
        row("Its memory", cost[MANY].megabytes, "MB", {f"{FEW:,}": cost[FEW].megabytes}, 1.5)
    shutil.rmtree(scratch)
