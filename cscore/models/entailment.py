"""Training and loading an entailment model of any kind. `dialogue` does not import torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from cscore.data.overlap import apart_from_dev
from cscore.data.pair_checks import check_training
from cscore.data.records import Pair, Verdict
from cscore.data.splits import cut_dev
from cscore.errors import InputError
from cscore.models.callbacks import NO_CALLBACKS, Callbacks
from cscore.models.dialogue.model import DialogueModel
from cscore.models.dialogue.regression import Regression
from cscore.models.folder import Storable, open_model
from cscore.models.pair.settings import (
    KINDS,
    DialogueSettings,
    EntailmentSettings,
    PairSettings,
    StackSettings,
    entailment_settings,
)
from cscore.settings import DEFAULT_SEED, validated


class EntailmentModel(Storable, Protocol):
    @property
    def device(self) -> str: ...

    def predict(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """A label, its probability and its evidence for each pair, judged alone."""


def train_entailment(
    train: Sequence[Pair],
    *,
    model: str = "dialogue",
    dev: Sequence[Pair] | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = DEFAULT_SEED,
    device: str = "auto",
) -> EntailmentModel:
    """Train `model`: an alias, a Hub id or a folder. An encoder keeps its best epoch on `dev`,
    which is cut from `train` by premise unless given."""
    chosen = entailment_settings(model, settings)
    if dev:
        train = apart_from_dev(train, dev)
    elif dev is None and uses_dev(chosen):
        train, dev = cut_dev(train, [pair.premise for pair in train])
    return fit_entailment(train, dev or (), chosen, held=dev or (), seed=seed, device=device)


def uses_dev(settings: EntailmentSettings) -> bool:
    return isinstance(settings, PairSettings) and settings.early_stopping


def fit_entailment(
    train: Sequence[Pair],
    dev: Sequence[Pair],
    settings: EntailmentSettings,
    *,
    held: Sequence[Pair] = (),
    seed: int = DEFAULT_SEED,
    device: str = "auto",
    callbacks: Callbacks = NO_CALLBACKS,
    last_epoch: int | None = None,
) -> EntailmentModel:
    """Masked-LM text is cleared of the `held` pairs."""
    check_training(train)
    if isinstance(settings, DialogueSettings):
        return DialogueModel.train(train, settings, seed)
    if isinstance(settings, StackSettings):
        from cscore.models.stack.model import StackModel

        return StackModel.train(train, settings, seed, device)
    from cscore.models.pair.model import FineTunedModel

    fold = train, dev if uses_dev(settings) else (), held
    return FineTunedModel.train(
        fold, settings, seed=seed, device=device, callbacks=callbacks, last_epoch=last_epoch
    )


def load_entailment(folder: str | Path, *, device: str = "auto") -> EntailmentModel:
    """Open a model folder that `save_model`, `cscore train` or the pipeline wrote."""
    folder = Path(folder)
    manifest = open_model(folder)
    if manifest.task != "nli":
        raise InputError(f"{folder}: holds a {manifest.task} tagger. Use it with `cscore tag`.")
    schema = KINDS.get(str(manifest.settings.get("kind")), DialogueSettings)
    settings: EntailmentSettings = validated(schema, manifest.settings)
    if isinstance(settings, DialogueSettings):
        return DialogueModel(settings, Regression.read(folder))
    if isinstance(settings, StackSettings):
        from cscore.models.stack.model import StackModel

        return StackModel.read(folder, settings, device)
    from cscore.models.pair.model import FineTunedModel

    return FineTunedModel.open(str(folder), settings, device, stored=folder)
