"""From a name to a model's settings: for --model, params.yaml, Python and annotators alike."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any

from cscore.files import read_yaml
from cscore.models.kind import ModelSettings
from cscore.models.sources import ENCODERS
from cscore.models.table import KINDS, kind_named
from cscore.settings import SettingsError, validated

Entries = Mapping[str, Mapping[str, Any]]
NOTHING: Mapping[str, Any] = MappingProxyType({})
# They say how a model is benchmarked, and not what it is.
PROTOCOL_KEYS = ("folds", "seeds", "limit")


def settings_for(
    name: str,
    task: str,
    changes: Mapping[str, object] | None = None,
    *,
    entries: Entries = NOTHING,
    where: str = "",
) -> ModelSettings:
    """The settings of one of the user's `entries`, a preset, a kind, a Hub id or a folder, with
    some `changes`. A fault's key starts with `where`."""
    values = {k: v for k, v in definition(name, task, entries).items() if k not in PROTOCOL_KEYS}
    kinds = (
        [own for own in KINDS if own == values["kind"]] if "kind" in values else _fine_tuners(task)
    )
    if not kinds:
        raise SettingsError([f"{where or name}.kind: should be one of {', '.join(KINDS)}"])
    if task not in (kind := kind_named(kinds[0])).tasks:
        served = " or ".join(kind.tasks)
        raise SettingsError([f"{where or name}: is a model for the task {served}, not {task}"])
    context = task, {other: entry for other, entry in entries.items() if other != name}
    values |= changes or {}
    settings: ModelSettings = validated(kind.settings, values, where, context=context)
    return settings


def definition(name: str, task: str, entries: Entries = NOTHING) -> dict[str, Any]:
    """A name's values, not yet validated. An entry with a `kind` stands alone. Any other changes
    its `preset`, which by default is the one of its own name."""
    own = dict(entries.get(name, {}))
    others = {other: entry for other, entry in entries.items() if other != name}
    if "kind" in own:
        return own
    if "preset" not in own:
        own = (_presets().get(task, {}).get(name) or _presets()["any"].get(name, {})) | own
    if parent := own.pop("preset", None):
        return definition(str(parent), task, others) | own
    return own if "kind" in own else {"kind" if name in KINDS else "source": name} | own


def known_names() -> set[str]:
    return {*KINDS, *ENCODERS}.union(*_presets().values())


def _fine_tuners(task: str) -> list[str]:
    return [name for name in KINDS if (k := kind_named(name)).fine_tunes and task in k.tasks]


@cache
def _presets() -> dict[str, dict[str, dict[str, Any]]]:
    return dict(read_yaml(Path(__file__).with_suffix(".yaml")))
