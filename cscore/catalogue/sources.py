"""Describing a corpus, known or the user's: its files, how to read them, and whose work it is."""

import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from os.path import normpath
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from cscore.catalogue.download import RemoteFile
from cscore.data.formats.hub import HUB, is_dataset
from cscore.data.formats.names import ColumnSpec, ReadOptions
from cscore.data.formats.roles import find_roles
from cscore.data.formats.sentences import Loaded
from cscore.data.groups import with_sources
from cscore.data.prepared import POOL, CorpusTask, Grouping
from cscore.data.reading import read_records, read_table, sentences_in, without_blanks
from cscore.errors import InputError
from cscore.settings import Settings
from cscore.tasks.table import TASKS
from cscore.text.languages import own_codes

File = RemoteFile | Path
# The files of `train`, `test` and perhaps `dev`; or of `all`, which is then cut into folds.
Splits = Mapping[str, Sequence[File]]


@dataclass(frozen=True)
class CorpusSource:
    """Where a corpus's files are and how to read them.

    `splits` may be a function that finds the files in the user's folder. `reader` reads all of a
    split's files where no general format fits, and `films` gives each pair's film from them. `lid`
    names the corpus from which missing language ids are learnt. With `conversations`, each file
    stays in one fold. With `named_on_hub`, `columns` does not apply to the copy on the Hub.
    """

    task: CorpusTask
    splits: Splits | Callable[[Path], Splits]
    credit: str
    licence: str
    columns: ColumnSpec = None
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
        task: Any = None if self.task == POOL else self.task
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


def _task(name: str) -> str:
    if name not in (*TASKS, POOL):
        raise ValueError(f"should be one of {', '.join(TASKS)} or {POOL}, not {name!r}")
    return name


class OwnCorpus(Settings):
    """A user's corpus: either `path`, which is cut into folds, or `train` with `dev` or `test`."""

    task: Annotated[str, AfterValidator(_task)]
    path: str | None = None
    train: str | None = None
    dev: str | None = None
    test: str | None = None
    columns: str | list[str] | None = None
    languages: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    lang_key: str | None = None
    lid: str | None = None
    source_column: str | None = None
    credit: str = "your own data"
    licence: str = "not stated"

    def source(self) -> CorpusSource:
        splits = {split: [Path(path)] for split, path in self.paths().items()}
        same = self.model_dump(exclude={"path", "train", "dev", "test"})
        return CorpusSource(splits=splits, **same)

    def faults(self, own_folder: Path) -> Iterator[str]:
        given = set(self.paths())
        if self.task == "pool" and given != {"all"}:
            yield "pool data takes path, and no train, dev or test"
        elif self.task == "nli" and given not in ({"all"}, {"train", "test"}):
            yield "nli data takes either path, or train and test"
        elif given != {"all"} and not ("all" not in given and given > {"train"}):
            yield "give either path, or train with dev, test or both"
        for key in ("source_column", "languages", "lang_key", "lid"):
            if self.task == "nli" and getattr(self, key):
                yield f"nli data takes no {key}"
        for path in self.paths().values():
            yield from [] if path.startswith(HUB) else unwatched(path, own_folder)
        try:
            ReadOptions.of(columns=self.columns)
            own_codes(self.languages)
        except InputError as error:
            yield str(error)

    def paths(self) -> dict[str, str]:
        paths = {"all": self.path, "train": self.train, "dev": self.dev, "test": self.test}
        return {split: path for split, path in paths.items() if path}


def unwatched(path: str | Path, own_folder: Path) -> Iterator[str]:
    """An error message if the path is outside the folder that DVC watches for the user's data."""
    if not Path(normpath(Path(path).absolute())).is_relative_to(normpath(own_folder.absolute())):
        yield (
            f"{path} is outside {own_folder}, which holds your data; "
            "move it there, or change own_folder"
        )
