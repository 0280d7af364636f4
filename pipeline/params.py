"""params.yaml, validated whole, so that every fault is reported before any training."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, Field
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from cscore.corpus.prepared import ENTAILMENT_FOLDS, TAGGING_FOLDS
from cscore.entailment.settings import DialogueSettings
from cscore.errors import InputError
from cscore.files import read_text
from cscore.settings import Seed, Settings, SettingsError, validated
from cscore.switching.switch_points import SwitchRule
from cscore.tagging.settings import CrfSettings, EncoderSettings, Recipe
from pipeline import layout
from pipeline.grid import Grid, Name

M = TypeVar("M", bound=BaseModel)


class _Sections(Settings):
    seed: Seed
    switch_rule: SwitchRule
    resamples: int = Field(ge=100, le=100_000)
    grid: dict[str, Any]
    models: dict[Name, dict[str, Any]]
    recipes: dict[Name, dict[str, Any]]
    profiles: dict[Name, dict[str, Any]]


class _TaggingFolds(Settings):
    folds: int = Field(default=TAGGING_FOLDS, ge=1, le=TAGGING_FOLDS)


class _EntailmentFolds(Settings):
    folds: int = Field(default=ENTAILMENT_FOLDS, ge=1, le=ENTAILMENT_FOLDS)


_KINDS: dict[str, tuple[type[Settings], type[_TaggingFolds | _EntailmentFolds]]] = {
    "crf": (CrfSettings, _TaggingFolds),
    "encoder": (EncoderSettings, _TaggingFolds),
    "dialogue": (DialogueSettings, _EntailmentFolds),
}


@dataclass(frozen=True)
class Params:
    """`folds` says, for each model, how many of a corpus's folds it runs."""

    seed: int
    switch_rule: SwitchRule
    resamples: int
    grid: Grid
    profiles: dict[str, Grid]
    models: dict[str, Any]
    folds: dict[str, int]
    recipes: dict[str, Recipe]


def read_yaml() -> Any:
    """The file as DVC reads it (YAML 1.2), with its comments kept for writing back."""
    try:
        return YAML().load(read_text(layout.PARAMS))
    except YAMLError as error:
        raise InputError(f"{layout.PARAMS}: not valid YAML. {error}") from error


def load_params() -> Params:
    return parse_params(read_yaml())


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
        own = {key: value for key, value in entry.items() if key != "folds"}
        models[name] = check(schema, own, f"models.{name}")
        folds[name] = check(protocol, {k: entry[k] for k in entry.keys() - own}, f"models.{name}")
    recipes = {n: check(Recipe, v, f"recipes.{n}") for n, v in _mappings(raw, "recipes").items()}
    profiles = {n: check(Grid, v, f"profiles.{n}") for n, v in _mappings(raw, "profiles").items()}
    grid = None
    with suppress(KeyError, TypeError):  # a missing grid is among the faults already
        grid = check(Grid, raw["grid"], "grid")
    if grid:
        kinds = {name: entry.get("kind") for name, entry in entries.items()}
        faults += [f"grid.{fault}" for fault in grid.faults(kinds, recipes)]
    if faults or not grid:
        raise SettingsError(list(dict.fromkeys(faults)), str(layout.PARAMS))
    counts = {name: protocol.folds for name, protocol in folds.items()}
    return Params(top.seed, top.switch_rule, top.resamples, grid, profiles, models, counts, recipes)


def _mappings(raw: Any, section: str) -> dict[str, Any]:
    """The well-formed entries of a section. `_Sections` reports the others."""
    entries = raw.get(section) if isinstance(raw, dict) else None
    items = entries.items() if isinstance(entries, dict) else ()
    return {name: entry for name, entry in items if isinstance(entry, dict)}
