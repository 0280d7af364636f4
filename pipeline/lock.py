"""What dvc.lock records. `dvc status` is slow, and refuses to answer while a pipeline runs."""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cscore.errors import InputError
from cscore.files import read_json
from cscore.results.snapshots import changed_params
from cscore.settings import SettingsError, validated
from pipeline import layout

Plans = Mapping[Path, Mapping[str, Any]]


class _File(BaseModel):
    path: Path
    md5: str


class _Stage(BaseModel):
    deps: list[_File] = []
    outs: list[_File] = []


class _Stages(BaseModel):
    stages: dict[str, _Stage] = {}


class Lock:
    def __init__(self, content: object) -> None:
        try:
            stages = validated(_Stages, content).stages.values()
        except SettingsError as error:
            raise InputError("dvc.lock is damaged. Restore it, or run `dvc repro`.") from error
        self._outputs = {out.path: (stage, out.md5) for stage in stages for out in stage.outs}

    def staleness(self, output: Path, plans: Plans) -> str | None:
        """Why `dvc repro` would make this file again, if it would. `plans` are today's."""
        stage, md5 = self._outputs.get(output, (None, ""))
        if not stage or md5 != _md5(_content(output)):
            return "dvc.lock does not record it"
        return self._change(stage, plans)

    def records(self, result: str, content: bytes) -> bool:
        return self._scoring(result, content) is not None

    def copy_scored(self, result: str, content: bytes, corpus: str, to: Path) -> tuple[Path, Path]:
        """Rebuild the corpus and the predictions that a result came from, out of DVC's cache."""
        inputs = (self._scoring(result, content) or _Stage()).deps
        predictions = next((dep.md5 for dep in inputs if dep.path.parts[0] == "predictions"), "")
        # In an earlier release, each corpus was an output of its own.
        if earlier := [dep.md5 for dep in inputs if dep.path == Path("data/identified", corpus)]:
            _copy_cached(earlier[0], Path(), to / "corpus")
        else:
            _, corpora = self._outputs.get(layout.PREPARED, (None, ""))
            _copy_cached(corpora, Path(corpus), to / "corpus")
        _copy_cached(predictions, Path(), to / "predictions")
        return to / "corpus", to / "predictions"

    def _scoring(self, result: str, content: bytes) -> _Stage | None:
        """The stage that wrote a result. An earlier release may have had it in another folder."""
        wanted = Path(result).name, _md5(content)
        outputs = self._outputs.items()
        return next((stage for path, (stage, md5) in outputs if (path.name, md5) == wanted), None)

    def _change(self, stage: _Stage, plans: Plans) -> str | None:
        """Another stage's outputs count as their records, since a fresh clone lacks them."""
        if not any(dep.path.is_relative_to(layout.CHECKSUMS) for dep in stage.deps):
            return "an earlier release of cscore made it"
        for dep in stage.deps:
            maker, md5 = self._outputs.get(dep.path, (None, ""))
            if dep.path in plans:
                part = _changed_in_plan(dep, plans[dep.path])
                ran = f"{dep.path.parent.name}@{dep.path.stem}"
                change = part and f"{part} has changed since {ran} ran"
            elif dep.path.is_relative_to(layout.CHECKSUMS):
                change = _change_of_data(dep, plans[layout.PREPARE_PLAN]["corpora"])
            elif maker and md5 == dep.md5:
                change = self._change(maker, plans) if maker.deps else None
            else:
                change = f"{dep.path.as_posix()} has changed"
            if change:
                return change
        return None


def _changed_in_plan(dep: _File, plan: Mapping[str, Any]) -> str | None:
    if _md5(content := _content(dep.path)) != dep.md5:
        return "a setting, a file or the code"
    return _first_difference(json.loads(content), plan)


def _change_of_data(dep: _File, corpus_plans: Mapping[str, Any]) -> str | None:
    if _md5(content := _content(dep.path)) != dep.md5:
        return "its data has changed"
    for corpus, checksum in json.loads(content).items():
        try:
            record = json.loads(_content(layout.preparation(corpus)))
        except ValueError:
            record = {}
        if record.get("checksum") != checksum:
            return f"{corpus} has changed"
        if part := _first_difference(record.get("plan"), corpus_plans.get(corpus)):
            return f"{part} has changed since {corpus} was prepared"
    return None


def _first_difference(written: object, today: object) -> str | None:
    """Today's plan has no revisions, since only `check` asks the Hub."""
    changed = changed_params([written, json.loads(json.dumps(today))])
    keys = [key.removeprefix("lid.") for key in changed]
    keys = [key for key in keys if not key.startswith("revisions.")]
    # Another kind of model has other code too, and the setting says more.
    key = min(keys, key=lambda key: key == "code", default=None)
    return "the code" if key == "code" else key and key.removeprefix("files.")


def _copy_cached(md5: str, part: Path, target: Path) -> None:
    """Rebuild the subfolder `part` of a folder in DVC's cache."""
    cache = _cache_folder(Path.cwd()) / "files/md5"
    try:
        for file in read_json(cache / md5[:2] / md5[2:]):
            if (path := Path(file["relpath"])).parent == part:
                target.mkdir(exist_ok=True)
                shutil.copyfile(cache / file["md5"][:2] / file["md5"][2:], target / path.name)
    except (InputError, OSError) as error:
        raise InputError(
            f"This run's {target.name} folder is not in the DVC cache. `dvc fetch --all-branches` "
            "gets it from a remote, and `dvc repro` on that revision makes it."
        ) from error


@lru_cache(maxsize=4)
def _cache_folder(workspace: Path) -> Path:
    command = [sys.executable, "-P", "-m", "dvc", "cache", "dir"]
    done = subprocess.run(command, cwd=workspace, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f".dvc/config cannot be read: {done.stderr.strip()}")
    return Path(done.stdout.strip())


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # a running stage has removed it
        return b""


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()
