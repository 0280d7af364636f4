"""Training and loading an entailment model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from cscore.corpus.records import Pair, Verdict
from cscore.entailment.dialogue import DialogueModel
from cscore.entailment.settings import DialogueSettings, entailment_settings
from cscore.errors import InputError
from cscore.model_folder import Storable, open_model
from cscore.settings import DEFAULT_SEED, validated


class EntailmentModel(Storable, Protocol):
    def predict(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """A label and its probability for each pair, judged alone."""


def train_entailment(
    train: Sequence[Pair],
    *,
    model: str = "dialogue",
    settings: Mapping[str, object] | None = None,
    seed: int = DEFAULT_SEED,
) -> EntailmentModel:
    """Train `dialogue`, or `dialogue_speakers`, which adds the speaker-name augmentations."""
    return DialogueModel.train(train, entailment_settings(model, settings), seed)


def load_entailment(folder: str | Path) -> EntailmentModel:
    """Open a model folder that `save_model`, `cscore train` or the pipeline wrote."""
    folder = Path(folder)
    manifest = open_model(folder)
    if manifest.task != "nli":
        raise InputError(f"{folder}: holds a {manifest.task} tagger. Use it with `cscore tag`.")
    return DialogueModel.read(folder, validated(DialogueSettings, manifest.settings))
