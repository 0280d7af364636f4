"""What a cell of the grid trains, from its model's name and the sections of params.yaml."""

from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from pydantic import Field

from cscore.experiments.self_training.recipes import Recipe
from cscore.models.kind import ModelSettings
from cscore.models.presets import PROTOCOL_KEYS, Entries, definition, known_names, settings_for
from cscore.settings import Settings, SettingsError, validated
from cscore.tasks.table import TASKS


class _Repeats(Settings):
    folds: int | None = Field(default=None, ge=1)
    seeds: int = Field(default=1, ge=1, le=100)
    limit: int | None = Field(default=None, ge=1)


@dataclass(frozen=True)
class Setup:
    """A model, run on the first `folds` folds with so many `seeds`, and tested on the first
    `limit` items."""

    settings: ModelSettings
    folds: int
    seeds: int
    limit: int | None
    recipe: Recipe | None = None
    annotator: ModelSettings | None = None

    def models(self) -> list[ModelSettings]:
        return self.settings.trained + (self.annotator.trained if self.annotator else [])

    def inputs(self) -> list[str]:
        return [name for model in self.models() for name in model.inputs]


def setup_of(name: str, task: str, models: Entries, changes: dict[str, Any], where: str) -> Setup:
    """Raise a SettingsError with all of its faults, whose keys start with `where`."""
    values, faults = definition(name, task, models) | changes, []
    entry = models.get(name, {})
    base = str(entry.get("preset", name))
    # A name that nothing defines ends up as its own source.
    undefined = name == values.get("source") and "source" not in {*entry, *changes}
    if base not in {*known_names(), *models} or (undefined and name not in known_names()):
        close = get_close_matches(base, {*known_names(), *models} - {base}, n=1, cutoff=0.7)
        hint = (
            f"did you mean {close[0]}?"
            if close
            else "give it a preset, kind or source under models"
        )
        raise SettingsError([f"{where}: unknown model {base}; {hint}"])
    try:
        repeats = validated(_Repeats, {k: values[k] for k in PROTOCOL_KEYS if k in values}, where)
        if (repeats.folds or 0) > TASKS[task].folds:
            faults.append(
                f"{where}.folds: {repeats.folds} is more than the {TASKS[task].folds} there are"
            )
    except SettingsError as error:
        faults += error.faults
    try:
        own = {key: value for key, value in changes.items() if key not in PROTOCOL_KEYS}
        settings = settings_for(name, task, own, entries=models, where=where)
    except SettingsError as error:
        faults += error.faults
    if faults:
        raise SettingsError(faults)
    return Setup(settings, repeats.folds or TASKS[task].folds, repeats.seeds, repeats.limit)


def entry_faults(name: str, models: Entries) -> list[str]:
    """Those of an entry that no cell uses. It must fit one task, or else be nearest to one."""
    found: list[list[str]] = []
    for task in TASKS:
        try:
            setup_of(name, task, models, {}, f"models.{name}")
        except SettingsError as error:
            found.append(error.faults)
        else:
            return []
    return min(found, key=lambda faults: (any(" for the task " in f for f in faults), len(faults)))
