"""The workspace's models and the ready pipelines. Visitors never name a path or a Hub id."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from cscore.data.records import Sentence
from cscore.errors import InputError, collected_warnings
from cscore.models.folder import MANIFEST, Manifest, read_manifest
from cscore.models.presets import PAIRS
from cscore.models.table import KINDS, kind_named
from cscore.models.training import load_model
from cscore.ready.auto import AUTO
from cscore.ready.pipeline import Pipeline, load
from cscore.results.display import corpus_name, tested_on, with_interval
from cscore.results.ranking import Entry
from cscore.tasks.entailment import NLI
from cscore.text.languages import pair_named
from dashboard import parts
from dashboard.address import choice
from dashboard.findings import measure
from dashboard.glossary import language
from dashboard.workspace import ONE_AT_A_TIME, find_results
from pipeline import layout

# The pairs in the list. Any other can be typed.
_WITH_ENGLISH = ("ar", "bn", "gu", "id", "kn", "ml", "mr", "pa", "ta", "te", "tl", "ur")
_OTHER_PAIRS = ("ar-fr", "de-tr")


@dataclass(frozen=True)
class Model:
    """`entry` is the measurement of the run that trained it, where that has been scored."""

    folder: Path
    manifest: Manifest
    entry: Entry | None

    @property
    def task(self) -> str:
        return self.manifest.task

    @property
    def remote(self) -> bool:
        """Whether predicting sends the text to a server."""
        kind = str(self.manifest.settings.get("kind"))
        return kind in KINDS and kind_named(kind).remote

    @property
    def version(self) -> object:
        """It changes when the model is trained again."""
        return str(self.folder.resolve()), self.manifest.files

    def load(self) -> Any:
        model: Any = load_model(self.folder)
        return model if self.task == NLI.name else Pipeline(model)

    @property
    def key(self) -> str:
        """Its name in an address."""
        stage = self.folder.parent.name
        notes = {"selftrain": ", self-trained", "transfer": ", transfer"}
        notes[layout.MODELS.name] = ", your own"
        return self.folder.name + notes.get(stage, "")

    @property
    def label(self) -> str:
        return f"{self.entry.model} on {self.entry.corpus}" if self.entry else self.key

    @property
    def description(self) -> str:
        """What it learnt from, and how well it did."""
        source = self.manifest.trained_on
        text = f"It learnt from “{corpus_name(source)}”." if source else "Its data is not recorded."
        if not self.entry:
            return f"{text} Its accuracy was not measured."
        result = self.entry.result
        figure = with_interval(result.scores["overall"], result.headline)
        where = "the sample, which is no evidence" if result.sample else f"“{self.entry.corpus}”"
        text += f" Its {measure(self.entry)} is {figure} on {where} ({tested_on(result.protocol)})."
        if self.entry.stale:
            text += f" That result is stale: {self.entry.stale}."
        if result.failed:
            text += f" That run has failed: {result.failed}."
        return text


@dataclass(frozen=True)
class Ready:
    """The pipeline of a pair, or `auto`."""

    label: str

    @property
    def version(self) -> object:
        return self.label

    def load(self) -> Pipeline:
        return load(self.label)


def chosen_pair(first: str) -> str:
    """What the visitor chose or typed. `ready` checks it."""

    def title(name: str) -> str:
        if name == AUTO:
            return "Find the languages (auto)"
        return f"{'-'.join(map(language, name.split('-')))} ({name})"

    options = [first, *PAIRS, AUTO, *(f"{code}-en" for code in _WITH_ENGLISH), *_OTHER_PAIRS]
    return choice("Languages: choose or type a pair", options, "pair", title, typed=True)


def ready(name: str) -> Ready:
    if name == AUTO:
        return Ready(AUTO)
    if not (codes := pair_named(name)):
        raise InputError(f"{name[:40]!r} is no pair. Type two language codes, such as tr-de.")
    return Ready("-".join(codes))


def find_models(*tasks: str) -> dict[str, Model]:
    """Those of the pipeline and those directly under models/, by key. A model of real data comes
    before one of the sample, Hindi-English first, and then the best on dev."""
    folders = [layout.MODELS, *(layout.MODELS / stage for stage in layout.TRAINING_STAGES)]
    models, entries = [], {entry.path: entry for entry in find_results().entries}
    for path in sorted(p for folder in folders for p in folder.glob(f"[!.]*/{MANIFEST}")):
        try:
            manifest = read_manifest(path.parent)
        except InputError as error:
            parts.problem(str(error))
            continue
        if manifest.task in tasks:
            entry = entries.get(layout.result(path.parent.parent.name, path.parent.name))
            models.append(Model(path.parent, manifest, entry))
    return {model.key: model for model in sorted(models, key=_rank)}


@contextmanager
def using(model: Model | Ready) -> Iterator[Any]:
    """Visitors share a loaded model, and a tokenizer or a CRF serves one caller at a time."""
    loaded, in_use = _load(model, model.version)
    with in_use:
        yield loaded


@st.cache_resource(max_entries=16, ttl="1h", show_spinner="Tagging", hash_funcs={list: repr})
def _tagged(
    _model: Model | Ready, version: object, sentences: list[Sentence], confidence: bool
) -> tuple[list[Sentence], list[str]]:
    with using(_model) as pipeline, ONE_AT_A_TIME, collected_warnings() as warnings:
        return pipeline.annotate(sentences, confidence=confidence), warnings


def tagged(
    sentences: list[Sentence],
    models: Sequence[Model | Ready],
    warnings: list[str],
    *,
    confidence: bool = True,
) -> list[Sentence]:
    """A later model replaces the layer that an earlier one gave. Their warnings are appended."""
    for model in models:
        sentences, messages = _tagged(model, model.version, sentences, confidence)
        warnings += (f"{model.label}: {without_commands(message)}" for message in messages)
    return sentences


def without_commands(warning: str) -> str:
    return warning.replace("use: cscore tag auto FILE", "choose auto")


def sample_notice(models: list[Model]) -> None:
    if any(model.manifest.sample for model in models):
        st.warning(
            "A chosen model learnt from the small model-written and model-labelled sample. "
            "It shows how the page works, and will often be wrong.",
            icon=":material/science:",
        )


@st.cache_resource(max_entries=8, show_spinner="Loading the model")
def _load(_model: Model | Ready, version: object) -> tuple[Any, threading.Lock]:
    with ONE_AT_A_TIME:
        return _model.load(), threading.Lock()


def _rank(model: Model) -> tuple[bool, bool, bool, float]:
    entry = model.entry
    result, score = (entry.result, entry.dev_figure or entry.figure) if entry else (None, 0)
    # The official split of CS-NLI leaks, so its scores say little about a model.
    usual = bool(result and (result.corpus.startswith("enhi") or result.split == "grouped"))
    # Opening a page should send nothing to a language model's server.
    last = bool(result and result.failed) or model.remote
    return last, model.manifest.sample, not usual, -score
