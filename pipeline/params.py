"""params.yaml, validated whole, so that every fault is reported before any training."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, Field

from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.own import OwnCorpus, unwatched
from cscore.catalogue.sources import CorpusSource
from cscore.data.prepared import ENTAILMENT_FOLDS, TAGGING_FOLDS
from cscore.experiments.self_training.recipes import Recipe
from cscore.files import read_yaml
from cscore.models.encoder.settings import CrfSettings, EncoderSettings
from cscore.models.pair.settings import KINDS, RewritingSettings
from cscore.settings import Seed, Settings, SettingsError, validated
from cscore.text.switch_points import SwitchRule
from pipeline import layout
from pipeline.grid import Grid, Name, unknown_corpus

M = TypeVar("M", bound=BaseModel)


class _Sections(Settings):
    seed: Seed
    switch_rule: SwitchRule
    resamples: int = Field(ge=100, le=100_000)
    ray: str | None = None
    grid: dict[str, Any]
    own_folder: str = Field(min_length=1)
    corpora: dict[Name, dict[str, Any]] | None
    models: dict[Name, dict[str, Any]]
    recipes: dict[Name, dict[str, Any]]
    profiles: dict[Name, dict[str, Any]]


class _TaggingFolds(Settings):
    folds: int = Field(default=TAGGING_FOLDS, ge=1, le=TAGGING_FOLDS)
    seeds: int = Field(default=1, ge=1, le=100)


class _EntailmentFolds(Settings):
    folds: int = Field(default=ENTAILMENT_FOLDS, ge=1, le=ENTAILMENT_FOLDS)


_KINDS: dict[str, tuple[type[Settings], type[_TaggingFolds | _EntailmentFolds]]] = {
    "crf": (CrfSettings, _TaggingFolds),
    "encoder": (EncoderSettings, _TaggingFolds),
    **{kind: (schema, _EntailmentFolds) for kind, schema in KINDS.items()},
}


@dataclass(frozen=True)
class Params:
    """`sources` is the catalogue and the user's corpora. `folds` is the most that a model runs."""

    seed: int
    switch_rule: SwitchRule
    resamples: int
    ray: str | None
    grid: Grid
    own_folder: Path
    sources: dict[str, CorpusSource]
    profiles: dict[str, Grid]
    models: dict[str, Any]
    folds: dict[str, int]
    seeds: dict[str, int]
    recipes: dict[str, Recipe]


def load_params() -> Params:
    return parse_params(read_yaml(layout.PARAMS))


def parse_params(raw: Any) -> Params:
    faults: list[str] = []

    def check(schema: type[M], values: object, where: str) -> Any:
        try:
            return validated(schema, values, where)
        except SettingsError as error:
            faults.extend(error.faults)
            return None

    top = check(_Sections, raw, "")
    entries = _mappings(raw, "models")
    models, folds = {}, {}
    for name, entry in entries.items():
        if str(entry.get("kind")) not in _KINDS:
            faults.append(f"models.{name}.kind: should be one of {', '.join(_KINDS)}")
            continue
        schema, protocol = _KINDS[entry["kind"]]
        own = {key: value for key, value in entry.items() if key not in protocol.model_fields}
        models[name] = check(schema, own, f"models.{name}")
        folds[name] = check(protocol, {k: entry[k] for k in entry.keys() - own}, f"models.{name}")
    recipes = {n: check(Recipe, v, f"recipes.{n}") for n, v in _mappings(raw, "recipes").items()}
    profiles = {n: check(Grid, v, f"profiles.{n}") for n, v in _mappings(raw, "profiles").items()}
    corpora = {n: check(OwnCorpus, v, f"corpora.{n}") for n, v in _mappings(raw, "corpora").items()}
    tasks: dict[str, object] = {name: source.task for name, source in CATALOGUE.items()}
    tasks |= {name: entry.get("task") for name, entry in _mappings(raw, "corpora").items()}
    for name, corpus in corpora.items():
        if top and corpus:
            found = _corpus_faults(name, corpus, Path(top.own_folder), tasks)
            faults += [f"corpora.{name}: {fault}" for fault in found]
    for name, model in models.items():
        if top and isinstance(model, RewritingSettings) and model.supplied:
            found = unwatched(model.supplied, Path(top.own_folder))
            faults += [f"models.{name}.translator: {fault}" for fault in found]
    grid = None
    with suppress(KeyError, TypeError):  # a missing grid is among the faults already
        grid = check(Grid, raw["grid"], "grid")
    if grid:
        kinds = {name: entry.get("kind") for name, entry in entries.items()}
        faults += [f"grid.{fault}" for fault in grid.faults(tasks, kinds, recipes)]
    if faults or not grid:
        raise SettingsError(list(dict.fromkeys(faults)), str(layout.PARAMS))
    return Params(
        seed=top.seed,
        switch_rule=top.switch_rule,
        resamples=top.resamples,
        ray=top.ray,
        grid=grid,
        own_folder=Path(top.own_folder),
        sources=CATALOGUE | {name: corpus.source() for name, corpus in corpora.items()},
        profiles=profiles,
        models=models,
        folds={name: protocol.folds for name, protocol in folds.items()},
        seeds={name: getattr(protocol, "seeds", 1) for name, protocol in folds.items()},
        recipes=recipes,
    )


def _corpus_faults(
    name: str, corpus: OwnCorpus, own_folder: Path, tasks: dict[str, object]
) -> Iterator[str]:
    yield from corpus.faults(own_folder)
    if name in CATALOGUE:
        yield "the catalogue has a corpus of this name; choose another"
    if corpus.lid and corpus.lid not in tasks:
        yield f"lid: {unknown_corpus(corpus.lid, tasks)}"


def _mappings(raw: Any, section: str) -> dict[str, Any]:
    """The well-formed entries of a section. `_Sections` reports the others."""
    entries = raw.get(section) if isinstance(raw, dict) else None
    items = entries.items() if isinstance(entries, dict) else ()
    return {name: entry for name, entry in items if isinstance(entry, dict)}
