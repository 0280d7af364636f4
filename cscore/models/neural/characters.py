"""The front end of CharacterBERT (El Boukkouri et al., 2020): a word's vector from its bytes.

Parameters are named as in the published checkpoint.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import torch
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer
from torch import nn

from cscore.models.neural.batching import padded
from cscore.models.neural.windows import longest_window, shortened

# The character ids of one word, without its start, end and padding. A byte's id is its value + 1.
Spelling = tuple[int, ...]
CLS: Spelling = (257,)
SEP: Spelling = (258,)
_START, _END, _FILLER = 259, 260, 261
_IDS = 263
_WORD_LENGTH = 50
_CHARACTER_SIZE = 16
_CHANNELS = (32, 32, 64, 128, 256, 512, 1024)


def spelling(word: str) -> Spelling:
    return tuple(byte + 1 for byte in word.encode(errors="ignore")[: _WORD_LENGTH - 2])


def character_ids(words: Sequence[Spelling]) -> torch.Tensor:
    """Shape (words, 50)."""
    return torch.tensor(
        [[_START, *word, _END, *[_FILLER] * (_WORD_LENGTH - 2 - len(word))] for word in words]
    )


class CharacterSplitter:
    """A word is one unit. With `basic`, it first passes BERT's uncased basic tokenizer, as the
    published model expects."""

    def __init__(self, config: Any, max_pieces: int, *, basic: bool) -> None:
        self.before, self.after = [CLS], [SEP]
        self.room = longest_window(config) - 2
        self._most = min(max_pieces, self.room // 2)
        self._basic = basic

    def pieces(self, words: Sequence[str]) -> list[list[Spelling]]:
        if not self._basic:
            return [[spelling(word)] for word in words]
        normalizer, parter = BertNormalizer(lowercase=True), BertPreTokenizer()
        parted = (parter.pre_tokenize_str(normalizer.normalize_str(word)) for word in words)
        return [shortened([spelling(p) for p, _ in parts], self._most) or [()] for parts in parted]


class CharacterEmbeddings(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self._char_embedding_weights = nn.Parameter(torch.randn(_IDS, _CHARACTER_SIZE))
        for i, channels in enumerate(_CHANNELS):
            self.add_module(f"char_conv_{i}", nn.Conv1d(_CHARACTER_SIZE, channels, i + 1))
        self._highways = _Highways(sum(_CHANNELS))
        self._projection = nn.Linear(sum(_CHANNELS), size)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        """From (words, 50) to (words, size)."""
        # Past one window of pure filler, more filler cannot change a maximum.
        needed = int((ids != _FILLER).sum(dim=1).max()) + len(_CHANNELS)
        characters = nn.functional.embedding(ids[:, :needed], self._char_embedding_weights)
        convolutions = (self.get_submodule(f"char_conv_{i}") for i in range(len(_CHANNELS)))
        features = [layer(characters.transpose(1, 2)).max(dim=2).values for layer in convolutions]
        vectors: torch.Tensor = self._projection(self._highways(torch.cat(features, dim=1).relu()))
        return vectors

    def embed(self, rows: Sequence[Sequence[Spelling]]) -> torch.Tensor:
        """Shape (rows, longest row, size). Each distinct word is computed once."""
        number_of = {word: i for i, word in enumerate(dict.fromkeys(chain.from_iterable(rows)))}
        device = self._char_embedding_weights.device
        vectors = self(character_ids(list(number_of)).to(device)).float()
        places = torch.tensor(padded([[number_of[word] for word in row] for row in rows], 0))
        return nn.functional.embedding(places.to(device), vectors)

    def start_small(self, scale: float) -> None:
        """Make untrained vectors no longer than those of a word embedding table."""
        nn.init.normal_(self._projection.weight, std=scale / sum(_CHANNELS))
        nn.init.zeros_(self._projection.bias)


class _Highways(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        layers = [nn.Linear(size, 2 * size) for _ in range(2)]
        for layer in layers:
            nn.init.ones_(layer.bias[size:])  # a new gate mostly lets its input through
        self._layers = nn.ModuleList(layers)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        for layer in self._layers:
            candidate, gate = layer(features).chunk(2, dim=-1)
            features = torch.lerp(candidate.relu(), features, gate.sigmoid())
        return features
