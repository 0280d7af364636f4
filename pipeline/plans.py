"""Each stage's plan: the settings, files and code that shape its output.

DVC depends on the plans, so a stage reruns for a change to what it uses, and for no other.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from os.path import relpath
from pathlib import Path
from typing import Any

from cscore.catalogue import resources
from cscore.catalogue.download import RemoteFile
from cscore.catalogue.sources import CorpusSource
from cscore.data.formats.hub import HUB, pinned_address
from cscore.errors import InputError
from cscore.files import contents, read_json
from cscore.fingerprints import PACKAGE, cached_sha256, digest, imported_code
from cscore.models.entailment import RewritingSettings
from cscore.models.kind import ModelSettings
from cscore.models.neural.revisions import commit_of
from cscore.models.presets import definition
from cscore.models.table import KINDS, on_one_core
from cscore.models.user_code import USER_KINDS
from cscore.tasks.table import TASKS
from pipeline import layout
from pipeline.params import Params
from pipeline.run_requests import Request, SelfTrain

Plan = dict[str, Any]
# Messages, paths and what opens an export; and tables, whose entries in use are in the plan.
_NO_EFFECT = (
    *(f"cscore.{name}" for name in ("errors", "progress", "settings", "fingerprints")),
    *(f"cscore.models.{name}" for name in ("card", "encoder.exported", "presets")),
    "cscore.data.drawing",
    *("cscore.catalogue.entries", "cscore.models.table", "cscore.tasks.table"),
    *(f"pipeline.{name}" for name in ("params", "run_requests", "plans", "layout")),
)
_ANALYSES = "cscore.evaluation.tag_analyses"
_CONTROLS, _IDENTIFY, _TRIAL = (
    f"cscore.experiments.{n}" for n in ("controls", "identify", "trial")
)


def plans(params: Params, *, ask_hub: bool = False) -> dict[Path, Plan]:
    """Each plan by its path. With `ask_hub`, they have the revisions of what comes from the Hub."""
    rule = {"switch_rule": params.switch_rule}
    found: dict[Path, Plan] = {
        layout.PREPARE_PLAN: {
            "corpora": {
                name: corpus_plan(name, params, ask_hub=ask_hub) for name in params.corpora
            },
            "runs": {"/".join(key): request.corpora() for key, request in params.runs.items()},
        },
        layout.AUDIT_PLAN: rule | _code("audit"),
    }
    for (stage, name), request in params.runs.items():
        found[layout.plan(stage, name)] = _training((stage, name), params, ask_hub)
        found[layout.plan(f"score_{stage}", name)] = rule | _scoring(request, params)
    return found


def corpus_plan(name: str, params: Params, *, ask_hub: bool = False) -> Plan:
    source = params.sources[name]
    plan = _source(source, params, ask_hub)
    if source.lid in params.sources:
        plan["lid"] = _source(params.sources[source.lid], params, ask_hub)
    return plan


def content_digest(path: Path) -> str:
    """Of a file or a folder. A model's card and manifest are no part of what is read."""
    if not path.is_dir():
        return cached_sha256(path)
    kept = (file for file in contents(path) if file.name not in ("README.md", "cscore.json"))
    return digest([(file.name, content_digest(file)) for file in kept if file.name[0] != "."])


def _source(source: CorpusSource, params: Params, ask_hub: bool) -> Plan:
    try:
        splits = source.files(params.own_folder)
    except InputError:  # the stage says what is missing
        splits = {}
    values = {field.name: getattr(source, field.name) for field in fields(source)}
    readers = [
        value.__module__ for key, value in values.items() if callable(value) and key != "splits"
    ]
    corpus = {name: getattr(value, "__name__", value) for name, value in values.items()}
    corpus["splits"] = {
        split: [file.sha256 if isinstance(file, RemoteFile) else file.as_posix() for file in files]
        for split, files in splits.items()
    }
    local = [file for files in splits.values() for file in files if isinstance(file, Path)]
    unused = [_ANALYSES] if source.lid else [_ANALYSES, _IDENTIFY]
    plan = {"corpus": corpus} | _files(local) | _code("prepare", source.task, (), readers, unused)
    on_hub = [file.as_posix() for file in local if file.as_posix().startswith(HUB)]
    if ask_hub and on_hub:
        plan["revisions"] = {address: _resolved(pinned_address, address) for address in on_hub}
    return plan


