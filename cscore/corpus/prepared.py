"""A prepared corpus: its records, its folds and where it came from, in one versioned folder."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from cscore.corpus.catalogue import CATALOGUE
from cscore.corpus.download import Downloads
from cscore.corpus.duplicates import duplicate_groups
from cscore.corpus.jsonl import format_jsonl, write_jsonl
from cscore.corpus.reading import read_pairs, read_sentences
from cscore.corpus.records import Pair, Sentence, TagTask, Task, languages_of
from cscore.corpus.splits import Fold, make_folds
from cscore.errors import InputError
from cscore.files import read_json, read_versioned, replacing, write_json
from cscore.switching.switch_points import count_switches

FORMAT = 1
TAGGING_FOLDS = 5
ENTAILMENT_FOLDS = 8
Item = TypeVar("Item", Sentence, Pair)


class CorpusInfo(BaseModel, frozen=True):
    format: int = FORMAT
    name: str
    task: Task | Literal["pool"]
    credit: str
    licence: str
    sample: bool
    language_ids: Literal["gold", "predicted"] | None

    @property
    def tag_task(self) -> TagTask:
        if self.task == "nli" or self.task == "pool":
            raise InputError(f"{self.name} is {self.task} data and has no tags.")
        return self.task


@dataclass(frozen=True)
class Corpus(Generic[Item]):
    """`positions` holds the folds as indexes into `items`. A pool has none."""

    info: CorpusInfo
    items: list[Item]
    positions: list[Fold[int]]

    def folds(self, first: int | None = None) -> list[Fold[Item]]:
        return [
            Fold(self._at(fold.train), self._at(fold.dev), self._at(fold.test))
            for fold in self.positions[:first]
        ]

    def checksum(self) -> str:
        """Changes with any token, label or fold."""
        folds = [(fold.dev, fold.test) for fold in self.positions]
        return hashlib.sha256(f"{format_jsonl(self.items)}{folds}".encode()).hexdigest()

    def sizes(self) -> dict[str, Any]:
        items: list[Any] = self.items
        if self.info.task == "nli":
            return {"pairs": len(items), "premises": len({pair.premise for pair in items})}
        return {
            "sentences": len(items),
            "tokens": sum(len(sentence.tokens) for sentence in items),
            "switches": dict(sorted(count_switches(languages_of(items)).items())),
        }

    def _at(self, positions: Sequence[int]) -> list[Item]:
        return [self.items[position] for position in positions]


def prepare(name: str, downloads: Downloads) -> Corpus[Any]:
    """Fetch, read and split a corpus of the catalogue."""
    source = CATALOGUE[name]
    items: list[Any] = source.load(downloads)
    if source.task == "nli":
        folds = make_folds([pair.premise for pair in items], ENTAILMENT_FOLDS)
    else:
        folds = [] if source.task == "pool" else make_folds(duplicate_groups(items), TAGGING_FOLDS)
    info = CorpusInfo(
        name=name,
        task=source.task,
        credit=source.credit,
        licence=source.licence,
        sample=source.sample,
        language_ids="gold" if source.task != "nli" and languages_of(items) else None,
    )
    return Corpus(info, items, folds)


def write_corpus(corpus: Corpus[Any], folder: Path) -> None:
    with replacing(folder) as draft:
        write_json(draft / "corpus.json", corpus.info.model_dump() | corpus.sizes())
        write_jsonl(draft / "items.jsonl", corpus.items)
        folds = [{"train": f.train, "dev": f.dev, "test": f.test} for f in corpus.positions]
        write_json(draft / "folds.json", folds)


def read_corpus(folder: Path) -> Corpus[Any]:
    info = CorpusInfo.model_validate(read_versioned(folder / "corpus.json", FORMAT))
    path = folder / "items.jsonl"
    items: list[Any] = read_pairs(path) if info.task == "nli" else read_sentences(path)
    return Corpus(info, items, [Fold(**fold) for fold in read_json(folder / "folds.json")])
