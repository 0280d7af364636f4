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

from pathspec import GitIgnoreSpec
from pydantic import BaseModel

from cscore.errors import InputError
from cscore.files import read_json, read_text
from cscore.results.snapshots import changed_params
from cscore.settings import SettingsError, validated
from pipeline import layout

Plans = Mapping[Path, Mapping[str, Any]]
_IGNORED = Path(".dvcignore")


class _File(BaseModel):
    path: str
    md5: str


class _Stage(BaseModel):
    deps: list[_File] = []
    params: dict[str, dict[str, Any]] = {}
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
        self._hashes: dict[str, str | None] = {}

    def staleness(self, output: Path, params: Mapping[str, Any], plans: Plans) -> str | None:
        """Why `dvc repro` would make this file again, if it would. `plans` are today's."""
        path = output.as_posix()
        if path not in self._makers or self._hash(path) != self._makers[path][1]:
            return "dvc.lock does not record it"
        return self._change(path, params, plans)

    def records(self, output: str, content: bytes) -> bool:
        _, md5 = self._makers.get(output, (None, ""))
        return hashlib.md5(content, usedforsecurity=False).hexdigest() == md5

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
                f"{folder} of one run is not in the DVC cache. `dvc fetch --all-branches` gets it "
                "from a remote, and `dvc repro` on that revision makes it."
            ) from error
        return target

    def _change(self, path: str, params: Mapping[str, Any], plans: Plans) -> str | None:
        """An output that is not on disk counts as its record, as in a fresh clone."""
        stage, _ = self._makers[path]
        for key, value in stage.params.get(str(layout.PARAMS), {}).items():
            if _value(params, key) != value:
                return f"{key} has changed"
        for dep in stage.deps:
            if (plan := plans.get(Path(dep.path))) and (part := _changed_key(Path(dep.path), plan)):
                return f"its {part} has changed"
            made = dep.path in self._makers
            if (self._makers[dep.path][1] if made else self._hash(dep.path)) != dep.md5:
                return f"{dep.path} has changed"
            if made and (change := self._change(dep.path, params, plans)):
                return change
        return None

    def _hash(self, path: str) -> str | None:
        if path not in self._hashes:
            self._hashes[path] = _md5(Path(path))
        return self._hashes[path]


@lru_cache(maxsize=4)
def _cache_folder(workspace: Path) -> Path:
    command = [sys.executable, "-m", "dvc", "cache", "dir"]
    done = subprocess.run(command, cwd=workspace, capture_output=True, text=True)
    if done.returncode:
        raise InputError(f".dvc/config cannot be read: {done.stderr.strip()}")
    return Path(done.stdout.strip())


def _value(node: Any, key: str) -> Any:
    for name in key.split("."):
        node = node.get(name) if isinstance(node, Mapping) else None
    return node


def _changed_key(path: Path, plan: Mapping[str, Any]) -> str | None:
    """The first value in which a plan differs from the one that `check` last wrote."""
    written = read_json(path) if path.is_file() else None
    if not isinstance(written, dict):
        return "plan"
    written.pop("revisions", None)
    changed = changed_params([written, json.loads(json.dumps(plan))])
    return next(iter(changed), None)


def _md5(path: Path) -> str | None:
    """A folder's hash is that of the listing which DVC stores for it."""
    if not path.is_dir():
        return _file_md5(path.resolve(), path.stat().st_mtime_ns) if path.is_file() else None
    ignored = GitIgnoreSpec.from_lines(read_text(_IGNORED).split("\n") if _IGNORED.exists() else [])
    files = (file for file in path.rglob("*") if file.is_file() and not ignored.match_file(file))
    names = sorted(file.relative_to(path).as_posix() for file in files)
    listing = json.dumps([{"md5": _md5(path / name), "relpath": name} for name in names])
    return hashlib.md5(listing.encode(), usedforsecurity=False).hexdigest() + ".dir"


@lru_cache(maxsize=4096)
def _file_md5(path: Path, _modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
