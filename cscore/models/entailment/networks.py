"""The two neural architectures of Chakravarthy et al. Each gives a logit for each verdict."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn.utils.rnn import pack_sequence
from transformers import AutoModel, AutoModelForSequenceClassification

from cscore.data.records import VERDICTS
from cscore.models.entailment.pair import PairSettings
from cscore.models.neural.encoders import (
    EXTRAS,
    label_maps,
    load_config,
    load_encoder,
    load_model,
    load_tokenizer,
)
from cscore.models.neural.pairs import SEGMENTS, Encoding, PairEncoder, verdict_outputs
from cscore.models.neural.top_layers import TopLayers
from cscore.models.neural.training import NEW_LAYER_SPEED
from cscore.models.neural.windows import map_batches, sorted_batches
from cscore.text.matching import by_relevance
from cscore.text.turns import Turn, format_turns

# All the sequences that a network reads of one pair.
PairInput = list[Encoding]
_SEQUENCES_AT_ONCE = 16
_LSTM_WIDTH = 128
# The key of a model's config with the labels that it chooses from, if not the first two.
_LABELS = "cscore_labels"


class _Network(nn.Module):
    """Given `labels`, it is about to be trained on them. Without, `source` is a stored model."""

    _reads_first_piece = False

    def __init__(
        self,
        auto_class: Any,
        source: str,
        settings: PairSettings,
        labels: Sequence[str],
        **config: Any,
    ) -> None:
        super().__init__()
        if labels:
            model, self._new_head = load_encoder(auto_class, source, settings.revision, **config)
            setattr(model.config, _LABELS, list(labels))
            if self._new_head and getattr(model.config, "type_vocab_size", 0) > 1:
                setattr(model.config, SEGMENTS, True)
        else:
            model = load_model(auto_class, source)
        self.model, self.settings = model, settings
        self.labels: list[str] = getattr(model.config, _LABELS, [*VERDICTS[:2]])
        tokenizer = load_tokenizer(source, settings.revision)
        self.encoder = PairEncoder(tokenizer, model.config, settings.max_length)
        self.top: TopLayers | None = None
        if labels and (count := settings.top_layers) and count < model.config.num_hidden_layers:
            self.top = TopLayers(model, self.encoder.padding, count, source, settings.revision)

    def trained(self) -> nn.ModuleDict:
        """The parts that learn, by name."""
        body = self.model.base_model
        parts = {name: part for name, part in self.named_children() if name != "model"}
        if body is not self.model:
            parts |= {name: part for name, part in self.model.named_children() if part is not body}
        if not self.top:
            return nn.ModuleDict(parts | {"body": body})
        pooler = getattr(body, "pooler", None) or nn.Identity()
        return nn.ModuleDict(parts | {"body": nn.ModuleList([*self.top.upper, pooler])})

    def speed(self, name: str) -> float:
        """The share of the learning rate for a parameter of `trained`."""
        new = self._new_head or name.startswith("extras.")
        return NEW_LAYER_SPEED if new and not name.startswith("body.") else 1

    def write(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.encoder.tokenizer.save_pretrained(folder)

    def _each(
        self, examples: Sequence[PairInput], read: Callable[[Any, torch.Tensor], torch.Tensor]
    ) -> list[torch.Tensor]:
        """For each example, what `read` takes from the output and the mask of each sequence."""
        sequences = [sequence for example in examples for sequence in example]
        batches = sorted_batches([len(s["input_ids"]) for s in sequences], _SEQUENCES_AT_ONCE)
        rows = map_batches(sequences, batches, lambda batch: read(*self._run(batch)).float())
        return list(torch.stack(rows).split([len(example) for example in examples]))

    def _run(self, sequences: list[Encoding]) -> tuple[Any, torch.Tensor]:
        inputs = self.encoder.batch(sequences, self.model.device)
        if self.top:
            return self.top(sequences, first_only=self._reads_first_piece), inputs["attention_mask"]
        return self.model(**inputs), inputs["attention_mask"]


class PairNetwork(_Network):
    """Reads turns and hypothesis together. Over several windows, it takes the mean logits."""

    _reads_first_piece = True

    def __init__(self, source: str, settings: PairSettings, labels: Sequence[str] = ()) -> None:
        outputs = verdict_outputs(load_config(source, settings.revision), labels)
        head = {} if outputs else label_maps([*labels])
        super().__init__(AutoModelForSequenceClassification, source, settings, labels, **head)
        self._outputs = verdict_outputs(self.model.config, self.labels)

    def example(self, turns: list[Turn], hypothesis: str) -> tuple[PairInput, list[int]]:
        """The network's input, and the positions of the turns in it."""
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

    def forward(self, examples: Sequence[PairInput]) -> torch.Tensor:
        windows = self._each(examples, lambda output, _: output.logits)
        return torch.stack([rows[:, self._outputs].mean(dim=0) for rows in windows])


class UtteranceNetwork(_Network):
    """Section 4.3: each turn is encoded alone, and a biLSTM reads them in order."""

    def __init__(self, source: str, settings: PairSettings, labels: Sequence[str] = ()) -> None:
        super().__init__(AutoModel, source, settings, labels)
        width = self.model.config.hidden_size
        last = nn.Linear(width, len(self.labels) - 1)
        mlp = [nn.Linear(2 * _LSTM_WIDTH + width, width), nn.ReLU(), last]
        lstm = nn.LSTM(width, _LSTM_WIDTH, bidirectional=True)
        self.extras: Any = nn.ModuleDict({"lstm": lstm, "mlp": nn.Sequential(*mlp)})
        if not labels:
            self.extras.load_state_dict(load_file(Path(source, EXTRAS)))

    def example(self, turns: list[Turn], hypothesis: str) -> tuple[PairInput, list[int]]:
        """As for `PairNetwork`. The hypothesis is the last sequence."""
        spoken = [
            s
            for turn in turns or [Turn("", "")]
            for s in self.encoder.encoded(format_turns([turn]))
        ]
        return [*spoken, self.encoder.whole(hypothesis)], list(range(len(turns)))

    def forward(self, examples: Sequence[PairInput]) -> torch.Tensor:
        vectors = self._each(examples, _mean_piece)
        with torch.autocast(self.model.device.type, enabled=False):
            turns = pack_sequence([rows[:-1] for rows in vectors], enforce_sorted=False)
            _, (ends, _) = self.extras.lstm(turns)
            joined = torch.cat([*ends, torch.stack([rows[-1] for rows in vectors])], dim=1)
            yes, neutral = self.extras.mlp(joined).tensor_split([1], dim=1)
        return torch.cat([yes, torch.zeros_like(yes), neutral], dim=1)  # against contradiction

    def write(self, folder: Path) -> None:
        super().write(folder)
        save_file({k: t.clone() for k, t in self.extras.state_dict().items()}, folder / EXTRAS)


def _mean_piece(output: Any, mask: torch.Tensor) -> torch.Tensor:
    states: torch.Tensor = output.last_hidden_state
    return (states * mask[..., None]).sum(dim=1) / mask.sum(dim=1, keepdim=True)
