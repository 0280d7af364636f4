"""Words to word pieces, in windows that fit the encoder, so that every word gets a position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Any

from cscore.errors import InputError

# RoBERTa-style models spend two of their positions on an offset.
_RESERVED_POSITIONS = 2
_MAX_WINDOW = 512


@dataclass(frozen=True, slots=True)
class Window:
    """Encoder input for `words` of one sentence, whose first pieces are at `positions`."""

    sentence: int
    words: range
    ids: list[int]
    positions: list[int]


class Splitter:
    def __init__(self, tokenizer: Any, config: Any, max_pieces: int) -> None:
        self._tokenizer = tokenizer
        self._max_pieces = max_pieces
        probe = tokenizer("a", return_special_tokens_mask=True)
        plain = [i for i, special in enumerate(probe["special_tokens_mask"]) if not special]
        if not plain or len(tokenizer) <= len(tokenizer.all_special_ids):
            raise InputError(f"{tokenizer.name_or_path}: has no tokenizer files. Add them.")
        self._before = probe["input_ids"][: plain[0]]
        self._after = probe["input_ids"][plain[-1] + 1 :]
        positions = getattr(config, "max_position_embeddings", _MAX_WINDOW) - _RESERVED_POSITIONS
        length = min(_MAX_WINDOW, positions, tokenizer.model_max_length)
        self._room = length - len(self._before) - len(self._after)
        self.padding: int = tokenizer.pad_token_id or 0

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """At least one piece for each word. A long word keeps its first pieces and its last."""
        if not words:
            return []
        # The space makes byte-level tokenizers see the start of a word.
        encoded = self._tokenizer(
            [f" {word}" for word in words], add_special_tokens=False, split_special_tokens=True
        )["input_ids"]
        keep = min(self._max_pieces, self._room // 2)
        return [
            (ids if len(ids) <= keep else ids[: keep - 1] + ids[-1:])
            or [self._tokenizer.unk_token_id or self.padding]
            for ids in encoded
        ]

    def windows(self, sentences: Sequence[Sequence[str]]) -> list[Window]:
        vocabulary = list(dict.fromkeys(chain.from_iterable(sentences)))
        pieces_of = dict(zip(vocabulary, self.pieces(vocabulary), strict=True))
        windows = []
        for number, words in enumerate(sentences):
            pieces = [pieces_of[word] for word in words]
            starts = [0, *accumulate(map(len, pieces))]
            for seen, own in _spans(starts, self._room):
                ids = [*self._before, *(i for word in seen for i in pieces[word]), *self._after]
                offset = len(self._before) - starts[seen.start]
                windows.append(Window(number, own, ids, [starts[word] + offset for word in own]))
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
