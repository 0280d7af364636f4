"""A user's own corpus, described in a few settings."""

from collections.abc import Iterator
from os.path import normpath
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from cscore.catalogue.sources import CorpusSource
from cscore.data.formats.hub import HUB
from cscore.data.formats.names import ReadOptions
from cscore.data.prepared import POOL
from cscore.errors import InputError
from cscore.settings import Settings
from cscore.tasks.table import TASKS
from cscore.text.languages import own_codes


def _task(name: str) -> str:
    if name not in (*TASKS, POOL):
        raise ValueError(f"should be one of {', '.join(TASKS)} or {POOL}, not {name!r}")
    return name


class OwnCorpus(Settings):
    """Either `path`, which is cut into folds, or `train` with `dev`, `test` or both."""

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
    if not Path(normpath(Path(path).absolute())).is_relative_to(normpath(own_folder.absolute())):
        yield (
            f"{path} is outside {own_folder}, which holds your data; "
            "move it there, or change own_folder"
        )
