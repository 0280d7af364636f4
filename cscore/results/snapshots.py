"""The params and results of the working folder or of a revision."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from cscore.errors import InputError
from cscore.files import decoded, parse_yaml
from cscore.results.revisions import Revision, blobs_at, read_blobs
from cscore.results.schema import Brief, Result, parse_brief, parse_result

WORKSPACE = "workspace"
PARAMS, LOCK = "params.yaml", "dvc.lock"
_MOST_CHANGES = 3


@dataclass(frozen=True)
class Snapshot:
    """The working folder or a revision. `files` has the content of params.yaml, dvc.lock and each
    result, by path."""

    label: str
    files: Mapping[str, bytes]

    @cached_property
    def briefs(self) -> dict[str, Brief | InputError]:
        """A file that cannot be read hides no other."""
        found: dict[str, Brief | InputError] = {}
        for path in sorted(self.files.keys() - {PARAMS, LOCK}):
            try:
                found[path] = parse_brief(self.files[path], self._name(path))
            except InputError as error:
                found[path] = error
        return found

    def result(self, path: str) -> Result:
        return parse_result(self.files[path], self._name(path))

    def yaml(self, path: str) -> Any:
        if path not in self.files:
            raise InputError(f"{self._name(path)}: is missing. Run `dvc repro`, and commit it.")
        return _yaml(self.files[path], self._name(path))

    def _name(self, path: str) -> str:
        return f"{path} ({self.label})"


def label_of(revision: Revision) -> str:
    return f"{revision.kind} {revision.name}"


def workspace_snapshot(folders: Sequence[str]) -> Snapshot:
    """Read the working folder's params, lock and the results in `folders`."""
    files = {}
    for path in [Path(PARAMS), Path(LOCK), *(p for f in folders for p in Path(f).glob("*.json"))]:
        try:
            files[path.as_posix()] = path.read_bytes()
        except OSError:  # a running stage has removed it
            continue
    return Snapshot(WORKSPACE, files)


def snapshots_of(chosen: Sequence[Revision], folders: Sequence[str]) -> list[Snapshot]:
    trees = [
        {
            # An earlier release had a stage `baseline`, whose runs are now under `benchmark`.
            path.replace("metrics/baseline/", "metrics/benchmark/"): blob
            for path, blob in sorted(blobs_at(revision, [PARAMS, LOCK, *folders]).items())
            if path in (PARAMS, LOCK) or path.endswith(".json")
        }
        for revision in chosen
    ]
    contents = read_blobs(blob for tree in trees for blob in tree.values()) if trees else {}
    return [
        Snapshot(label_of(revision), {path: contents[blob] for path, blob in tree.items()})
        for revision, tree in zip(chosen, trees, strict=True)
    ]


@lru_cache(maxsize=1024)
def described(revision: Revision) -> str:
    """Its label, and for an experiment the first few params that it changed."""
    if not revision.base:
        return label_of(revision)
    try:
        both = snapshots_of([Revision("commit", "", revision.base), revision], [])
        changed = changed_params([snapshot.yaml(PARAMS) for snapshot in both])
    except InputError:
        changed = {}
    # Which runs are listed often changes without a commit, and says little about the experiment.
    listed = tuple(key.removesuffix("corpus") for key in changed if key.endswith(".corpus"))
    keys = [key for key in changed if not key.startswith((*listed, "grid."))] or changed
    told = [f"{key.removeprefix('models.')}={as_written(changed[key][1])}" for key in keys]
    changes = ", ".join(told[:_MOST_CHANGES] + ["..."] * (len(told) > _MOST_CHANGES))
    return f"{changes} ({label_of(revision)})" if changes else label_of(revision)


def as_written(value: object) -> str:
    return "unset" if value is None else json.dumps(value, default=str, ensure_ascii=False)


def changed_params(params: Sequence[Any]) -> dict[str, list[Any]]:
    """Each dotted key whose value differs, with None where it is absent. An earlier release's
    `profiles` ran nothing, and are left out."""
    flat = [dict(_leaves(tree, "")) for tree in params]
    keys = sorted({key for leaves in flat for key in leaves if not key.startswith("profiles.")})
    rows = {key: [leaves.get(key) for leaves in flat] for key in keys}
    return {key: row for key, row in rows.items() if any(value != row[0] for value in row)}


def _leaves(node: Any, key: str) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _leaves(child, f"{key}.{name}" if key else str(name))
    else:
        yield key, node


@lru_cache(maxsize=64)
def _yaml(content: bytes, name: str) -> Any:
    return parse_yaml(decoded(content, name), name)
