"""Short names that change when a file, some values or the library's code does."""

import hashlib
from pathlib import Path


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*values: object) -> str:
    """A short name for values whose `repr` tells them apart."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:20]


def code_digest() -> str:
    """Changes with any of the library's code."""
    return digest([path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))])


def stamp(source: str | None) -> list[object]:
    """What changes when a model's folder or a file does. For a Hub id it is empty."""
    paths = [Path(source), *sorted(Path(source).glob("*"))] if source else []
    return [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.is_file()]
