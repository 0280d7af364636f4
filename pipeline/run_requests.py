"""A run as params.yaml asks for it, and the experiment that this stands for."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import Field

from cscore.data.prepared import POOL
from cscore.data.records import Pair
from cscore.experiments.folds import Experiment
from cscore.experiments.trial import Design
from cscore.models.presets import PROTOCOL_KEYS, Entries, definition, known_names, settings_for
from cscore.settings import Settings, SettingsError, validated
from cscore.tasks.table import TASKS

# Names become parts of stage names and paths.
Name = Annotated[str, Field(pattern=r"^[a-z0-9_]+$")]
HyphenatedName = Annotated[str, Field(pattern=r"^[a-z0-9_]+(-[a-z0-9_]+)*$")]
_OF_PAIRS = [name for name, task in TASKS.items() if task.record is Pair]
_OF_SENTENCES = [name for name in TASKS if name not in _OF_PAIRS]
TASKS_OF_STAGE = {
    "benchmark": _OF_SENTENCES,
    "transfer": _OF_SENTENCES,
    "selftrain": ["pos", "ner"],
    "entail": _OF_PAIRS,
}


class _Protocol(Settings):
    folds: int | None = Field(default=None, ge=1)
    seeds: int = Field(default=1, ge=1, le=100)
    limit: int | None = Field(default=None, ge=1)


class Request(_Protocol):
    """A model, tested on a corpus. `settings` changes the model for this run alone."""

    corpus: Name
    model: HyphenatedName
    settings: dict[str, Any] = Field(default={})

    def corpora(self) -> list[str]:
        return [self.corpus]

    def faults(self, stage: str, name: str, tasks: Mapping[str, object]) -> Iterator[str]:
        """`tasks` has the task of each known corpus."""
        yield from corpus_faults(self.corpus, tasks, TASKS_OF_STAGE[stage])
        # The dashboard takes such a name for a corpus and a model.
        if "-" in name and name != (usual := f"{self.corpus}-{self.model}"):
            yield f"call it {usual}, or give it a name without a hyphen"


class Transfer(Request):
    train: Name

    def corpora(self) -> list[str]:
        return [self.corpus, self.train]

    def faults(self, stage: str, name: str, tasks: Mapping[str, object]) -> Iterator[str]:
        yield from super().faults(stage, name, tasks)
        same_task = [str(tasks[self.corpus])] if self.corpus in tasks else _OF_SENTENCES
        yield from corpus_faults(self.train, tasks, same_task)
        if self.train == self.corpus:
            yield "train and corpus are the same; put such a run under benchmark"


class SelfTrain(Design, Request):
    pool: Name
    recipe: Name

    def corpora(self) -> list[str]:
        return [self.corpus, self.pool]

    def faults(self, stage: str, name: str, tasks: Mapping[str, object]) -> Iterator[str]:
        yield from super().faults(stage, name, tasks)
        if self.pool_part == "all":
            yield from corpus_faults(self.pool, tasks, [POOL])
        elif self.pool != self.corpus:
            yield f"with pool_part: {self.pool_part}, set pool to the corpus"
        if self.pool_part == "hidden" and not self.labelled:
            yield "pool_part: hidden needs labelled, the number not hidden"


REQUEST_OF_STAGE: dict[str, type[Request]] = {
    "benchmark": Request,
    "transfer": Transfer,
    "selftrain": SelfTrain,
    "entail": Request,
}


def corpus_faults(
    corpus: str, tasks: Mapping[str, object], allowed: list[str] | None = None
) -> Iterator[str]:
    if corpus not in tasks:
        close = get_close_matches(corpus, tasks, n=1, cutoff=0.8)
        hint = f"did you mean {close[0]}?" if close else "see docs/corpora.md, or add it to corpora"
        yield f"unknown corpus {corpus}; {hint}"
    elif allowed and (task := tasks[corpus]) not in allowed:
        stage = next((stage for stage, served in TASKS_OF_STAGE.items() if task in served), None)
        hint = f"; put it under {stage}" if stage and allowed in (_OF_PAIRS, _OF_SENTENCES) else ""
        yield f"{corpus} is {task} data, not {' or '.join(allowed)}{hint}"


def experiment_for(
    model: str, task: str, models: Entries, where: str, request: Request | None = None
) -> Experiment:
    """Raise a SettingsError with all of its faults, whose keys start with `where`."""
    changes = request.settings if request else {}
    values, faults = definition(model, task, models) | changes, []
    entry, known = models.get(model, {}), {*known_names(), *models}
    base = str(entry.get("preset", model))
    # A name that nothing defines ends up as its own source.
    undefined = model == values.get("source") and "source" not in {*entry, *changes}
    if base not in known or (undefined and model not in known_names()):
        close = get_close_matches(base, known - {base}, n=1, cutoff=0.7)
        hint = f"did you mean {close[0]}?" if close else "define it under models, or with code"
        raise SettingsError([f"{where}: unknown model {base}; {hint}"])
    values |= request.model_dump(exclude_unset=True) if request else {}
    try:
        protocol = validated(_Protocol, {k: values[k] for k in PROTOCOL_KEYS if k in values}, where)
        if (folds := protocol.folds or TASKS[task].folds) > TASKS[task].folds:
            faults.append(f"{where}.folds: {folds} is more than the {TASKS[task].folds} there are")
    except SettingsError as error:
        faults += error.faults
    try:
        settings = settings_for(model, task, changes, entries=models, where=where)
    except SettingsError as error:
        faults += error.faults
    if faults:
        raise SettingsError(faults)
    return Experiment(
        TASKS[task], settings, seeds=protocol.seeds, folds=folds, limit=protocol.limit
    )


def unused_model_faults(model: str, models: Entries) -> list[str]:
    """An entry that no run uses must fit some task. Its faults are those of the nearest one."""
    found: list[list[str]] = []
    for task in TASKS:
        try:
            experiment_for(model, task, models, f"models.{model}")
        except SettingsError as error:
            found.append(error.faults)
        else:
            return []
    return min(found, key=lambda faults: (any(" for the task " in f for f in faults), len(faults)))
