"""Training and loading a model of any kind. Only the kinds that need torch import it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cscore.data.duplicates import apart_from_dev
from cscore.data.records import NO_ANSWER, Pair, Sentence
from cscore.data.splits import cut_dev
from cscore.errors import InputError, some, warn
from cscore.models.folder import Manifest, open_model
from cscore.models.kind import ModelSettings, Training
from cscore.models.presets import NOTHING, settings_for
from cscore.models.table import KINDS, kind_named
from cscore.models.tagger import Tagger
from cscore.settings import DEFAULT_SEED, validated
from cscore.tasks.table import task_named
from cscore.text.scripts import usual_scripts


def train_model(
    train: Sequence[Any],
    *,
    task: str,
    model: str = "fast",
    dev: Sequence[Any] | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = DEFAULT_SEED,
    device: str = "auto",
) -> Any:
    """Train `model`: a preset, a kind, a Hub id or a folder. An encoder keeps its best epoch on
    `dev`, which is cut from `train` unless given."""
    definition, chosen = task_named(task), settings_for(model, task, settings)
    if dev:
        train = apart_from_dev(train, dev)
    elif dev is None and chosen.uses_dev:
        train, dev = cut_dev(train, definition.groups(train))
    return fit(Training(definition, train, dev or (), dev or (), seed, device), chosen)


def fit(training: Training, settings: ModelSettings) -> Any:
    task = training.task
    answered = [item for item in training.train if NO_ANSWER not in task.labels(item)]
    if len(answered) < len(training.train):
        warn(f"Training leaves out the {task.items} that their annotator marked {NO_ANSWER}.")
    train = task.for_training(answered)
    dev = task.respelt(task.for_training(training.dev), train)
    task.check_training(train)
    train_labels, dev_labels = (
        {x for item in part for x in task.labels(item)} for part in (train, dev)
    )
    if unseen := dev_labels - train_labels:
        warn(f"Dev labels that training lacks count as errors: {some(sorted(unseen))}.")
    training = replace(training, train=train, dev=dev if settings.uses_dev else ())
    model = kind_named(settings.kind).fit(training, settings)
    if isinstance(model, Tagger) and model.scripts is None:
        return replace(model, scripts=usual_scripts(word for s in train for word in s.tokens))
    return model


def load_model(folder: str | Path, *, device: str = "auto", record: type | None = None) -> Any:
    """Open a model folder that `save_model`, `cscore train` or the pipeline wrote."""
    manifest = open_model(Path(folder))
    task = task_named(manifest.task)
    if record not in (None, task.record):
        command = "entail" if task.record is Pair else "tag"
        raise InputError(f"{folder}: holds a {task.model}. Use it with `cscore {command}`.")
    settings = stored_settings(folder, manifest)
    model = kind_named(settings.kind).load(Path(folder), task.name, settings, device)
    if isinstance(model, Tagger) and manifest.scripts is not None:
        return replace(model, scripts=frozenset(manifest.scripts))
    return model


def stored_settings(folder: str | Path, manifest: Manifest) -> ModelSettings:
    if (name := str(manifest.settings.get("kind"))) not in KINDS:
        raise InputError(
            f"{folder}: holds a model of the unknown kind {name!r}. If that is your own, give its "
            "file with --code FILE.py or cscore.load_code. Upgrade cscore if it is not."
        )
    schema: type[ModelSettings] = kind_named(name).settings
    # Stored entailment models may name `scenes`, which only added training pairs.
    values = {key: value for key, value in manifest.settings.items() if key != "scenes"}
    return validated(schema, values, context=(manifest.task, NOTHING))


load_tagger, load_entailment = (partial(load_model, record=record) for record in (Sentence, Pair))
