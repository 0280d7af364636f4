"""params.yaml, validated whole, so that every fault is reported before any training."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import Field

from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.sources import CorpusSource, OwnCorpus, unwatched
from cscore.experiments.runs import DIALOGUE
from cscore.experiments.self_training.recipes import RECIPES, Recipe
from cscore.files import read_yaml
from cscore.models.presets import Entries
from cscore.models.table import kind_named
from cscore.settings import Seed, Settings, SettingsError, validated
from cscore.text.pairs import pair_named
from cscore.text.switch_points import SwitchRule
from cscore.text.word_models import is_listed
from pipeline import layout
from pipeline.cells import Setup, entry_faults, setup_of
from pipeline.grid import Cell, Grid, Name, served_by, unknown_corpus

Section = dict[Name, dict[str, Any]] | None


class _Sections(Settings):
    seed: Seed
    switch_rule: SwitchRule
    resamples: int = Field(ge=100, le=100_000)
    device: str = Field(default="auto", pattern=r"^[a-z]+(:\d+)?$")
    ray: str | None = None
    grid: dict[str, Any]
    own_folder: str = Field(min_length=1)
    corpora: Section = None
    models: Section = None
    recipes: Section = None
    profiles: Section = None


@dataclass(frozen=True)
class Params:
    """`sources` is the catalogue and the user's corpora. Entailment is compared with `dialogue`."""

    seed: int
    switch_rule: SwitchRule
    resamples: int
    device: str
    ray: str | None
    grid: Grid
    own_folder: Path
    sources: dict[str, CorpusSource]
    profiles: dict[str, Grid]
    setups: dict[Cell, Setup]
    dialogue: Setup | None


def load_params() -> Params:
    return parse_params(read_yaml(layout.PARAMS))


def parse_params(raw: Any) -> Params:
    faults: list[str] = []

    def check(make: Callable[..., Any], *arguments: object) -> Any:
        try:
            return make(*arguments)
        except SettingsError as error:
            faults.extend(error.faults)
            return None

    def section(name: str, schema: type[Settings], presets: Entries) -> dict[str, Any]:
        entries = {n: {**presets.get(n, {}), **own} for n, own in _mappings(raw, name).items()}
        return {
            n: check(validated, schema, v, f"{name}.{n}") for n, v in {**presets, **entries}.items()
        }

    top, models = check(validated, _Sections, raw), _mappings(raw, "models")
    recipes, profiles = section("recipes", Recipe, RECIPES), section("profiles", Grid, {})
    corpora = section("corpora", OwnCorpus, {})
    tasks: dict[str, Any] = {name: source.task for name, source in CATALOGUE.items()}
    tasks |= {name: entry.get("task") for name, entry in _mappings(raw, "corpora").items()}
    for name, corpus in corpora.items():
        if top and corpus:
            found = _corpus_faults(name, corpus, Path(top.own_folder), tasks)
            faults += [f"corpora.{name}: {fault}" for fault in found]
    grid, setups = None, {}
    if isinstance(raw, dict) and isinstance(raw.get("grid"), dict):
        grid = check(validated, Grid, raw["grid"], "grid")
    faults += [f"grid.{fault}" for fault in grid.faults(tasks)] if grid else []
    for cell in grid.cells() if grid else ():
        if grid and (task := tasks.get(cell.corpus)) in served_by(cell.stage):
            setups[cell] = check(_setup, cell, task, grid, models, recipes)
    for name in models.keys() - {cell.model for cell in setups}:
        faults += entry_faults(name, models)
    dialogue = None
    if any(tasks[cell.corpus] == "nli" for cell in setups):
        dialogue = check(setup_of, DIALOGUE, "nli", models, {}, f"models.{DIALOGUE}")
    for cell, setup in setups.items() if top else ():
        found = _model_faults(cell, setup, corpora.get(cell.corpus), Path(top.own_folder))
        faults += [f"models.{cell.model}{fault}" for fault in found] if setup else []
    if faults or not grid:
        raise SettingsError(list(dict.fromkeys(faults)), str(layout.PARAMS))
    sources = CATALOGUE | {name: corpus.source() for name, corpus in corpora.items()}
    shared = top.seed, top.switch_rule, top.resamples, top.device, top.ray
    return Params(*shared, grid, Path(top.own_folder), sources, profiles, setups, dialogue)


def _setup(cell: Cell, task: str, grid: Grid, models: Entries, recipes: dict[str, Any]) -> Setup:
    changes = grid.changes(cell)
    own = cell.model in models and not changes
    where = f"models.{cell.model}" if own else f"grid.{cell.stage}.{cell.name}"
    setup = setup_of(cell.model, task, models, changes, where)
    if cell.stage != "selftrain":
        return setup
    if setup.seeds > 1:
        raise SettingsError(
            [
                f"{where}.seeds: self-training runs one seed. Give {cell.name} `seeds: 1` under "
                "grid.settings, and change `seed` to repeat it"
            ]
        )
    if (name := grid.selftrain[cell.name].recipe) not in recipes:
        raise SettingsError([f"grid.selftrain.{cell.name}: {name} is not under recipes; add it"])
    recipe = recipes[name]
    annotator = recipe and recipe.annotator_for(task, models, f"recipes.{name}.annotator")
    return replace(setup, recipe=recipe, annotator=annotator)


def _model_faults(
    cell: Cell, setup: Setup, corpus: OwnCorpus | None, own_folder: Path
) -> Iterator[str]:
    gold = {Path(own).resolve() for own in corpus.paths().values()} if corpus else set()
    for key, path in (file for model in setup.models() for file in model.user_files.items()):
        yield from (f".{key}: {fault}" for fault in unwatched(path, own_folder))
        if Path(path).resolve() in gold:
            yield f".{key}: {path} is the corpus itself; name a file of the model's own"
    outside = any(kind_named(own.kind).collect for own in setup.models())
    if outside and (cell.stage in ("transfer", "selftrain") or setup.seeds > 1):
        yield ": outside predictions cannot be trained, as transfer, selftrain and seeds need"


def _corpus_faults(
    name: str, corpus: OwnCorpus, own_folder: Path, tasks: dict[str, object]
) -> Iterator[str]:
    yield from corpus.faults(own_folder)
    if name in CATALOGUE:
        yield "the catalogue has a corpus of this name; choose another"
    if corpus.lid and corpus.lid not in tasks:
        if not (pair := pair_named(corpus.lid)):
            yield f"lid: {unknown_corpus(corpus.lid, tasks)}"
        yield from (f"lid: there is no word list for {c}" for c in pair or () if not is_listed(c))


def _mappings(raw: Any, section: str) -> dict[str, Any]:
    """The well-formed entries of a section. `_Sections` reports the others."""
    entries = raw.get(section) if isinstance(raw, dict) else None
    items = entries.items() if isinstance(entries, dict) else ()
    return {name: entry for name, entry in items if isinstance(entry, dict)}
