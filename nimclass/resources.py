"""Where the files that ship with the program are."""

import zlib
from pathlib import Path

from nimclass import __version__

PACKAGE_DIR = Path(__file__).resolve().parent


def _shipped(name: str) -> Path:
    # A wheel carries these folders inside the package; a checkout has them at its top.
    packaged = PACKAGE_DIR / name
    return packaged if packaged.is_dir() else PACKAGE_DIR.parent / name


FIXTURES_DIR = _shipped("fixtures")
TEMPLATES_DIR = _shipped("templates")
LOCALE_DIR = PACKAGE_DIR / "locale"
STATIC_DIR = PACKAGE_DIR / "static"


def release() -> str:
    """The version, with a checksum of the scripts and styles: a page with another must reload."""
    checksum = 0
    for path in sorted(STATIC_DIR.rglob("*.*"), key=Path.as_posix):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{__version__}-{checksum:08x}"
