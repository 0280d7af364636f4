"""The text that an encoder has learnt from, kept in its folder as digests of word 5-grams.

A later model that starts from that folder is not measured on the same text.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import regex

from cscore.data.duplicates import GRAM, SHARE
from cscore.data.prepared import Corpus
from cscore.data.records import Pair, Sentence
from cscore.data.splits import Fold
from cscore.errors import InputError

FILE = "seen.bin"
_BYTES = 8
# Any two corpora share replies such as "ok" and "thank you".
_FEWEST_WORDS = 3
_WORD = regex.compile(r"\w+")


@dataclass(frozen=True)
class Seen:
    grams: frozenset[bytes] = frozenset()

    @classmethod
    def read(cls, source: str | Path) -> "Seen":
        """Read a model folder's record. It is empty for a Hub id, or if the folder has none."""
        path = Path(source, FILE)
        data = path.read_bytes() if path.is_file() else b""
        return cls(frozenset(data[i : i + _BYTES] for i in range(0, len(data), _BYTES)))

    def write(self, folder: Path) -> None:
        (folder / FILE).write_bytes(b"".join(sorted(self.grams)))

    def plus(self, items: Iterable[Sentence | Pair]) -> "Seen":
        return Seen(self.grams.union(gram for item in items for gram in _grams(item)))

    def holds(self, item: Sentence | Pair) -> bool:
        found = [gram in self.grams for gram in _grams(item)]
        return bool(found) and sum(found) >= SHARE * len(found)


def seen_ids(corpus: Corpus[Any], folds: int, sources: Iterable[str]) -> list[str]:
    """The dev and test items of the first `folds` folds that any of these folders learnt from."""
    found: dict[str, None] = {}
    for source in sources:
        seen, tested = Seen.read(source), corpus.tested(folds)
        if not seen.grams:
            continue
        if sum(map(seen.holds, tested)) > len(tested) / 2:
            raise InputError(
                f"{source} has learnt from most test items of {corpus.info.name}, so it cannot be "
                "measured on them. Start from a model that has not; cscore adapt takes --avoid."
            )
        held_out = (item for fold in corpus.folds(folds) for item in fold.dev + fold.test)
        found |= dict.fromkeys(item.id for item in held_out if seen.holds(item))
    return list(found)


def without_held_out(corpus: Corpus[Any], ids: Collection[str]) -> Corpus[Any]:
    """The corpus with these items in no dev or test part."""
    unwanted = set(ids)
    kept = [item.id not in unwanted for item in corpus.items]
    folds = [
        Fold(fold.train, *([i for i in part if kept[i]] for part in (fold.dev, fold.test)))
        for fold in corpus.positions
    ]
    return replace(corpus, positions=folds)


def _grams(item: Sentence | Pair) -> Iterator[bytes]:
    """A pair is known by its hypothesis, as many pairs share a premise."""
    text = item.hypothesis if isinstance(item, Pair) else " ".join(item.tokens)
    words = _WORD.findall(text.casefold())
    if len(words) >= _FEWEST_WORDS:
        for start in range(max(len(words) - GRAM, 0) + 1):
            gram = " ".join(words[start : start + GRAM])
            yield hashlib.blake2b(gram.encode(), digest_size=_BYTES).digest()
