"""params.yaml, validated whole, so that every fault is reported before any training.

Nothing here imports the files under `code`, since the dashboard reads params.yaml too.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.sources import CorpusSource, OwnCorpus, unwatched
from cscore.errors import InputError
from cscore.experiments.folds import Experiment
from cscore.experiments.runs import DIALOGUE
from cscore.experiments.self_training import RECIPES, Recipe
from cscore.models.kind import ModelSettings
from cscore.models.presets import Entries, settings_for
from cscore.models.table import kind_named
from cscore.models.user_code import is_loaded, load_code
from cscore.settings import Seed, Settings, SettingsError, validated
from cscore.text.languages import pair_named
from cscore.text.switch_points import SwitchRule
from cscore.text.word_models import is_listed
from pipeline import layout
from pipeline.run_requests import (
    REQUEST_OF_STAGE,
    TASKS_OF_STAGE,
    HyphenatedName,
    Name,
    Request,
    SelfTrain,
    corpus_faults,
    experiment_for,
    unused_model_faults,
)

Section = dict[Name, dict[str, Any]] | None
_Files = Annotated[list[str], BeforeValidator(lambda x: [x] if isinstance(x, str) else x or [])]
_UPGRADE = """\
params.yaml has `grid`, the layout of an earlier release. To upgrade it:
1. Replace `grid` with `runs`, and write each run under its stage:
     runs:
       benchmark:  # also those of `baseline` and `single`
         sample_pos-crf: {corpus: sample_pos, model: crf, folds: 2, settings: {c2: 1}}
       transfer:   # `test` is now `corpus`
         to_bengali: {corpus: enbn_icon_pos, model: crf, train: enhi_icon_pos}
       selftrain:
         trial: {corpus: sample_pos, model: crf, pool: sample_pool, recipe: small}
       entail:
         sample_nli-dialogue: {corpus: sample_nli, model: dialogue}
   `prepare` is no longer needed, and what `grid.settings` held goes into each run.
2. Delete `profiles`.
3. In a workspace from `cscore init`, copy dvc.yaml from a new one."""


class _Runs(Settings):
    """`audit` names corpora to prepare and audit, though no run reads them."""

    benchmark: dict[HyphenatedName, dict[str, Any]] = Field(default={})
    transfer: dict[HyphenatedName, dict[str, Any]] = Field(default={})
    selftrain: dict[HyphenatedName, dict[str, Any]] = Field(default={})
    entail: dict[HyphenatedName, dict[str, Any]] = Field(default={})
    audit: list[Name] = Field(default=[])


class _Sections(Settings):
    runs: dict[str, Any]
    seed: Seed
    switch_rule: SwitchRule
    resamples: int = Field(ge=100, le=100_000)
    device: str = Field(default="auto", pattern=r"^[a-z]+(:\d+)?$")
    ray: str | None = None
    code: _Files = Field(default=[])
    own_folder: str = Field(min_length=1)
    corpora: Section = None
    models: dict[HyphenatedName, dict[str, Any]] | None = None
    recipes: Section = None


@dataclass(frozen=True)
class Params:
    """A run's key is its stage and its name."""

    seed: int
    switch_rule: SwitchRule
    resamples: int
    ray: str | None
    lacks_code: bool  # then a run whose model is unknown has no experiment
    own_folder: Path
    sources: dict[str, CorpusSource]  # the catalogue and the user's corpora
    corpora: list[str]  # those to prepare
    models: Entries
    recipes: dict[str, Recipe]
    runs: dict[tuple[str, str], Request]
    experiments: dict[tuple[str, str], Experiment]
    dialogue: ModelSettings | None  # what entailment runs are compared with


def load_code_of(raw: Any) -> None:
    if isinstance(raw, dict):
        files = raw.get("code")
        for file in files if isinstance(files, list) else [files]:
            if isinstance(file, str):  # `_Sections` reports anything else
                load_code(file)


def parse_params(raw: Any) -> Params:
    if isinstance(raw, dict) and "grid" in raw:
        raise InputError(_UPGRADE)
    faults: list[str] = []
    top = _attempt(faults, validated, _Sections, raw)
    models, own_corpora = _entries(raw, "models"), _entries(raw, "corpora")
    recipes = _section(faults, "recipes", Recipe, _entries(raw, "recipes"), RECIPES)
    corpora = _section(faults, "corpora", OwnCorpus, own_corpora, {})
    tasks: dict[str, Any] = {name: source.task for name, source in CATALOGUE.items()}
    tasks |= {name: entry.get("task") for name, entry in own_corpora.items()}
    runs, audited = _requests(faults, _entries(raw).get("runs", {}), tasks)

    lacks_code = top is not None and not all(map(is_loaded, top.code))
    model_faults = [] if lacks_code else faults  # the missing code may define those models
    experiments = {}
    for key, request in runs.items():
        if (task := tasks.get(request.corpus)) not in TASKS_OF_STAGE[key[0]]:
            continue
        if experiment := _attempt(model_faults, _experiment, key, request, task, models, recipes):
            experiments[key] = experiment
    for name in sorted(models.keys() - {request.model for request in runs.values()}):
        model_faults += unused_model_faults(name, models)
    dialogue = None
    if any(stage == "entail" for stage, _ in runs):
        dialogue = _attempt(
            model_faults, experiment_for, DIALOGUE, "nli", models, "models.dialogue"
        )

    if top:
        own_folder = Path(top.own_folder)
        for name, corpus in corpora.items():
            found = _own_corpus_faults(name, corpus, own_folder, tasks) if corpus else ()
            faults += [f"corpora.{name}: {fault}" for fault in found]
        for key, experiment in experiments.items():
            found = _file_faults(experiment, corpora.get(runs[key].corpus), own_folder)
            faults += [f"models.{runs[key].model}.{fault}" for fault in found]
    if faults:
        raise SettingsError(list(dict.fromkeys(faults)), str(layout.PARAMS))
    read = [corpus for request in runs.values() for corpus in request.corpora()]
    return Params(
        seed=top.seed,
        switch_rule=top.switch_rule,
        resamples=top.resamples,
        ray=top.ray,
        lacks_code=lacks_code,
        own_folder=own_folder,
        sources=CATALOGUE | {name: corpus.source() for name, corpus in corpora.items()},
        corpora=list(dict.fromkeys(read + audited)),
        models=models,
        recipes=recipes,
        runs=runs,
        experiments={
            k: replace(e, seed=top.seed, device=top.device) for k, e in experiments.items()
        },
        dialogue=dialogue and dialogue.settings,
    )


