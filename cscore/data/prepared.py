"""A prepared corpus: its records, its folds and where it came from, in one versioned folder."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from cscore.data.records import Pair, Sentence, languages_of
from cscore.data.splits import Fold
from cscore.data.stored import read_stored, row_of, write_jsonl
from cscore.files import read_json, read_versioned, replacing, write_json

FORMAT = 1
SAMPLE_NOTICE = "model-written and model-labelled sample; its scores are not evidence"
POOL = "pool"
# The name of a task, or POOL for unlabelled text.
CorpusTask = str
# What entailment folds keep together: a premise's pairs, a film's, or nothing.
Grouping = Literal["grouped", "film", "random"]
Item = TypeVar("Item", Sentence, Pair)


class CorpusInfo(BaseModel, frozen=True):
    """A prepared corpus's description. docs/architecture.md describes each field."""

    format: int = FORMAT
    name: str
    task: CorpusTask
    credit: str
    licence: str
    sample: bool
    language_ids: Literal["gold", "predicted"] | None
    identifier: dict[str, Any] | None = None
    split: Literal["folds", "test", "dev"] = "folds"
    grouping: Grouping = "grouped"
    splits: dict[str, int] = {}
    repairs: dict[str, int] = {}
    overlap: dict[str, int] = {}
    addresses: list[str] = []


@dataclass(frozen=True)
class Corpus(Generic[Item]):
    """A prepared corpus. `positions` holds the folds as indexes into `items`; a pool has none.
    `conversations` numbers each item's conversation, where the corpus has them."""

    info: CorpusInfo
    items: list[Item]
    positions: list[Fold[int]]
    conversations: list[int] | None = None

    def folds(self, first: int | None = None) -> list[Fold[Item]]:
        """The `first` folds, or all. A fold without test items is left out."""
        return [
            Fold(self._at(fold.train), self._at(fold.dev), self._at(fold.test))
            for fold in self.positions[:first]
            if fold.test
        ]

    def tested(self, first: int | None = None) -> list[Item]:
        """The test parts of the folds, in order."""
        return [item for fold in self.positions[:first] for item in self._at(fold.test)]

    def limited(self, limit: int | None) -> "Corpus[Item]":
        """The corpus with at most `limit` test items."""
        left, folds = limit or len(self.items), []
        for fold in self.positions:
            folds.append(Fold(fold.train, fold.dev, fold.test[:left]))
            left -= len(folds[-1].test)
        return replace(self, positions=folds)

    def parts(self) -> dict[str, list[Item]]:
        """The items of each split as it came: `all`, or `train` and the others."""
        rest, parts = self.items, {}
        for name, size in (self.info.splits or {"all": len(rest)}).items():
            parts[name], rest = rest[:size], rest[size:]
        return parts

    def checksum(self) -> str:
        """A SHA-256 that changes with any token, label or fold."""
        folds = [(fold.dev, fold.test) for fold in self.positions]
        # Stored results hold this checksum, so it must not depend on how files are written.
        items = "".join(
            json.dumps(row_of(_essential(i)), ensure_ascii=False) + "\n" for i in self.items
        )
        return hashlib.sha256(f"{items}{folds}".encode()).hexdigest()

    def _at(self, positions: Sequence[int]) -> list[Item]:
        return [self.items[position] for position in positions]


def _essential(item: Item) -> Item:
    """The item without the fields that must not change a corpus's checksum."""
    if isinstance(item, Pair):
        return replace(item, extra=None)
    return Sentence(item.id, item.tokens, item.lang, item.pos, item.ner, item.label)


def _storable(item: Item) -> Item:
    """The essential fields and the neutral classes, which a language identifier learns."""
    bare = _essential(item)
    return replace(bare, fine_lang=item.fine_lang) if isinstance(item, Sentence) else bare


def origin_of_languages(sentences: Sequence[Sentence]) -> Literal["gold", "predicted"] | None:
    """Whether the language ids are gold or predicted, or None if there are none."""
    if any("lang" in (sentence.predicted or ()) for sentence in sentences):
        return "predicted"
    return "gold" if languages_of(sentences) else None


def write_corpus(corpus: Corpus[Any], folder: Path) -> None:
    with replacing(folder) as draft:
        write_json(draft / "corpus.json", corpus.info.model_dump())
        write_jsonl(draft / "items.jsonl", map(_storable, corpus.items))
        folds = [{"train": f.train, "dev": f.dev, "test": f.test} for f in corpus.positions]
        write_json(draft / "folds.json", folds)
        if corpus.conversations:
            write_json(draft / "conversations.json", corpus.conversations)


def read_corpus(folder: Path) -> Corpus[Any]:
    info = CorpusInfo.model_validate(read_versioned(folder / "corpus.json", FORMAT))
    path, conversations = folder / "items.jsonl", folder / "conversations.json"
    items = read_stored(path)
    folds = [Fold(**fold) for fold in read_json(folder / "folds.json")]
    return Corpus(info, items, folds, read_json(conversations) if conversations.exists() else None)
