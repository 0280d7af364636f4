"""Short names that change when a file, some values or the library's code does."""

import ast
import hashlib
from functools import cache
from importlib.metadata import version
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


def module_digest(file: str, *libraries: str) -> str:
    """Changes with a module, with any of cscore's modules that it imports however indirectly,
    and with the version of any of `libraries`. Call it on import, while file and code agree."""
    found, waiting = set(), [Path(file)]
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imported_by(path)
    return digest([path.read_bytes() for path in sorted(found)], [*map(version, libraries)])


@cache
def _imported_by(file: Path) -> list[Path]:
    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    own = (name.replace(".", "/") for name in names if name.startswith("cscore."))
    return [path for name in own if (path := Path(__file__).parents[1] / f"{name}.py").is_file()]


def stamp(source: str | None) -> list[object]:
    """What changes when a model's folder or a file does. For a Hub id it is empty."""
    paths = [Path(source), *sorted(Path(source).glob("*"))] if source else []
    return [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.is_file()]
