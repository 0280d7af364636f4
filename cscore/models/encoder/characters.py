"""The front end of CharacterBERT (El Boukkouri et al., 2020), which embeds a word from its bytes.

It is loaded from the published checkpoint, whose parameter names it has, or trained to imitate
another encoder's word embeddings.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer
from torch import nn
from transformers import BertConfig, BertForTokenClassification, BertModel

from cscore.errors import InputError, some
from cscore.models.neural.encoders import label_maps, loading, silence_transformers
from cscore.models.neural.training import Schedule, fit
from cscore.models.neural.windows import PieceSplitter, longest_window, padded, shortened

# The character ids of one word, without its start, end and padding. A byte's id is its value + 1.
Spelling = tuple[int, ...]
CLS: Spelling = (257,)
SEP: Spelling = (258,)
_START, _END, _FILLER = 259, 260, 261
_IDS = 263
_WORD_LENGTH = 50
_CHARACTER_SIZE = 16
_CHANNELS = (32, 32, 64, 128, 256, 512, 1024)
_PUBLISHED_WEIGHTS = "pytorch_model.bin"
_BODY = "character_bert."
_FRONT_END = f"{_BODY}embeddings.word_embeddings."
VOCABULARY_WORDS = 8000
_MARK_REPEATS = 50
_BATCH_SIZE = 256
_LEARNING_RATE = 1e-3


def spelling(word: str) -> Spelling:
    return tuple(byte + 1 for byte in word.encode(errors="ignore")[: _WORD_LENGTH - 2])


def character_ids(words: Sequence[Spelling]) -> torch.Tensor:
    """Shape (words, 50)."""
    return torch.tensor(
        [[_START, *word, _END, *[_FILLER] * (_WORD_LENGTH - 2 - len(word))] for word in words]
    )


class CharacterSplitter:
    """A splitter that keeps each word as one unit. With `basic`, it first passes BERT's uncased
    basic tokenizer, as the published model expects."""

    def __init__(self, config: Any, max_pieces: int, *, basic: bool) -> None:
        self.before, self.after = [CLS], [SEP]
        self.room = longest_window(config) - 2
        self._most = min(max_pieces, self.room // 2)
        self._basic = basic

    def pieces(self, words: Sequence[str]) -> list[list[Spelling]]:
        if not self._basic:
            return [[spelling(word)] for word in words]
        normalizer, pre_tokenizer = BertNormalizer(lowercase=True), BertPreTokenizer()
        parted = (pre_tokenizer.pre_tokenize_str(normalizer.normalize_str(word)) for word in words)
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


def load_character_bert(
    source: str, labels: list[str], revision: str | None = None
) -> tuple[BertForTokenClassification, CharacterEmbeddings]:
    """BERT-base with a new output layer and no vocabulary, and its front end."""
    silence_transformers()
    saved = _published_weights(source, revision)
    model = BertForTokenClassification(BertConfig(vocab_size=1, **label_maps(labels)))
    characters = CharacterEmbeddings(model.config.hidden_size)
    with torch.device("meta"):
        published_body = BertModel(model.config)
    shapes = {_BODY + key: t.shape for key, t in published_body.state_dict().items()}
    del shapes[f"{_FRONT_END}weight"]
    shapes |= {_FRONT_END + key: t.shape for key, t in characters.state_dict().items()}
    unused = ("cls.", f"{_BODY}embeddings.position_ids")
    found = {key: t.shape for key, t in saved.items() if not key.startswith(unused)}
    if wrong := sorted(k for k in shapes.keys() | found.keys() if shapes.get(k) != found.get(k)):
        raise InputError(
            f"{source}: not a CharacterBERT checkpoint. Missing, unknown or of another shape: "
            f"{some(key[-40:] for key in wrong)}. Use helboukkouri/character-bert or a copy of it."
        )
    saved[f"{_FRONT_END}weight"] = torch.zeros(1, model.config.hidden_size)
    for part, prefix in ((model.bert, _BODY), (characters, _FRONT_END)):
        part.load_state_dict({key: saved[prefix + key] for key in part.state_dict()})
    return model, characters


def _published_weights(source: str, revision: str | None) -> dict[str, torch.Tensor]:
    with loading(source, revision, [[_PUBLISHED_WEIGHTS]]):
        local = Path(source).is_dir()
        path = (
            Path(source, _PUBLISHED_WEIGHTS)
            if local
            else hf_hub_download(source, _PUBLISHED_WEIGHTS, revision=revision)
        )
        return dict(torch.load(path, map_location="cpu", weights_only=True))


def imitator(
    model: Any, splitter: PieceSplitter, words: Sequence[str], schedule: Schedule
) -> CharacterEmbeddings:
    """Train a front end to give each word the mean embedding of its pieces. It learns the corpus's
    `words`, and the first entries of the vocabulary that use the same characters."""
    table = model.get_input_embeddings().weight.detach()
    alphabet, tokenizer = set("".join(words)), splitter.tokenizer
    entries = (entry.strip() for entry in tokenizer.batch_decode([[i] for i in range(len(table))]))
    known = [e for e in dict.fromkeys(entries) if e.isalpha() and alphabet.issuperset(e)]
    taught = list(dict.fromkeys([*words, *known[:VOCABULARY_WORDS]]))
    examples = list(zip(map(spelling, taught), splitter.pieces(taught), strict=True))
    marks = [(mark, ids) for mark, ids in ((CLS, splitter.before), (SEP, splitter.after)) if ids]
    examples += marks * _MARK_REPEATS
    ids = character_ids([word for word, _ in examples]).to(table.device)
    targets = torch.stack([table[pieces].mean(dim=0) for _, pieces in examples])
    spread = targets.std().item()
    characters = CharacterEmbeddings(table.shape[1]).to(table.device)
    characters.start_small(spread)
    fit(
        characters,
        [len(word) for word, _ in examples],
        lambda batch: ((characters(ids[batch]).float() - targets[batch]) / spread).square().mean(),
        lambda: None,
        replace(schedule, batch_size=_BATCH_SIZE, learning_rate=_LEARNING_RATE, label="imitation"),
    )
    return characters
