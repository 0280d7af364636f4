"""The two neural architectures of Chakravarthy et al. Each gives the logit of entailment."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn.utils.rnn import pack_sequence
from transformers import AutoModel, AutoModelForSequenceClassification

from cscore.data.records import CONTRADICTION, ENTAILMENT
from cscore.models.neural.batching import sorted_batches
from cscore.models.neural.encoders import (
    label_maps,
    load_config,
    load_encoder,
    load_model,
    load_tokenizer,
)
from cscore.models.neural.network import EXTRAS, NEW_LAYER_SPEED
from cscore.models.neural.pairs import Encoding, PairEncoder, verdict_outputs
from cscore.models.pair.settings import PairSettings
from cscore.text.matching import by_relevance
from cscore.text.turns import Turn, format_turns

# All the sequences that a network reads of one pair.
Example = list[Encoding]
_SEQUENCES_AT_ONCE = 16
_LSTM_WIDTH = 128


class _Network(nn.Module):
    def __init__(
        self, kind: Any, source: str, settings: PairSettings, stored: Path | None, **config: Any
    ) -> None:
        super().__init__()
        if stored:
            model = load_model(kind, source)
        else:
            model, _ = load_encoder(kind, source, settings.revision, **config)
        self.model, self.settings = model, settings
        tokenizer = load_tokenizer(source, settings.revision)
        self.encoder = PairEncoder(tokenizer, model.config, settings.max_length)

    def write(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.encoder.tokenizer.save_pretrained(folder)

    def _each(
        self, examples: Sequence[Example], read: Callable[[Any, torch.Tensor], torch.Tensor]
    ) -> list[torch.Tensor]:
        """For each example, what `read` takes from the output and the mask of each sequence."""
        sequences = [sequence for example in examples for sequence in example]
        batches = sorted_batches([len(s["input_ids"]) for s in sequences], _SEQUENCES_AT_ONCE)
        inputs = (self.encoder.batch([sequences[i] for i in b], self.model.device) for b in batches)
        rows = torch.cat([read(self.model(**x), x["attention_mask"]).float() for x in inputs])
        order = torch.tensor([i for batch in batches for i in batch]).argsort()
        return list(rows[order.to(rows.device)].split([len(example) for example in examples]))


class PairNetwork(_Network):
    """Reads turns and hypothesis together. Over several windows, it takes the mean logit."""

    def __init__(self, source: str, settings: PairSettings, stored: Path | None = None) -> None:
        own = verdict_outputs(load_config(source, settings.revision))
        head = {} if own else label_maps([ENTAILMENT, CONTRADICTION])
        super().__init__(AutoModelForSequenceClassification, source, settings, stored, **head)
        self._yes, self._no = own or (0, 1)

    def example(self, turns: list[Turn], hypothesis: str) -> tuple[Example, list[int]]:
        """Also the positions of the turns that it holds."""
        room, choosing = self.encoder.room(hypothesis), self.settings.long_premise == "choose"
        sizes = [self.encoder.size(f"## {format_turns([turn])}") for turn in turns]
        passages: list[list[int]] = [[]]
        for position in by_relevance(turns, hypothesis) if choosing else range(len(turns)):
            if not passages[-1] or sum(sizes[i] for i in [*passages[-1], position]) <= room:
                passages[-1].append(position)
            elif not choosing:
                passages.append([position])
        texts = [format_turns([turns[i] for i in sorted(passage)]) for passage in passages]
        sequences = [s for text in texts for s in self.encoder.encoded(text, hypothesis)]
        return sequences, [position for passage in passages for position in passage]

    def forward(self, examples: Sequence[Example]) -> torch.Tensor:
        windows = self._each(examples, lambda output, _: output.logits)
        return torch.stack([(w[:, self._yes] - w[:, self._no]).mean() for w in windows])

    def speed(self, name: str) -> float:
        return 1


class UtteranceNetwork(_Network):
    """Section 4.3: each turn is encoded alone, and a biLSTM reads them in order."""

    def __init__(self, source: str, settings: PairSettings, stored: Path | None = None) -> None:
        super().__init__(AutoModel, source, settings, stored)
        width = self.model.config.hidden_size
        mlp = [nn.Linear(2 * _LSTM_WIDTH + width, width), nn.ReLU(), nn.Linear(width, 1)]
        lstm = nn.LSTM(width, _LSTM_WIDTH, bidirectional=True)
        self.extras: Any = nn.ModuleDict({"lstm": lstm, "mlp": nn.Sequential(*mlp)})
        if stored:
            self.extras.load_state_dict(load_file(stored / EXTRAS))

    def example(self, turns: list[Turn], hypothesis: str) -> tuple[Example, list[int]]:
        """The hypothesis is the last sequence."""
        spoken = [
            s
            for turn in turns or [Turn("", "")]
            for s in self.encoder.encoded(format_turns([turn]))
        ]
        return [*spoken, self.encoder.whole(hypothesis)], list(range(len(turns)))

    def forward(self, examples: Sequence[Example]) -> torch.Tensor:
        vectors = self._each(examples, _mean_piece)
        with torch.autocast(self.model.device.type, enabled=False):
            turns = pack_sequence([own[:-1] for own in vectors], enforce_sorted=False)
            _, (ends, _) = self.extras.lstm(turns)
            joined = torch.cat([*ends, torch.stack([own[-1] for own in vectors])], dim=1)
            logits: torch.Tensor = self.extras.mlp(joined)[:, 0]
        return logits

    def speed(self, name: str) -> float:
        return NEW_LAYER_SPEED if name.startswith("extras.") else 1

    def write(self, folder: Path) -> None:
        super().write(folder)
        save_file({k: t.clone() for k, t in self.extras.state_dict().items()}, folder / EXTRAS)


def _mean_piece(output: Any, mask: torch.Tensor) -> torch.Tensor:
    states: torch.Tensor = output.last_hidden_state
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
