"""Runs the chosen groups and prints one table."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from .groups import GROUPS
from .peers import gl_renderer
from .table import HEADER
from .timing import ROOT

PHOTO_SIZE = (5472, 3648)


def make_photo(path: Path) -> None:
    """A 20-megapixel JPEG: the built-in landscape, enlarged, with a little sensor noise."""
    landscape = Image.open(ROOT / "crates/loopscape-io/assets/lake.jpg").resize(PHOTO_SIZE)
    noise = np.random.default_rng(1).integers(-3, 4, (PHOTO_SIZE[1], PHOTO_SIZE[0], 1), np.int16)
    pixels = (np.array(landscape) + noise).clip(0, 255).astype(np.uint8)
    Image.fromarray(pixels).save(path, quality=90)


def machine() -> str:
    cpu = Path("/proc/cpuinfo").read_text()
    model = cpu.split("model name")[1].splitlines()[0].strip(":\t ")
    simd = "AVX-512" if "avx512f" in cpu else "AVX2" if "avx2" in cpu else "no AVX2"
    ffmpeg = subprocess.check_output(["ffmpeg", "-version"], text=True).split()[2]
    return f"{model}, {os.cpu_count()} cores, {simd}; ffmpeg {ffmpeg}; {gl_renderer()}."


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--photo", type=Path, help="a JPEG to use in place of the generated one")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"no group {', '.join(unknown)}; choose from {', '.join(GROUPS)}")

    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder) / "photo.jpg"
        if options.photo:
            photo.write_bytes(options.photo.read_bytes())
        else:
            make_photo(photo)
        print(f"{machine()}\n\n{HEADER}")
        for name in options.groups or GROUPS:
            for row in GROUPS[name](photo):
                print(row, flush=True)


main()
