"""Kinds of model from a user's Python file.

Only `load_code` reads such a file, and only the command line, a Python caller and a stage of the
pipeline call it. A model folder names its kind, never a file.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from cscore.errors import InputError
from cscore.files import read_text
from cscore.fingerprints import digest
from cscore.models.kind import Kind
from cscore.models.presets import known_names
from cscore.models.table import KINDS, kind_named

T = TypeVar("T")


@dataclass(frozen=True)
class CodeFile:
    path: Path
    source: str

    @property
    def module(self) -> str:
        """It changes with the source, and so does every cache key that holds it."""
        return f"cscore_user_{digest(self.source)}"

    def imports(self) -> Iterator[str]:
        """The names of what it imports, some of which are modules."""
        for node in ast.walk(ast.parse(self.source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                yield node.module
                yield from (f"{node.module}.{alias.name}" for alias in node.names)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker that unpickles this runs the source, and needs no access to the file."""
        return _install, (self.path, self.source)


# The file of each kind that this process has loaded.
USER_KINDS: dict[str, CodeFile] = {}


def load_code(path: str | Path) -> None:
    """Run a Python file that defines `KIND`, so that its kind can be trained and loaded."""
    _install(Path(path).resolve(), read_text(Path(path)))


def is_loaded(path: str | Path) -> bool:
    return any(file.path == Path(path).resolve() for file in USER_KINDS.values())


def with_user_code(function: Callable[..., T]) -> Callable[..., T]:
    """The function, for another process: unpickling it there first loads the user's kinds."""
    return partial(_call, list(USER_KINDS.values()), function)


def _call(_files: list[CodeFile], function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)


def _install(path: Path, source: str) -> CodeFile:
    file = CodeFile(path, source)
    if file in USER_KINDS.values():
        return file
    if (module := sys.modules.get(file.module)) is None:
        module = sys.modules[file.module] = ModuleType(file.module)
        module.__file__ = str(path)
        try:
            exec(compile(source, path, "exec"), vars(module))
        except BaseException:
            del sys.modules[file.module]
            raise
    name = _kind_name(module, path)
    USER_KINDS[name], KINDS[name] = file, file.module
    kind_named.cache_clear()
    return file


def _kind_name(module: ModuleType, path: Path) -> str:
    kind = getattr(module, "KIND", None)
    if not isinstance(kind, Kind):
        raise InputError(f"{path}: defines no KIND. docs/architecture.md has an example.")
    name = kind.settings.model_fields["kind"].default
    if not isinstance(name, str):
        raise InputError(
            f'{path}: its settings need a name. Give them a line such as kind: str = "mine".'
        )
    earlier = USER_KINDS.get(name)
    if name in known_names() and not (earlier and earlier.path == path):
        raise InputError(f"{path}: there is a model named {name} already. Rename your kind.")
    return name
