"""The usual front end of an encoder: its tokenizer's word pieces."""

from collections.abc import Sequence
from typing import Any

from cscore.errors import InputError
from cscore.models.neural.windows import longest_window, shortened


class PieceSplitter:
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
