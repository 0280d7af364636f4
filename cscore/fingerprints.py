"""Short names that change when a file, some values or the library's code does."""

import ast
import hashlib
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parent
_PROJECT_PACKAGES = ("cscore", "pipeline")
# The package's files that a module reads. They count as part of its code.
_DATA_OF = {
    "cscore.models.ready": ("ready/shipped/??-??/*.safetensors", "ready/shipped/??-??/tags.json"),
    "cscore.ready.corpora": ("ready/sentences/*.txt",),
    "cscore.tasks.entailment": ("tasks/everyday.tsv",),
    "cscore.text.language_table": ("ready/shipped/letters/all.*",),
    "cscore.text.transliteration": ("ready/shipped/transliteration/*.gz",),
    "cscore.text.word_models": ("ready/shipped/letters/??.json.xz",),
}


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cached_sha256(path: Path) -> str:
    """Reads the file again only if its size or its time has changed."""
    return _sha256_at(path.resolve(), path.stat().st_mtime_ns, path.stat().st_size)


@lru_cache(maxsize=4096)
def _sha256_at(path: Path, *_version: int) -> str:
    return sha256_of(path)


def digest(*values: object) -> str:
    """A short name for values whose `repr` tells them apart."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:20]


def stamp(source: str | None) -> list[object]:
    """The names, sizes and times of a file or a folder's files. For a Hub id it is empty."""
    paths = [Path(source), *sorted(Path(source).glob("*"))] if source else []
    return [(p.name, p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.is_file()]


def code_digest() -> str:
    """A digest of all the library's code, and of the files that the code reads."""
    code = [path.read_bytes() for path in sorted(PACKAGE.rglob("*.py"))]
    return digest(code, *map(_data_checksums, _DATA_OF))


def module_digest(module: str, *libraries: str) -> str:
    """A digest of a module's code, of what it imports, and of the versions of `libraries`. Call it
    on import, while file and code agree."""
    return digest(imported_code([module]), versions_of(libraries))


def versions_of(libraries: Collection[str]) -> dict[str, str]:
    """The version of each of these libraries that is installed."""
    versions = {}
    for name in libraries:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions


def imported_code(modules: Collection[str], skip: Collection[str] = ()) -> dict[str, str]:
    """A digest of each of these modules, and of each of cscore's that they import however
    indirectly. Comments, docstrings and layout do not count, nor does what only `skip` imports."""
    found, waiting = {}, list(modules)
    while waiting:
        name = waiting.pop()
        if name not in found and name not in skip and (path := _file_of(name)):
            code, imports = _parsed(path, path.stat().st_mtime_ns)
            found[name] = digest(code, _data_checksums(name))
            waiting += imports
    return dict(sorted(found.items()))


def _data_checksums(module: str) -> list[str]:
    paths = [path for pattern in _DATA_OF.get(module, ()) for path in PACKAGE.glob(pattern)]
    return [*map(cached_sha256, sorted(paths))]


@lru_cache(maxsize=4096)
def _file_of(module: str) -> Path | None:
    """It imports nothing, as finding a submodule's spec would."""
    package, *parts = module.split(".")
    spec = find_spec(package) if package in _PROJECT_PACKAGES else None
    if not (spec and spec.origin):
        return None
    stem = Path(spec.origin).parent.joinpath(*parts)
    return next((p for p in (stem.with_suffix(".py"), stem / "__init__.py") if p.is_file()), None)


@lru_cache(maxsize=1024)
def _parsed(path: Path, _modified: int) -> tuple[str, list[str]]:
    tree, imports = ast.parse(path.read_bytes()), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            named = [f"{node.module}.{alias.name}" for alias in node.names]
            imports += named if all(map(_file_of, named)) else [node.module, *named]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return digest(ast.unparse(tree)), imports
