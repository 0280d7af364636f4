"""A sentence-pair classifier's input, and the places of the verdicts in its output."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch

from cscore.data.records import CONTRADICTION, VERDICTS
from cscore.errors import InputError
from cscore.models.neural.windows import longest_window, padded

# A tokenizer's fields for one sequence: its ids and, for some models, its segments.
Encoding = dict[str, list[int]]
# A mark in a model's config: it tells the two texts apart, though its tokenizer does not.
SEGMENTS = "cscore_segments"
# The fewest pieces of premise that must fit beside a hypothesis.
_LEAST_PREMISE = 16


class PairEncoder:
    """Turns texts into sequences of at most `length` pieces. A hypothesis is never cut: a long
    one makes its sequence longer, up to what the model can take."""

    def __init__(self, tokenizer: Any, config: Any, length: int) -> None:
        self.tokenizer = tokenizer
        self.padding: int = tokenizer.pad_token_id or 0
        self._limit: int = min(longest_window(config), tokenizer.model_max_length)
        self._length = min(length, self._limit)
        self._marks: int = tokenizer.num_special_tokens_to_add(pair=True)
        self._segments: bool = getattr(config, SEGMENTS, False)

    def size(self, text: str) -> int:
        return len(self.tokenizer.tokenize(text, split_special_tokens=True))

    def room(self, hypothesis: str) -> int:
        """How many pieces of premise fit beside the hypothesis."""
        size = self.size(hypothesis) + self._marks
        if size + _LEAST_PREMISE > self._limit:
            raise InputError(
                f"The hypothesis {hypothesis[:40]!r}... leaves no room for a premise in the "
                f"model's {self._limit} word pieces. Shorten it."
            )
        return max(self._length - size, _LEAST_PREMISE)

    def encoded(self, text: str, hypothesis: str | None = None) -> list[Encoding]:
        """One sequence, or several where the text does not fit."""
        if hypothesis is None:
            return self._sequences(text, None, self._length)
        length = self.room(hypothesis) + self.size(hypothesis) + self._marks
        return self._sequences(text, hypothesis, length)

    def whole(self, hypothesis: str) -> Encoding:
        self.room(hypothesis)
        return self._sequences(hypothesis, None, self._limit)[0]

    def _sequences(self, text: str, hypothesis: str | None, length: int) -> list[Encoding]:
        fields = self.tokenizer(
            [text],
            None if hypothesis is None else [hypothesis],
            truncation="only_first",
            max_length=length,
            return_overflowing_tokens=True,
            split_special_tokens=True,
        )
        if self._segments and "token_type_ids" not in fields:
            owners = map(fields.sequence_ids, range(len(fields["input_ids"])))
            fields["token_type_ids"] = [[*accumulate((n or 0 for n in row), max)] for row in owners]
        names = [name for name in ("input_ids", "token_type_ids") if name in fields]
        return [{n: fields[n][i] for n in names} for i in range(len(fields["input_ids"]))]

    def batch(self, sequences: Sequence[Encoding], device: torch.device) -> dict[str, torch.Tensor]:
        return batch_of(sequences, self.padding, device)


def batch_of(
    sequences: Sequence[Encoding], padding: int, device: torch.device
) -> dict[str, torch.Tensor]:
    fields = {
        name: padded([s[name] for s in sequences], padding if name == "input_ids" else 0)
        for name in sequences[0]
    }
    fields["attention_mask"] = padded([[1] * len(s["input_ids"]) for s in sequences], 0)
    return {name: torch.tensor(field, device=device) for name, field in fields.items()}


def verdict_outputs(config: Any, labels: Sequence[str] = VERDICTS[:2]) -> list[int] | None:
    """The place of each label, if the model was trained on all of them."""
    place_of = {str(name).lower(): int(place) for place, name in config.id2label.items()}
    if "not_entailment" in place_of:
        place_of.setdefault(CONTRADICTION, place_of["not_entailment"])
    return [place_of[label] for label in labels] if place_of.keys() >= set(labels) else None
