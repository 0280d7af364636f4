"""Each stage's plan: the settings, files and code that shape its output.

DVC depends on the plans, so a stage reruns for a change to what it uses, and for no other.
"""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import Any

from cscore.catalogue import resources
from cscore.catalogue.download import RemoteFile
from cscore.catalogue.sources import CorpusSource
from cscore.errors import InputError
from cscore.files import contents
from cscore.fingerprints import digest, imported_code, sha256_of
from cscore.models.kind import ModelSettings
from cscore.models.table import KINDS, on_one_core
from cscore.models.wording.settings import RewritingSettings
from cscore.tasks.table import TASKS
from pipeline import layout
from pipeline.grid import Cell
from pipeline.params import Params

Plan = dict[str, Any]
# Messages, paths and what opens an export; and tables, whose entries in use are in the plan.
_NO_EFFECT = (
    *(f"cscore.{name}" for name in ("errors", "progress", "settings", "fingerprints")),
    *(f"cscore.models.{name}" for name in ("card", "encoder.exported", "presets")),
    "cscore.data.drawing",
    *("cscore.catalogue.entries", "cscore.models.table", "cscore.tasks.table"),
    *(f"pipeline.{name}" for name in ("params", "cells", "grid", "layout")),
)
_SCORING_ONLY = ("cscore.evaluation.tag_analyses",)
_CONTROLS = ("cscore.experiments.controls",)
_MODULES = {"baseline": "benchmark", "single": "benchmark"}


def plans(params: Params) -> dict[Path, Plan]:
    """Each plan by its path, but for the revisions on the Hub, which `check` adds."""
    return {layout.plan(stage, name): plan for stage, name, plan in _all(params)}


def _all(params: Params) -> Iterator[tuple[str, str, Plan]]:
    rule = {"switch_rule": params.switch_rule}
    for name in params.grid.prepare:
        source = params.sources[name]
        yield "prepare", name, _preparing("prepare", source, params)
        yield "identify", name, _identifying(source, params)
        yield "audit", name, rule | _code("audit")
    for cell in params.grid.cells():
        yield cell.stage, cell.name, _training(cell, params)
        yield f"score_{cell.stage}", cell.name, rule | _scoring(cell, params)


def _identifying(source: CorpusSource, params: Params) -> Plan:
    if source.lid in params.sources:
        return _preparing("identify", params.sources[source.lid], params)
    if source.lid:
        return {"pair": source.lid} | _code("identify")
    return {"code": digest(imported_code(["cscore.data.prepared"], _NO_EFFECT))}  # it only copies


def _scoring(cell: Cell, params: Params) -> Plan:
    task = params.sources[cell.corpus].task
    controls = [params.dialogue.settings] if params.dialogue and task == "nli" else []
    plan = {"resamples": params.resamples, "controls": [own.model_dump() for own in controls]}
    return plan | _code("score", task, controls, skip=() if controls else _CONTROLS)


def _preparing(stage: str, source: CorpusSource, params: Params) -> Plan:
    try:
        splits = source.files(params.own_folder)
    except InputError:  # the stage says what is missing
        splits = {}
    values = {field.name: getattr(source, field.name) for field in fields(source)}
    readers = [value for name, value in values.items() if callable(value) and name != "splits"]
    corpus = {name: getattr(value, "__name__", value) for name, value in values.items()}
    corpus["splits"] = {
        split: [file.sha256 if isinstance(file, RemoteFile) else file.as_posix() for file in files]
        for split, files in splits.items()
    }
    local = (file for files in splits.values() for file in files if isinstance(file, Path))
    modules = [reader.__module__ for reader in readers]
    return {"corpus": corpus} | _inputs(local) | _code(stage, source.task, also=modules)


def _training(cell: Cell, params: Params) -> Plan:
    setup, task = params.setups[cell], params.sources[cell.corpus].task
    plan: Plan = {"seed": params.seed, "folds": setup.folds, "seeds": setup.seeds}
    plan |= {"limit": setup.limit} if setup.limit else {}
    named = getattr(params.grid, cell.stage)
    parts = {"model": setup.settings, "recipe": setup.recipe, "annotator": setup.annotator}
    parts["cell"] = named[cell.name] if isinstance(named, dict) else None
    plan |= {name: part.model_dump() for name, part in parts.items() if part}
    plan |= {"switch_rule": params.switch_rule} if setup.recipe else {}
    if isinstance(setup.settings, RewritingSettings):
        plan["resources"] = digest(resources.checksums())
    if pools := [name for model in setup.models() for name in model.pools]:
        plan["pools"] = [_preparing("prepare", params.sources[name], params) for name in pools]
    if params.device != "auto" and not on_one_core(setup.models()):
        plan["device"] = params.device
    stage = _MODULES.get(cell.stage, cell.stage)
    return plan | _inputs(map(Path, setup.inputs())) | _code(stage, task, setup.models())


def _inputs(paths: Iterable[Path]) -> Plan:
    return {"files": {path.as_posix(): _content(path) for path in paths if path.exists()}}


def _content(path: Path) -> str:
    if path.is_dir():  # a model's card is no part of what is read
        kept = (own for own in contents(path) if own.name not in ("README.md", "cscore.json"))
        return digest([(own.name, _content(own)) for own in kept if own.name[0] != "."])
    return _sha256(path.resolve(), path.stat().st_mtime_ns, path.stat().st_size)


@lru_cache(maxsize=4096)
def _sha256(path: Path, *_version: int) -> str:
    return sha256_of(path)


def _code(
    stage: str,
    task: str = "",
    models: Iterable[ModelSettings] = (),
    also: Iterable[str] = (),
    skip: tuple[str, ...] = _SCORING_ONLY,
) -> Plan:
    modules = {f"pipeline.{stage}", *also, *(KINDS[model.kind] for model in models)}
    modules |= {type(TASKS[task]).__module__} if task in TASKS else set()
    return {"code": digest(imported_code(modules, _NO_EFFECT + skip))}
