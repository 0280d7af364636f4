"""An encoder's input: word pieces, windows that fit, and batches. It imports no torch."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from cscore.errors import InputError

# RoBERTa-style models spend two of their positions on an offset.
_RESERVED_POSITIONS = 2
_MAX_WINDOW = 512
NO_LANGUAGE = 0
T = TypeVar("T")


class Splitter(Protocol):
    """Turns words into an encoder's units. A window is `before`, up to `room` units, `after`."""

    before: list[Any]
    after: list[Any]
    room: int

    def pieces(self, words: Sequence[str]) -> list[list[Any]]:
        """At least one unit for each word."""


@dataclass(frozen=True, slots=True)
class Window:
    """Encoder input that holds the `seen` words of one sentence, and tags its `words`.

    `edges` has the place in `units` where each seen word starts, and where the last one ends.
    """

    sentence: int
    seen: range
    words: range
    units: list[Any]
    edges: list[int]

    @property
    def positions(self) -> list[int]:
        """The position of each tagged word's first unit."""
        return self.edges[self.words.start - self.seen.start : self.words.stop - self.seen.start]

    def by_unit(self, languages: Sequence[int]) -> list[int]:
        """Each unit has its word's language; the marks at both ends have none."""
        ids = [NO_LANGUAGE] * len(self.units)
        for word, (start, end) in zip(self.seen, pairwise(self.edges), strict=True):
            ids[start:end] = [languages[word]] * (end - start)
        return ids


def word_places(windows: Sequence[Window]) -> tuple[list[int], list[int]]:
    """The row and the column of each tagged word in a batch."""
    rows = [row for row, window in enumerate(windows) for _ in window.words]
    return rows, [position for window in windows for position in window.positions]


def longest_window(config: Any) -> int:
    positions: int = getattr(config, "max_position_embeddings", _MAX_WINDOW)
    return min(_MAX_WINDOW, positions - _RESERVED_POSITIONS)


def shortened(units: list[Any], most: int) -> list[Any]:
    """A long word keeps its first units and its last."""
    return units if len(units) <= most else units[: most - 1] + units[-1:]


def windows_of(sentences: Sequence[Sequence[str]], splitter: Splitter) -> list[Window]:
    vocabulary = list(dict.fromkeys(chain.from_iterable(sentences)))
    pieces_of = dict(zip(vocabulary, splitter.pieces(vocabulary), strict=True))
    windows = []
    for number, words in enumerate(sentences):
        pieces = [pieces_of[word] for word in words]
        starts = [0, *accumulate(map(len, pieces))]
        for seen, tagged in _spans(starts, splitter.room):
            units = [*splitter.before, *(u for word in seen for u in pieces[word]), *splitter.after]
            offset = len(splitter.before) - starts[seen.start]
            edges = [start + offset for start in starts[seen.start : seen.stop + 1]]
            windows.append(Window(number, seen, tagged, units, edges))
    return windows


def _spans(starts: list[int], room: int) -> Iterator[tuple[range, range]]:
    """The words that a window sees and those that it tags: context on both sides of a cut."""
    count = len(starts) - 1
    first = 0
    while first < count:
        left = first
        while left > 0 and starts[first] - starts[left - 1] <= room // 4:
            left -= 1
        right = first + 1
        while right < count and starts[right + 1] - starts[left] <= room:
            right += 1
        end = right
        while right < count and end > first + 1 and starts[right] - starts[end - 1] <= room // 4:
            end -= 1
        yield range(left, right), range(first, end)
        first = end


class PieceSplitter:
    """Splits words into a tokenizer's word pieces, at most `most` for each word."""

    def __init__(self, tokenizer: Any, config: Any, max_pieces: int) -> None:
        self.tokenizer = tokenizer
        probe = tokenizer("a", return_special_tokens_mask=True)
        plain = [i for i, special in enumerate(probe["special_tokens_mask"]) if not special]
        if not plain:
            raise InputError(f"{tokenizer.name_or_path}: its tokenizer drops words. Use another.")
        self.before: list[int] = probe["input_ids"][: plain[0]]
        self.after: list[int] = probe["input_ids"][plain[-1] + 1 :]
        length: int = min(longest_window(config), tokenizer.model_max_length)
        self.room = length - len(self.before) - len(self.after)
        self.padding: int = tokenizer.pad_token_id or 0
        self.unknown: int = tokenizer.unk_token_id or self.padding
        self.most = min(max_pieces, self.room // 2)

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        if not words:
            return []
        # The space makes byte-level tokenizers see the start of a word.
        encoded = self.tokenizer(
            [f" {word}" for word in words], add_special_tokens=False, split_special_tokens=True
        )["input_ids"]
        return [shortened(ids, self.most) or [self.unknown] for ids in encoded]


def training_batches(
    lengths: Sequence[int], size: int, rng: random.Random, together: int
) -> list[list[int]]:
    """Shuffled batches of positions. To save padding, the items of `together` batches at a time
    are sorted by length."""
    order = rng.sample(range(len(lengths)), len(lengths))
    batches = [
        batch
        for stretch in _chunks(order, size * together)
        for batch in _chunks(sorted(stretch, key=lengths.__getitem__), size)
    ]
    rng.shuffle(batches)
    return batches


def sorted_batches(lengths: Sequence[int], size: int) -> list[list[int]]:
    return _chunks(sorted(range(len(lengths)), key=lengths.__getitem__), size)


def even_batches(lengths: Sequence[int], units: int) -> list[list[int]]:
    """Batches sorted by length. Each has at most `units` units with its padding, or one item."""
    batches: list[list[int]] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[i] > units:
            batches.append([])
        batches[-1].append(i)
    return batches


def map_batches(
    items: Sequence[T], batches: Iterable[list[int]], function: Callable[[list[T]], Iterable[Any]]
) -> list[Any]:
    """Call `function` on each batch of the items, and put its outputs back in the items' order."""
    outputs: dict[int, Any] = {}
    for batch in batches:
        outputs.update(zip(batch, function([items[i] for i in batch]), strict=True))
    return [outputs[i] for i in range(len(items))]


def padded(rows: Sequence[Sequence[int]], filler: int) -> NDArray[np.int64]:
    width = max(map(len, rows))
    return np.array([[*row, *[filler] * (width - len(row))] for row in rows], np.int64)


def _chunks(items: list[int], size: int) -> list[list[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
