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

Plans = Mapping[Path, Mapping[str, Any]]


class _File(BaseModel):
    path: str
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
        self._makers = {out.path: (stage, out.md5) for stage in stages for out in stage.outs}

    def staleness(self, output: Path, plans: Plans) -> str | None:
        """Why `dvc repro` would make this file again, if it would. `plans` are today's."""
        if not self.records(output.as_posix(), _content(output)):
            return "dvc.lock does not record it"
        return self._change(output.as_posix(), plans)

    def records(self, output: str, content: bytes) -> bool:
        _, md5 = self._makers.get(output, (None, ""))
        return _md5(content) == md5

    def copy_cached(self, folder: Path, target: Path) -> Path:
        """Rebuild an output folder from DVC's cache."""
        cache = _cache_folder(Path.cwd()) / "files/md5"
        _, md5 = self._makers.get(folder.as_posix(), (None, ""))
        try:
            target.mkdir()
            for file in read_json(cache / md5[:2] / md5[2:]):
                stored = cache / file["md5"][:2] / file["md5"][2:]
                shutil.copyfile(stored, target / Path(file["relpath"]).name)
        except (InputError, OSError) as error:
            raise InputError(
                f"{folder} of this run is not in the DVC cache. `dvc fetch --all-branches` gets it "
                "from a remote, and `dvc repro` on that revision makes it."
            ) from error
        return target

    def _change(self, output: str, plans: Plans) -> str | None:
        """A stage depends on its plan and on other stages' outputs. Those count as their
        records, since a fresh clone has none of them on disk."""
        stage, _ = self._makers[output]
        if not any(Path(dep.path) in plans for dep in stage.deps):
            return "an earlier release of cscore made it"
        for dep in stage.deps:
            if (path := Path(dep.path)) in plans:
                part = _changed_part(path, dep.md5, plans[path])
                change = part and f"{part} has changed since {path.parent.name}@{path.stem} ran"
            elif dep.path in self._makers and self._makers[dep.path][1] == dep.md5:
                change = self._change(dep.path, plans)
            else:
                change = f"{dep.path} has changed"
            if change:
                return change
        return None


@lru_cache(maxsize=4)
def _cache_folder(workspace: Path) -> Path:
    command = [sys.executable, "-P", "-m", "dvc", "cache", "dir"]
    done = subprocess.run(command, cwd=workspace, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f".dvc/config cannot be read: {done.stderr.strip()}")
    return Path(done.stdout.strip())


def _changed_part(path: Path, md5: str, plan: Mapping[str, Any]) -> str | None:
    """The first value in which today's plan differs from the one that the stage ran with."""
    if _md5(content := _content(path)) != md5:
        return "a setting, a file or the code"
    written = json.loads(content)
    written.pop("revisions", None)
    changed = changed_params([written, json.loads(json.dumps(plan))])
    # Another kind of model has other code too, and the setting says more.
    key = min(changed, key=lambda key: key == "code", default=None)
    return "the code" if key == "code" else key and key.removeprefix("files.")


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # a running stage has removed it
        return b""


def _md5(content: bytes) -> str:
    return hashlib.md5(content, usedforsecurity=False).hexdigest()
