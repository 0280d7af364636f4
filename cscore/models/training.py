"""Training and loading a tagger of any kind. Only an encoder imports torch."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast

from cscore.data.duplicates import duplicate_groups
from cscore.data.overlap import apart_from_dev
from cscore.data.records import LAYER_OF, Sentence, TagTask
from cscore.data.schemes import in_bio
from cscore.data.seen import Seen
from cscore.data.splits import cut_dev
from cscore.data.variety import check_variety
from cscore.errors import InputError, some, warn
from cscore.models.callbacks import NO_CALLBACKS, Callbacks
from cscore.models.crf.tagger import CrfTagger
from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.settings import (
    CrfSettings,
    EncoderSettings,
    TaggerSettings,
    tagger_settings,
)
from cscore.models.folder import open_model
from cscore.models.tagger import Tagger, with_neutral_classes
from cscore.settings import DEFAULT_SEED, validated

# A CRF's work grows with the square of its labels. So many are nearly always a wrong column.
MAX_LABELS = 500


def train_tagger(
    train: Sequence[Sentence],
    *,
    task: TagTask,
    model: str = "crf",
    dev: Sequence[Sentence] | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = DEFAULT_SEED,
    device: str = "auto",
) -> Tagger:
    """Train `model`: an alias, a Hub id or a folder. An encoder keeps its best epoch on `dev`,
    which is cut from `train` unless given.
    """
    if task not in LAYER_OF:
        raise InputError(f"A tagger's task is pos, ner or lid, not {task!r}.")
    chosen = tagger_settings(model, settings)
    train, dev = in_bio(train), dev and in_bio(dev)
    check_variety(label for sentence in train for label in sentence.labels(task))
    if dev:
        train = apart_from_dev(train, dev)
    elif dev is None and uses_dev(chosen):
        train, dev = cut_dev(train, duplicate_groups(train))
    return fit_tagger(train, dev or (), task, chosen, seed=seed, device=device)


def uses_dev(settings: TaggerSettings) -> bool:
    return isinstance(settings, EncoderSettings)


def fit_tagger(
    train: Sequence[Sentence],
    dev: Sequence[Sentence],
    task: TagTask,
    settings: TaggerSettings,
    *,
    seed: int = DEFAULT_SEED,
    device: str = "auto",
    callbacks: Callbacks = NO_CALLBACKS,
) -> Tagger:
    if task == "lid":
        train, dev = with_neutral_classes(train), with_neutral_classes(dev)
    labels = {label for sentence in train for label in sentence.labels(task)}
    if not labels:
        raise InputError("There is no sentence to train on. Add data.")
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"The data has {len(labels):,} different {LAYER_OF[task]} labels, such as "
            f"{some(sorted(labels))}; the limit is {MAX_LABELS}. Check the order of the columns."
        )
    if unseen := {label for sentence in dev for label in sentence.labels(task)} - labels:
        warn(f"Dev labels that training lacks count as errors: {some(sorted(unseen))}.")
    if isinstance(settings, CrfSettings):
        return CrfTagger.train(train, task, settings)
    _check_language_mode(train, task, settings)
    from cscore.models.encoder.fine_tuning import fine_tuned

    return fine_tuned(train, dev, task, settings, seed=seed, device=device, callbacks=callbacks)


def _check_language_mode(
    train: Sequence[Sentence], task: TagTask, settings: EncoderSettings
) -> None:
    if settings.language == "none":
        return
    if task == "lid":
        raise InputError("A language-id tagger has no use for a language mode. Set language: none.")
    if bare := sum(sentence.lang is None for sentence in train):
        raise InputError(
            f"language: {settings.language} needs language ids, and {bare:,} training sentences "
            "have none. Add a lang column, or predict one with --lid or the corpus's lid key."
        )


def load_tagger(folder: str | Path, *, device: str = "auto") -> Tagger:
    """Open a model folder that `save_model`, `cscore train` or the pipeline wrote."""
    folder = Path(folder)
    manifest = open_model(folder)
    if manifest.task not in LAYER_OF:
        raise InputError(f"{folder}: holds an entailment model. Use it with `cscore entail`.")
    task = cast(TagTask, manifest.task)
    if manifest.settings.get("kind") == "crf":
        return CrfTagger.read(folder, task, validated(CrfSettings, manifest.settings))
    from cscore.models.encoder.tagger import EncoderTagger

    settings = validated(EncoderSettings, manifest.settings)
    others = Crfs.read(folder, task, settings), Seen.read(folder)
    if "model.onnx" in manifest.files:
        from cscore.models.neural.exported import ExportedNetwork

        if device not in ("auto", "cpu"):
            raise InputError(f"{folder}: an exported model runs on the CPU. Use its source model.")
        return EncoderTagger(task, settings, ExportedNetwork.read(folder), *others)
    from cscore.models.encoder.networks import stored_network
    from cscore.models.neural.devices import pick_device

    network = stored_network(folder, settings, pick_device(device)).eval()
    return EncoderTagger(task, settings, network, *others)
