"""A frozen model that was already trained on NLI, and the cache of its scores."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification

from cscore.errors import InputError
from cscore.fingerprints import digest, stamp
from cscore.neural.batching import sorted_batches
from cscore.neural.devices import device_name, memory_advice, pick_device
from cscore.neural.encoders import load_model, load_tokenizer
from cscore.neural.pairs import PairEncoder, verdict_outputs
from cscore.progress import track

Texts = tuple[str, str]
_LENGTH, _BATCH, _SAVED_EVERY = 256, 16, 512


class Judge:
    def __init__(self, source: str, device: str) -> None:
        model = load_model(AutoModelForSequenceClassification, source)
        if not (outputs := verdict_outputs(model.config)):
            raise InputError(
                f"{source}: has no outputs named entailment and contradiction. "
                "Name a model that was trained on NLI."
            )
        self._model, self._outputs = model.to(pick_device(device)).eval(), outputs
        self._encoder = PairEncoder(load_tokenizer(source), model.config, _LENGTH)
        self._name = source, stamp(source), getattr(model.config, "_commit_hash", None), _LENGTH
        self.device = device_name(model.device)

    @torch.no_grad()
    def scores(self, texts: Sequence[Texts]) -> list[list[float]]:
        """The log-probabilities of entailment and contradiction, from a premise's first window."""
        sequences = [self._encoder.encoded(*pair)[0] for pair in texts]
        scores: dict[int, list[float]] = {}
        batches = sorted_batches([len(s["input_ids"]) for s in sequences], _BATCH)
        with memory_advice("Use a smaller model, or --device cpu."):
            for batch in batches:
                inputs = self._encoder.batch([sequences[i] for i in batch], self._model.device)
                logits = self._model(**inputs).logits.log_softmax(dim=1)
                scores |= zip(batch, logits[:, self._outputs].tolist(), strict=True)
        return [scores[i] for i in range(len(texts))]

    def remembered(self, texts: Sequence[Texts], cache: Path | None) -> list[list[float]]:
        """As `scores`, but each is computed once. The cache holds digests, and no text."""
        if cache:
            cache.parent.mkdir(parents=True, exist_ok=True)
        keys = {pair: digest(self._name, pair) for pair in texts}
        with closing(sqlite3.connect(cache or ":memory:", timeout=60)) as store:
            store.execute("create table if not exists scores (key primary key, value)")

            def stored(pair: Texts) -> list[tuple[str]]:
                return list(store.execute("select value from scores where key = ?", [keys[pair]]))

            new = sorted((p for p in keys if not stored(p)), key=lambda p: len(p[0]) + len(p[1]))
            for start in track(range(0, len(new), _SAVED_EVERY), "judging"):
                part = new[start : start + _SAVED_EVERY]
                rows = zip(map(keys.get, part), map(json.dumps, self.scores(part)), strict=True)
                with store:
                    store.executemany("insert or replace into scores values (?, ?)", rows)
            return [json.loads(value) for [[value]] in map(stored, texts)]