def _attempt(faults: list[str], make: Callable[..., Any], *arguments: object) -> Any:
    """What `make` returns, or None once its faults are in the list."""
    try:
        return make(*arguments)
    except SettingsError as error:
        faults += error.faults
        return None


def _entries(raw: Any, section: str | None = None) -> dict[str, Any]:
    """The entries of a mapping, or of one section of it, that are mappings themselves. The
    validation of the whole reports the others."""
    entries = _entries(raw).get(section) if section else raw
    items = entries.items() if isinstance(entries, dict) else ()
    return {name: entry for name, entry in items if isinstance(entry, dict)}


def _section(
    faults: list[str], where: str, schema: type[Settings], entries: Entries, presets: Entries
) -> dict[str, Any]:
    """Each entry changes the preset of its name. A faulty one is None."""
    section = {}
    for name in {**presets, **entries}:
        values = {**presets.get(name, {}), **entries.get(name, {})}
        section[name] = _attempt(faults, validated, schema, values, f"{where}.{name}")
    return section


def _requests(
    faults: list[str], raw: dict[str, Any], tasks: dict[str, Any]
) -> tuple[dict[tuple[str, str], Request], list[str]]:
    """The runs that are well formed, and the corpora under `audit`."""
    listed = _attempt(faults, validated, _Runs, raw, "runs") or _Runs()
    runs: dict[tuple[str, str], Request] = {}
    for stage, schema in REQUEST_OF_STAGE.items():
        requests = _section(faults, f"runs.{stage}", schema, getattr(listed, stage), {})
        runs |= {(stage, name): request for name, request in requests.items() if request}
    for (stage, name), request in runs.items():
        faults += [f"runs.{stage}.{name}: {fault}" for fault in request.faults(stage, name, tasks)]
    for corpus in listed.audit:
        faults += [f"runs.audit: {fault}" for fault in corpus_faults(corpus, tasks)]
    return runs, listed.audit


def _experiment(
    key: tuple[str, str], request: Request, task: str, models: Entries, recipes: dict[str, Any]
) -> Experiment:
    run = ".".join(["runs", *key])
    changed = request.model_fields_set & {"settings", "folds"}
    where = f"models.{request.model}" if request.model in models and not changed else run
    experiment = experiment_for(request.model, task, models, where, request)
    if isinstance(request, SelfTrain):
        if experiment.seeds > 1:
            problem = "self-training runs one seed. Give it `seeds: 1`, and change `seed` to repeat"
            raise SettingsError([f"{run}.seeds: {problem}"])
        if request.recipe not in recipes:
            raise SettingsError([f"{run}: {request.recipe} is not under recipes; add it"])
        if (recipe := recipes[request.recipe]) and recipe.annotator:
            where, changes = f"recipes.{request.recipe}.annotator", recipe.annotator_settings
            annotator = settings_for(recipe.annotator, task, changes, entries=models, where=where)
            experiment = replace(experiment, annotator=annotator)
    outside = any(kind_named(model.kind).collect for model in experiment.models())
    if outside and (key[0] in ("transfer", "selftrain") or experiment.seeds > 1):
        problem = "outside predictions cannot be trained, as transfer, selftrain and seeds need"
        raise SettingsError([f"{run}: {problem}"])
    return experiment


def _file_faults(
    experiment: Experiment, corpus: OwnCorpus | None, own_folder: Path
) -> Iterator[str]:
    gold = {Path(path).resolve() for path in corpus.paths().values()} if corpus else set()
    for model in experiment.models():
        for key, path in model.user_files.items():
            yield from (f"{key}: {fault}" for fault in unwatched(path, own_folder))
            if Path(path).resolve() in gold:
                yield f"{key}: {path} is the corpus itself; name a file of the model's own"


def _own_corpus_faults(
    name: str, corpus: OwnCorpus, own_folder: Path, tasks: dict[str, object]
) -> Iterator[str]:
    yield from corpus.faults(own_folder)
    if name in CATALOGUE:
        yield "the catalogue has a corpus of this name; choose another"
    if corpus.lid and corpus.lid not in tasks:
        if not (pair := pair_named(corpus.lid)):
            yield from (f"lid: {fault}" for fault in corpus_faults(corpus.lid, tasks))
        yield from (f"lid: there is no word list for {c}" for c in pair or () if not is_listed(c))