def _training(key: tuple[str, str], params: Params, ask_hub: bool) -> Plan:
    request = params.runs[key]
    task = params.sources[request.corpus].task
    plan: Plan = {"seed": params.seed, "run": request.model_dump()}
    if isinstance(request, SelfTrain):
        plan["recipe"] = params.recipes[request.recipe].model_dump()
        plan["switch_rule"] = params.switch_rule
    entry = {"entry": _as_written(request.model, task, params)}
    written = _written(layout.plan(*key)) if params.lacks_code else {}
    if key not in params.experiments or "entry" in written:
        # The dashboard has not imported the model's file, so it renews only what needs no import.
        return written | plan | entry | _files(map(Path, written.get("files", ())))

    experiment = params.experiments[key]
    models = experiment.models()
    plan |= {"folds": experiment.folds, "seeds": experiment.seeds, "limit": experiment.limit}
    plan["model"] = experiment.settings.model_dump()
    if experiment.annotator:
        plan["annotator"] = experiment.annotator.model_dump()
    if isinstance(experiment.settings, RewritingSettings):
        plan["resources"] = digest(resources.checksums())
    if pools := [name for model in models for name in model.pools]:
        plan["pools"] = [_source(params.sources[name], params, ask_hub=False) for name in pools]
    if experiment.device != "auto" and not on_one_core(models):
        plan["device"] = experiment.device
    code_files = [USER_KINDS[model.kind] for model in models if model.kind in USER_KINDS]
    code_paths = [relpath(file.path) for file in code_files]
    if code_files:
        plan |= entry
    if ask_hub:
        plan["revisions"] = {
            source: _resolved(commit_of, source, getattr(model, setting))
            for model in models
            for setting, source in model.pretrained.items()
            if not Path(source).exists()
        }
    imported = [name for file in code_files for name in file.imports()]
    unused = [_ANALYSES] if isinstance(request, SelfTrain) else [_ANALYSES, _TRIAL]
    plan |= _files(map(Path, [*experiment.inputs(), *code_paths]))
    return plan | _code("train", task, models, imported, unused)


def _as_written(model: str, task: str, params: Params) -> Plan:
    """What params.yaml says of a model, which is the same whether or not its code is imported."""
    values = definition(model, task, params.models)
    inherited = {key: value for key, value in values.items() if key not in ("kind", "source")}
    return inherited | dict(params.models.get(model, {}))


def _scoring(request: Request, params: Params) -> Plan:
    task = params.sources[request.corpus].task
    controls = [params.dialogue] if params.dialogue and task == "nli" else []
    plan = {"resamples": params.resamples, "controls": [model.model_dump() for model in controls]}
    return plan | _code("score", task, controls, unused=[] if controls else [_CONTROLS])


def _code(
    stage: str,
    task: str = "",
    models: Iterable[ModelSettings] = (),
    also: Iterable[str] = (),
    unused: Iterable[str] = (_ANALYSES,),
) -> Plan:
    """A digest of the modules that a stage imports, but for those that it leaves `unused`."""
    modules = {f"pipeline.{stage}", *also, *(KINDS[model.kind] for model in models)}
    modules |= {type(TASKS[task]).__module__} if task in TASKS else set()
    return {"code": digest(imported_code(modules, (*_NO_EFFECT, *unused)))}


def _files(paths: Iterable[Path]) -> Plan:
    """The package's own files lie elsewhere on each machine, and count as its code."""
    kept = [path for path in paths if path.exists() and not path.is_relative_to(PACKAGE)]
    return {"files": {path.as_posix(): content_digest(path) for path in kept}}


def _written(path: Path) -> Plan:
    try:
        plan = read_json(path)
    except InputError:  # `check` has not written it yet
        return {}
    return plan if isinstance(plan, dict) else {}


@cache
def _resolved(resolve: Callable[..., str | None], *names: str | None) -> str | None:
    """None for what the Hub does not give. The stage that needs it says why."""
    try:
        return resolve(*names)
    except InputError:
        return None
