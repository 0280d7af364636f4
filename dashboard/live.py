"""The workspace's models and the ready pipelines. Visitors never name a path or a Hub id."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st
from cscore.ready.cache import Facts, Quality, folder_of
from cscore.ready.steps import built_steps

from cscore.data.records import LAYER_OF
from cscore.errors import InputError
from cscore.models.folder import MANIFEST, Manifest, read_manifest
from cscore.models.frequency import FrequencySettings, FrequencyTagger
from cscore.models.table import KINDS, kind_named
from cscore.models.training import load_model
from cscore.results.display import corpus_name, tested_on, with_interval
from cscore.results.ranking import Entry
from cscore.tasks.table import TASKS
from dashboard import parts
from dashboard.sharing import ONE_AT_A_TIME
from dashboard.workspace import find_results
from pipeline import layout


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
        return load_model(self.folder)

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
    def measured(self) -> str:
        if not self.entry:
            return "Its accuracy was not measured."
        result = self.entry.result
        figure = with_interval(result.scores["overall"], result.headline)
        where = "the sample, which is no evidence" if result.sample else self.entry.corpus
        measure = TASKS[result.task].figures[result.headline]
        stale = f" That result is stale: {self.entry.stale}." if self.entry.stale else ""
        failed = f" That run has failed: {result.failed}." if result.failed else ""
        return (
            f"Measured {measure} {figure} on {where} ({tested_on(result.protocol)}).{stale}{failed}"
        )


@dataclass(frozen=True)
class Ready:
    """A step of a pair's built pipeline. With no `quality`, it is language ids from word lists."""

    pair: str
    task: str
    quality: Quality | None

    @property
    def version(self) -> object:
        return self.pair, self.task, self.quality

    def load(self) -> Any:
        if not self.quality:
            return FrequencyTagger.train((), FrequencySettings(pair=self.pair))
        return next(s for s in built_steps(self.pair, self.quality, "auto") if s.task == self.task)

    @property
    def key(self) -> str:
        return f"{self.pair}, {self.quality or 'word lists'}"

    label = key

    @property
    def measured(self) -> str:
        if not self.quality:
            return "From word frequencies and spelling, with no labels. Names get a language too."
        scores = Facts.read(folder_of(self.pair, self.quality)).scores
        of_task = [score for score in scores if score.task == self.task]
        figures = "; ".join(
            f"{100 * score.value:.1f} on {corpus_name(score.corpus)}" for score in of_task
        )
        return f"Held-out {of_task[0].measure}: {figures}."


def find_ready(pair: str) -> list[Ready]:
    """The steps that need no long build. At `best`, only the parts of speech are another model."""
    steps = [*(Ready(pair, task, "fast") for task in LAYER_OF), Ready(pair, "pos", "best")]
    built = [step for step in steps if folder_of(pair, str(step.quality)).exists()]
    return [*built, Ready(pair, "lid", None)]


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
