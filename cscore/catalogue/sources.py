"""A source: where a corpus's files are, how to read them, and whose work they are."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from cscore.catalogue.download import RemoteFile
from cscore.data.formats.hub import is_dataset
from cscore.data.formats.names import Columns, ReadOptions
from cscore.data.formats.roles import find_roles
from cscore.data.formats.sentences import Loaded
from cscore.data.groups import with_sources
from cscore.data.prepared import CorpusTask, Grouping
from cscore.data.reading import read_records, read_table, sentences_in, without_blanks

File = RemoteFile | Path
# The files of `train`, `test` and perhaps `dev`; or of `all`, which is then cut into folds.
Splits = Mapping[str, Sequence[File]]


@dataclass(frozen=True)
class CorpusSource:
    """`splits` may be a function that finds them in the user's folder of corpora.

    `reader` takes all of a split's files, where no general format fits. `lid` names the corpus
    that teaches missing language ids. With `conversations`, each file stays in one fold.
    `films` takes the same files as `reader`, and gives each pair's film. With `named_on_hub`,
    `columns` does not hold for its copy there.
    """

    task: CorpusTask
    splits: Splits | Callable[[Path], Splits]
    credit: str
    licence: str
    columns: Columns = None
    languages: Mapping[str, str] = field(default_factory=dict)
    lang_key: str | None = None
    lid: str | None = None
    source_column: str | None = None
    reader: Callable[..., list[Any]] | None = None
    conversations: bool = False
    sample: bool = False
    grouping: Grouping = "grouped"
    films: Callable[..., list[str]] | None = None
    named_on_hub: bool = False

    def files(self, own_folder: Path) -> Splits:
        return self.splits(own_folder) if callable(self.splits) else self.splits

    def remote_files(self) -> list[RemoteFile]:
        parts = () if callable(self.splits) else self.splits.values()
        return [file for part in parts for file in part if isinstance(file, RemoteFile)]

    def read(self, path: Path) -> Loaded[Any]:
        task: Any = None if self.task == "pool" else self.task
        columns = None if self.named_on_hub and is_dataset(path) else self.columns
        options = ReadOptions.of(task, columns, self.languages, self.lang_key)
        table = read_table(path, options)
        if task == "nli":
            return read_records(table, options)
        loaded = without_blanks(sentences_in(table, find_roles(table, options), options))
        if self.source_column:
            return replace(loaded, items=with_sources(loaded.items, self.source_column))
        return loaded


def pinned(repo: str, pattern: str = "*") -> list[RemoteFile]:
    """The files of a repository in pins.toml whose paths match."""
    pin = _pins()[repo]
    matching = (path for path in pin["files"] if fnmatchcase(path, pattern))
    return [RemoteFile(repo, pin["commit"], path, pin["files"][path]) for path in matching]


@cache
def _pins() -> dict[str, Any]:
    return tomllib.loads((files("cscore.catalogue") / "pins.toml").read_text(encoding="utf-8"))
