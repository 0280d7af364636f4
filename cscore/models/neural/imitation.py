"""Fitting a character front end to imitate an encoder's word embeddings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch

from cscore.models.neural.characters import CLS, SEP, CharacterEmbeddings, character_ids, spelling
from cscore.models.neural.pieces import PieceSplitter
from cscore.models.neural.training import Schedule, fit

VOCABULARY_WORDS = 8000
_MARK_REPEATS = 50
_BATCH_SIZE = 256
_LEARNING_RATE = 1e-3


def imitator(
    model: Any, splitter: PieceSplitter, words: Sequence[str], schedule: Schedule
) -> CharacterEmbeddings:
    """A word's target is the mean of its pieces' embeddings. The front end learns the corpus's
    `words`, and the earliest entries of the vocabulary that are spelt with the same characters."""
    table = model.get_input_embeddings().weight.detach()
    alphabet, tokenizer = set("".join(words)), splitter.tokenizer
    entries = (entry.strip() for entry in tokenizer.batch_decode([[i] for i in range(len(table))]))
    known = [e for e in dict.fromkeys(entries) if e.isalpha() and alphabet.issuperset(e)]
    taught = list(dict.fromkeys([*words, *known[:VOCABULARY_WORDS]]))
    lessons = list(zip(map(spelling, taught), splitter.pieces(taught), strict=True))
    marks = [(mark, ids) for mark, ids in ((CLS, splitter.before), (SEP, splitter.after)) if ids]
    lessons += marks * _MARK_REPEATS
    ids = character_ids([word for word, _ in lessons]).to(table.device)
    targets = torch.stack([table[pieces].mean(dim=0) for _, pieces in lessons])
    spread = targets.std().item()
    characters = CharacterEmbeddings(table.shape[1]).to(table.device)
    characters.start_small(spread)
    fit(
        characters,
        [len(word) for word, _ in lessons],
        lambda batch: ((characters(ids[batch]).float() - targets[batch]) / spread).square().mean(),
        lambda: None,
        replace(schedule, batch_size=_BATCH_SIZE, learning_rate=_LEARNING_RATE, label="imitation"),
    )
    return characters
