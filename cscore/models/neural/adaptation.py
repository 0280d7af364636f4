"""Masked-LM training of any encoder on unlabelled text, as for the paper's mod-mBERT."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from torch import nn
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoModelForMaskedLM

from cscore.data.duplicates import duplicate_groups
from cscore.data.records import Sentence
from cscore.data.seen import Seen
from cscore.data.splits import cut_dev
from cscore.errors import InputError
from cscore.models.neural.devices import memory_advice, pick_device
from cscore.models.neural.encoders import load_encoder, load_tokenizer
from cscore.models.neural.pairs import Encoding, PairEncoder
from cscore.models.neural.revisions import commit_of
from cscore.models.neural.top_layers import trimmed_positions
from cscore.models.neural.training import NEW_LAYER_SPEED, Schedule, fit, only_rows
from cscore.models.neural.windows import sorted_batches
from cscore.progress import say, track

RECORD = "adaptation.json"
BATCH_SIZE, LEARNING_RATE = 32, 5e-5
_LENGTH = 128
_MOST_HELD_OUT = 500
_NEW_GAIN, _UNSEEN_COUNT = 0.25, 0.01
# As in BERT: of the chosen pieces, 80% are masked, 10% replaced at random and 10% kept.
_CHOSEN, _MASKED, _CHANGED = 0.15, 0.8, 0.9


def adapt(
    source: str,
    text: Sequence[Sentence],
    out: Path,
    *,
    epochs: int,
    seed: int,
    device: str,
    revision: str | None = None,
    learning_rate: float = LEARNING_RATE,
) -> dict[str, Any]:
    """Write the adapted encoder into `out`, and give its held-out perplexity before and after."""
    train, dev = cut_dev(text, duplicate_groups(text))
    if not dev:
        raise InputError(f"{len(text)} sentence(s) are too few to adapt on. Give 10 or more.")
    revision = commit_of(source, revision)
    torch.manual_seed(seed)
    model, new_output = load_encoder(AutoModelForMaskedLM, source, revision)
    masker = _Masker(model.to(pick_device(device)), load_tokenizer(source, revision))
    train_sequences, dev_sequences = masker.encoded(train), masker.encoded(dev[:_MOST_HELD_OUT])

    def loss_of(batch: list[int]) -> torch.Tensor:
        return masker.losses([train_sequences[i] for i in batch]).mean()

    def speed(name: str) -> float:
        new = new_output and not name.startswith(f"{model.base_model_prefix}.")
        return NEW_LAYER_SPEED * LEARNING_RATE / learning_rate if new else 1

    if new_output:
        masker.guess_by_frequency(train_sequences)
    before = masker.perplexity(dev_sequences)
    with masker.narrowed(train_sequences):
        schedule = Schedule(
            epochs, BATCH_SIZE, learning_rate, seed, speed=speed, label="adapting, epoch"
        )
        fit(model, [len(s["input_ids"]) for s in train_sequences], loss_of, lambda: None, schedule)
    after = masker.perplexity(dev_sequences)
    say(f"Held-out perplexity: {before:,.1f} before, {after:,.1f} after")
    _restore_pooler(model, source, revision)
    model.save_pretrained(out)
    masker.encoder.tokenizer.save_pretrained(out)
    Seen.read(source).plus(train).write(out)
    return {
        "source": source,
        "revision": revision,
        "sentences": len(train),
        "held_out": min(len(dev), _MOST_HELD_OUT),
        "perplexity_before": before,
        "perplexity_after": after,
        "had_output_layer": not new_output,
    }


def _restore_pooler(model: Any, source: str, revision: str | None) -> None:
    """A masked language model is loaded without its pooler, from which BERT judges a pair."""
    body, has_new_layer = load_encoder(AutoModel, source, revision)
    if getattr(body, "pooler", None) and not has_new_layer:
        model.base_model.pooler = body.pooler


class _Masker:
    """Scores masked pieces alone, and in training only against the pieces that the text uses.
    A multilingual output layer would otherwise cost more than the encoder."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        if tokenizer.mask_token_id is None:
            raise InputError(f"{tokenizer.name_or_path}: has no mask token. Use a BERT-like model.")
        self.encoder = PairEncoder(tokenizer, model.config, _LENGTH)
        self._model, self._output = model, model.get_output_embeddings()
        self._place = next(name for name, part in model.named_modules() if part is self._output)
        self._weight = self._output.weight
        self._ids = torch.arange(len(self._weight), device=model.device)

    def encoded(self, text: Sequence[Sentence]) -> list[Encoding]:
        return [part for s in text for part in self.encoder.encoded(" ".join(s.tokens))]

    @torch.no_grad()
    def guess_by_frequency(self, sequences: Sequence[Encoding]) -> None:
        """Start a new output layer near each piece's frequency. At random it is sure and wrong,
        and the encoder is bent to make up for that."""
        body = set(self._model.base_model.modules())
        for part in self._model.modules():
            if isinstance(part, nn.LayerNorm) and part not in body:
                part.weight.fill_(_NEW_GAIN)
        if self._output.bias is not None:
            used = torch.tensor([piece for s in sequences for piece in s["input_ids"]])
            counts = used.bincount(minlength=len(self._ids)) + _UNSEEN_COUNT
            self._output.bias.copy_(torch.log(counts / counts.sum()))

    @contextmanager
    def narrowed(self, sequences: Sequence[Encoding]) -> Iterator[None]:
        model, whole = self._model, (self._ids, self._weight)
        marks = {self.encoder.padding, self.encoder.tokenizer.mask_token_id}
        used = sorted(marks.union(*(s["input_ids"] for s in sequences)))
        tied = self._weight is model.get_input_embeddings().weight
        with only_rows(model, used), self._without_output():
            self._ids, rows = torch.tensor(used, device=model.device), model.get_input_embeddings()
            shares_rows = tied and rows.num_embeddings == len(used)
            self._weight = rows.weight if shares_rows else self._weight.detach()[self._ids]
            yield
        self._ids, self._weight = whole

    def losses(
        self, sequences: list[Encoding], draws: torch.Generator | None = None
    ) -> torch.Tensor:
        fields = self.encoder.batch(sequences, torch.device("cpu"))
        ids, tokenizer = fields["input_ids"], self.encoder.tokenizer
        lots, how = torch.rand(2, *ids.shape, generator=draws)
        lots[torch.isin(ids, torch.tensor(tokenizer.all_special_ids))] = 1
        chosen = lots <= max(_CHOSEN, lots.min().item())
        others = self._ids.cpu()[torch.randint(len(self._ids), ids.shape, generator=draws)]
        noisy = torch.where(how < _MASKED, tokenizer.mask_token_id, others)
        fields["input_ids"] = torch.where(chosen & (how < _CHANGED), noisy, ids)
        place = self._model.device
        with trimmed_positions(self._model):
            states = self._model(**{name: x.to(place) for name, x in fields.items()}).logits[chosen]
        logits = (states @ self._weight.T).float()
        if self._output.bias is not None:
            logits = logits + self._output.bias[self._ids]
        wanted = torch.searchsorted(self._ids, ids[chosen].to(place))
        return cross_entropy(logits, wanted, reduction="none")

    @torch.no_grad()
    def perplexity(self, sequences: list[Encoding]) -> float:
        """Over the whole vocabulary, and with the same masks each time."""
        draws = torch.Generator().manual_seed(0)
        batches = sorted_batches([len(s["input_ids"]) for s in sequences], BATCH_SIZE)
        with self._without_output(), memory_advice("Use a smaller encoder."):
            parts = [
                self.losses([sequences[i] for i in b], draws) for b in track(batches, "scoring")
            ]
        return math.exp(torch.cat(parts).mean().item())

    @contextmanager
    def _without_output(self) -> Iterator[None]:
        self._model.set_submodule(self._place, nn.Identity())
        yield
        self._model.set_submodule(self._place, self._output)
